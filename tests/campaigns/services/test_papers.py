"""Notes, and the other text that saves itself as it is typed."""

import json

from campaigns.services.autosave import LONGEST_TEXT
from tests.support import desk
from tests.support.desk import done, field_in, refused, seated, write
from tests.support.markup import read


def gms_papers(cast):
    """By address: the page on which each is edited, its text so far, and its limit."""
    handout, plan = desk.handout(cast, "A letter"), desk.plan(cast, "The hold")
    done(cast.gm.post("start-session"))
    done(cast.gm.post("end-session"))
    session, recap = cast.campaign.sessions.get().pk, desk.recap_parts(cast)["everyone"].pk
    return {
        "note.premise": (("home",), "", LONGEST_TEXT),
        "note.gm": (("table",), "", LONGEST_TEXT),
        f"note.character-{cast.player.character}": (("table",), "", LONGEST_TEXT),
        f"handout.{handout}.title": (("library",), "A letter", 80),
        f"handout.{handout}.text": (("library",), "", LONGEST_TEXT),
        f"plan.{plan}.title": (("prep",), "The hold", 80),
        f"plan.{plan}.traits": (("prep",), "", 2000),
        f"plan.{plan}.notes": (("prep",), "", LONGEST_TEXT),
        f"session.{session}.title": (("session", 1), "", 80),
        f"recap.{recap}.text": (("session", 1), "", LONGEST_TEXT),
    }


def test_every_paper_saves_up_to_its_limit_and_shows_a_clash_instead_of_overwriting(cast):
    cora = seated(cast, "Cora", "gm")
    papers = gms_papers(cast)
    log = cast.gm.get("log").text
    for address, (page, base, limit) in papers.items():
        place, text = f"paper.{address}", "é" * limit
        too_long = f"Keep this to {limit} characters; it has {limit + 1}."
        assert refused(cast.gm.reword, place, f"{text}!", base) == (422, too_long)
        write(cast.gm, address, text, base)
        assert field_in(read(cora.get(*page)), address) == text
        status, answer = refused(cora.reword, place, "Mine", base)
        assert (status, json.loads(answer)) == (409, {"theirs": text})
        assert write(cora, address, "Ours", text) == "Ours"
    assert cast.gm.get("log").text == log


def test_nobody_writes_or_is_shown_a_clash_with_a_paper_that_is_not_theirs(cast):
    pat, olu, watcher = cast.player, cast.other, seated(cast, "Screen", "watcher")
    private = f"note.seat-{olu.seat.pk}"
    write(olu, private, "I suspect Ines")
    for address in (*gms_papers(cast), private):
        for person in (pat, watcher):
            assert refused(person.reword, f"paper.{address}", "Mine", "a guess")[0] == 403, address
        if not address.startswith("note"):
            answer = refused(cast.elsewhere.reword, f"paper.{address}", "Mine")
            assert answer[1] == "That is no longer there.", address
    not_yours = (403, "Those notes are not yours to write.")
    assert refused(cast.gm.reword, f"paper.{private}", "Mine") == not_yours
    assert refused(cast.elsewhere.reword, f"paper.note.character-{pat.character}", "x") == not_yours
    for topic in ("party", f"seat-{watcher.seat.pk}"):
        answer = refused(watcher.reword, f"paper.note.{topic}", "Mine")
        assert answer == (403, "This seat only watches.")


def test_the_partys_notes_go_live_and_a_clash_loses_neither_text(cast):
    pat, olu, cursor = cast.player, cast.other, cast.cursor
    write(pat, "note.party", "The purser\r\nlies")
    live = olu.follow(cursor)
    assert live.entries == []
    regions = read("".join(each.html for each in live.regions))
    assert field_in(regions, "note.party") == "The purser\nlies"

    clash = olu.reword("paper.note.party", "Deck 3 floods")
    assert (clash.status_code, clash.json()) == (409, {"theirs": "The purser\nlies"})
    both = "The purser\nlies\nDeck 3 floods"
    for _ in ("the save", "its retry"):
        assert write(olu, "note.party", both, base="The purser\r\nlies") == both
    assert field_in(cast.gm.page(), "note.party") == both
    assert "purser" not in str(list(cast.campaign.entries.values()))


def test_private_notes_say_that_the_gm_can_recover_the_seat_and_stay_private_from_a_co_gm(cast):
    pat, address = cast.player, f"note.seat-{cast.player.seat.pk}"
    write(pat, address, "I suspect Teodor")
    notes = pat.page().by_id("private-notes")
    assert field_in(notes, address) == "I suspect Teodor"
    assert "The GM can let another device into a seat" in notes.text
    for person in (pat, cast.other):
        done(cast.gm.post("set-role", person.seat.pk, gm="yes"))
    assert field_in(read(pat.get("table")), address) == "I suspect Teodor"
    assert "I suspect" not in cast.other.get("table").text
    assert "I suspect" not in cast.gm.get("sheet", pat.character).text


def test_a_title_is_one_line_and_never_empty_and_other_fields_are_left_alone(cast):
    number = desk.handout(cast, "A letter", "Come alone.")
    title = f"handout.{number}.title"
    assert refused(cast.gm.reword, f"paper.{title}", " ", "A letter") == (
        422,
        "This can't be empty.",
    )
    assert write(cast.gm, title, " A wet\nletter ", "A letter") == "A wet letter"
    assert cast.campaign.handouts.get().text == "Come alone."
    for address in (f"handout.{number}.public", f"handout.{number}", "handout.x.text", "note"):
        answer = refused(cast.gm.reword, f"paper.{address}", "True")
        assert answer == (422, "That is not a field of this table."), address
