"""A database from before counters had histories."""

import pytest
from django.core.management import call_command
from django.db import connection

from tests.support.markup import read
from tests.support.migrating import migrate_back

pytestmark = [pytest.mark.slow, pytest.mark.postgres]


@pytest.mark.django_db(transaction=True)
def test_a_table_in_play_gains_histories_and_loses_nothing(cast):
    cast.give_luck(2)
    characters = list(cast.campaign.characters.values())
    try:
        migrate_back("characters", "0001")
        assert "characters_tally" not in connection.introspection.table_names()
    finally:
        call_command("migrate", verbosity=0)
    assert list(cast.campaign.characters.values()) == characters
    cast.give_luck(1)
    (line,) = read(cast.player.history("luck", "lucky6")).all("li")
    assert line.text.startswith("+1 ")
    assert line.text.endswith(" 3")
