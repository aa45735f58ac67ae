"""The table that a move hands to the screens is the one that reading the database would give."""

import pytest

from table import playing
from table.store import Store, as_read_back
from table.updates import Ask, updates_for
from tests.table.files.cast import play_a_long_story


@pytest.fixture
def handed(cast, monkeypatch):
    """Each table that was handed over, with the one that was stored at that moment."""
    pairs = []

    def note(outcome):
        if table := as_read_back(outcome):
            pairs.append((table, Store(cast.now).table))
        return table

    monkeypatch.setattr(playing, "as_read_back", note)
    return pairs


@pytest.mark.parametrize("game", ["mixed"])
def test_at_any_point_of_a_long_story_it_equals_what_is_stored(cast, handed, settings, tmp_path):
    settings.DATA_FOLDER = tmp_path
    play_a_long_story(cast)
    assert len(handed) > 20
    assert all(table == stored for table, stored in handed)


def test_it_is_passed_over_once_anything_else_was_written(cast, handed, django_assert_num_queries):
    ask = Ask(cast.player.screen, cast.cursor, False, cast.player.seat.token)
    cast.player.roll(4)
    played, _ = handed[-1]
    with django_assert_num_queries(3):
        at_once = updates_for(cast.campaign.pk, [ask], (), played)
    assert at_once == updates_for(cast.campaign.pk, [ask], ())

    cast.harm("light", "Bruise")
    later = updates_for(cast.campaign.pk, [ask], (), played)[ask]
    assert "Bruise" in "".join(region.html for region in later.regions)
