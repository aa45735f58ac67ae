"""The premise, sessions' titles and recaps, which save themselves as they are typed."""

import json

from campaigns.services.autosave import LONGEST_TEXT
from tests.support import desk
from tests.support.desk import done, field_in, refused, seated, write
from tests.support.markup import read


def gms_papers(cast):
    """By address: the page on which each is edited, its text so far, and its limit."""
    done(cast.gm.post("start-session"))
    done(cast.gm.post("end-session"))
    session, recap = cast.campaign.sessions.get().pk, desk.recap_parts(cast)["everyone"].pk
    return {
        "note.premise": (("home",), "", LONGEST_TEXT),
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
    pat, watcher = cast.player, seated(cast, "Screen", "watcher")
    for address in gms_papers(cast):
        for person in (pat, watcher):
            assert refused(person.reword, f"paper.{address}", "Mine", "a guess")[0] == 403, address
        if not address.startswith("note"):
            answer = refused(cast.elsewhere.reword, f"paper.{address}", "Mine")
            assert answer[1] == "That is no longer there.", address
