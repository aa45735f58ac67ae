"""Merging two edits of one text."""

import random

import pytest

from campaigns import journal
from campaigns.services import autosave
from campaigns.text import merging
from campaigns.text.merging import merged
from tests.support.desk import write

BASE = "fog\nfootprints\nticket"


@pytest.mark.parametrize(
    ("mine", "theirs", "both"),
    [
        ("thick fog\nfootprints\nticket", f"{BASE}\nkey", "thick fog\nfootprints\nticket\nkey"),
        ("fog\nfootprints\nwet ticket", f"{BASE}\nkey", "fog\nfootprints\nwet ticket\nkey"),
        ("footprints\nticket", "fog\nfootprints\nstub", "footprints\nstub"),
        ("mist\nfootprints\nstub", "mist\nfootprints\nticket", "mist\nfootprints\nstub"),
        ("mist\nfootprints\nticket", "haze\nfootprints\nticket", None),
        (f"{BASE}\nkey", f"{BASE}\nlock", None),
        ("fog\nticket", "fog\nwet footprints\nticket", None),
    ],
)
def test_edits_to_different_lines_both_survive_and_any_others_clash(mine, theirs, both):
    assert merged(BASE, mine, theirs) == merged(BASE, theirs, mine) == both


@pytest.mark.parametrize("steps", [3, merging.MOST_STEPS])
def test_one_edit_alone_always_comes_through_whole(monkeypatch, steps):
    monkeypatch.setattr(merging, "MOST_STEPS", steps)
    chance = random.Random(1)
    for _ in range(2000):
        base, mine = ("\n".join(chance.choices("abc", k=chance.randrange(12))) for _ in range(2))
        assert merged(base, mine, base) == mine


def test_edits_far_apart_in_a_long_text_of_repeating_lines_merge():
    middle = "a\nb\n" * 3000
    base, mine = f"{middle}x\n{middle}", f"top\n{middle}x\n{middle}end"
    assert merged(base, mine, base.replace("x", "y")) == mine.replace("x", "y")


def test_a_rewrite_too_large_to_compare_clashes_only_with_edits_inside_it():
    base = "top\n" + "a\nb\n" * 3000 + "end"
    mine = "top\n" + "b\nb\na\nc\n" * 2000 + "end"
    assert merged(base, mine, base.replace("top", "head")) == mine.replace("top", "head")
    assert merged(base, mine, base[:6000] + "new\n" + base[6000:]) is None


def test_a_merge_runs_outside_the_lock_and_again_if_somebody_saves_meanwhile(cast, monkeypatch):
    write(cast.gm, "note.party", BASE)
    write(cast.gm, "note.party", f"{BASE}\nkey", base=BASE)
    events, action = [], journal.action

    def merging_while_another_saves(*texts):
        events.append("merge")
        cast.campaign.pages.update(text=f"{BASE}\nkey\nlamp")
        return merged(*texts)

    monkeypatch.setattr(autosave, "merged", merging_while_another_saves)
    monkeypatch.setattr(journal, "action", lambda *given: events.append("lock") or action(*given))
    write(cast.player, "note.party", f"thick {BASE}", base=BASE)
    assert events == ["merge", "lock", "merge", "lock"]
    assert cast.campaign.pages.get().text == f"thick {BASE}\nkey\nlamp"
