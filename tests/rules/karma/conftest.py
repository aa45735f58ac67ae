import pytest

from tests.support.rules.karma.cast import KarmaCampaign


@pytest.fixture
def campaign():
    return KarmaCampaign()
