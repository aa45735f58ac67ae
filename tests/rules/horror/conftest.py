import pytest

from tests.support.rules.horror.cast import HorrorCampaign


@pytest.fixture
def campaign():
    return HorrorCampaign(one_shot=False)
