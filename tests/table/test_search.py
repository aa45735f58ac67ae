"""One search over the papers, the characters and the log."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaigns.services import talk
from table.render import log
from table.search import EXCERPT_WORDS, MOST_FROM_THE_LOG
from tests.support import desk, notebook
from tests.support.checked_rendering import clear_caches
from tests.support.desk import done, hits, write
from tests.support.moves import every_game

pytestmark = pytest.mark.postgres


def kinds(found):
    return [tag.text for hit in found for tag in hit.by_class("tag")]


def test_the_papers_and_the_log_are_matched_alike_whatever_the_case_accents_or_script(cast):
    text = "Zoë’s CAFÉ on Hauptstraße, Маяк ΦΆΡΟΣ 灯台守の日記 등대 منارة 100% snake_case C:\\hold"
    notebook.page(cast.gm, "Notes", text=text, shown=True)
    done(cast.player.post("say", text=text))
    done(cast.player.post("say", text="Zoe has 1000 snakes, and a snake case in the hold"))
    for query in (
        *("café", "Cafe", "CAFE\u0301", "zoe's", "HAUPTSTRASSE", "ｃａｆｅ"),  # noqa: RUF001
        *("маяк", "φαρος", "日記", "등대", "منارة"),
        *("cafe   zoe", '"cafe on"', "100%", "snake_case", "\\hold"),
    ):
        assert ["灯台守の日記" in hit.text for hit in hits(cast.other, query)] == [True, True], (
            query
        )
    for query in ("cafe lighthouse", "c_fe", "z%cafe", ".*", "", '""', "\u0301", "\0"):
        assert hits(cast.other, query) == [], query


def test_each_kind_of_thing_is_found_and_links_to_a_page_that_opens(cast):
    gm = cast.gm
    done(gm.post("start-session"))
    write(gm, f"session.{cast.now.session_id}.title", "The walrus")
    write(gm, "note.premise", "A walrus")
    notebook.page(gm, "A tusk", "clue", text="Of a walrus")
    done(gm.post("add-boundary", text="harm to a walrus", veil="yes"))
    cast.player.do("lucky6.add-gear", name="walrus whistle")
    cast.npc("Keeper", traits="walrus moustache")
    cast.tracker("The walrus wakes")
    desk.name_scene(cast, "Walrus bay")
    done(gm.post("end-session"))
    found = hits(gm, "walrus")
    assert sorted(kinds(found)) == sorted(
        (
            *("clue", "premise", "recap", "session", "veil"),
            *("character", "NPC", "tracker", "scene"),
        )
    )
    for link in {link["href"] for hit in found for link in hit.all("a")}:
        assert gm.client.get(link).status_code == 200, link


def test_an_excerpt_is_the_words_around_the_first_match_with_the_matches_marked(cast):
    text = f"{'before ' * 100}the **Lighthouse** keeper{' after' * 100}"
    notebook.page(cast.player, "Notes", text=text)
    (hit,) = hits(cast.player, "keep lighthouse")
    assert [each.text for each in hit.all("mark")] == ["Lighthouse", "keeper"]
    words = hit.by_class("dim")[0].text.split()
    assert (words[0], len(words), words[-1]) == ("…", EXCERPT_WORDS + 2, "…")


@every_game
def test_a_roll_is_found_by_its_question_and_its_roller_and_says_if_it_was_undone(cast):
    roll = cast.player.do(cast.game.main_roll.key, question="Does the hatch open?")
    (hit,) = hits(cast.other, "ines hatch")
    assert "Between sessions Ines rolls: Does the hatch open? (" in hit.text
    cast.gm.undo(roll)
    assert "undone" in kinds(hits(cast.other, "ines hatch"))


def test_old_entries_are_found_newest_first_and_a_longer_log_costs_no_more_queries(cast):
    def cost():
        clear_caches()
        with CaptureQueriesContext(connection) as queries:
            found = hits(cast.other, "fog")
        return len(queries), found

    done(cast.gm.post("start-session"))
    done(cast.player.post("say", text="An albatross in the fog"))
    cast.player.roll(4, question="Through the fog?")
    few, _ = cost()
    count = max(log.PAGE, MOST_FROM_THE_LOG) + 5
    for number in range(count):
        talk.say(cast.player.seat, f"fog {number}")
    for _ in range(3):
        cast.player.roll(4, question="Through the fog?")
    many, found = cost()
    assert (many, len(found)) == (few, MOST_FROM_THE_LOG)
    assert found[3].text == f"Session 1 Pat: fog {count - 1}"
    assert "albatross" not in cast.other.home().text
    (old,) = hits(cast.other, "albatross")
    assert old.text == "Session 1 Pat: An albatross in the fog"
