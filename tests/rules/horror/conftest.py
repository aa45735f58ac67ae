import pytest

from tests.rules.horror.cast import HorrorCampaign


@pytest.fixture
def campaign():
    return HorrorCampaign(one_shot=False)
