"""The common rules need some game to act on, so their tests play Lucky 6 too."""

import pytest

from tests.support.rules.lucky6.cast import Lucky6Campaign


@pytest.fixture
def campaign():
    return Lucky6Campaign()
