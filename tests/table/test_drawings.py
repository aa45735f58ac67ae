"""HTML that is used again is what drawing it anew would give, and only ever its own viewer's."""

import pytest

from campaigns import journal
from table import drawings, painter
from table.drawings import Drawings
from table.updates import Ask, updates_for
from tests.table.files.cast import play_a_long_story


class Checked(Drawings):
    """Draws everything anew as well."""

    def __init__(self):
        super().__init__(most_bytes=10**8)
        self.used_again = 0

    def of(self, key, given, sight, draw):
        drawn = []
        html = super().of(key, given, sight, lambda table: drawn.append(key) or draw(table))
        if not drawn:
            self.used_again += 1
            assert html == draw(sight.table), key
        return html


@pytest.fixture
def checked(monkeypatch):
    checked = Checked()
    monkeypatch.setattr(drawings, "regions", checked)
    monkeypatch.setattr(drawings, "entries", checked)
    return checked


def look_at_everything(cast, present=()):
    people = (cast.gm, cast.player, cast.other)
    asks = [Ask(each.screen, max(0, cast.cursor - 6), True, each.seat.token) for each in people]
    return updates_for(cast.campaign.pk, asks, present)


@pytest.mark.parametrize("game", ["mixed"])
def test_no_drawing_is_stale_at_any_point_of_a_long_story(
    cast, checked, monkeypatch, settings, tmp_path
):
    settings.DATA_FOLDER = tmp_path
    begin = journal.action

    def look_and_begin(*arguments, **options):
        look_at_everything(cast, present=[cast.player.seat.pk] * (cast.cursor % 7 == 0))
        return begin(*arguments, **options)

    monkeypatch.setattr(journal, "action", look_and_begin)
    play_a_long_story(cast)
    assert checked.used_again > 1000


def test_a_seat_that_is_no_longer_a_gm_gets_nothing_that_was_drawn_for_one(cast, checked):
    cast.npc("Lurker")
    cast.gm.post("set-role", cast.other.seat.pk, gm="yes")
    assert "Lurker" in cast.other.get("table").text
    assert "Lurker" in cast.other.get("sheet", cast.other.character).text
    cast.gm.post("set-role", cast.other.seat.pk)
    assert "Lurker" not in cast.other.get("sheet", cast.other.character).text


def test_a_roll_draws_only_its_cards_and_what_it_changes(cast, monkeypatch):
    cast.player.roll(4)
    look_at_everything(cast)
    drawn, render = [], painter._rendered
    monkeypatch.setattr(painter, "_rendered", lambda name, c: drawn.append(name) or render(name, c))
    cast.player.roll(5)
    look_at_everything(cast)
    # One card for everybody; the GM's rulings on it, and on the roll that it has closed.
    card, rulings = "table/entry.html#card", "table/entry.html#rulings"
    assert sorted(drawn) == [card, rulings, rulings, "table/regions/latest.html"]


def test_the_least_lately_used_drawings_give_way(cast):
    kept, drawn = Drawings(most_bytes=2 * drawings.UPKEEP + 100), []
    sight = drawings.Sight(painter.Painter(cast.now, ()).table)
    for key in "abacab":
        kept.of(key, b"", sight, lambda _, key=key: drawn.append(key) or key)
    assert drawn == list("abcb")
