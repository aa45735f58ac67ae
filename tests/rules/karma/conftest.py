import pytest

from tests.rules.karma.cast import KarmaCampaign


@pytest.fixture
def campaign():
    return KarmaCampaign()
