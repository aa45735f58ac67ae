import pytest

from tests.rules.fortune.cast import FortuneCampaign


@pytest.fixture
def campaign():
    return FortuneCampaign()
