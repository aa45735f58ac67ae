import pytest

from tests.support.rules.fortune.cast import FortuneCampaign


@pytest.fixture
def campaign():
    return FortuneCampaign()
