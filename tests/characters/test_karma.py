"""Karma's sheets of version 1, with their rolls, requests and journal, play on.

The last release with such sheets exported `karma-v1.zip`, so never change it. Ines has Hero Factor
3 and an open roll with three hero dice, and Teodor has been asked for a Damage Phase roll.
"""

from pathlib import Path

import pytest

from rules.karma.tables import Trope
from tests.support.markup import read
from tests.support.transfer import back_in, imported

pytestmark = pytest.mark.postgres

# The numbers of some of its entries.
HERO_FACTOR_SET, DIE_ADDED, POINTS_GIVEN, ROLL, REQUEST = 8, 10, 13, 14, 15


@pytest.fixture
def game():
    return "karma"


@pytest.fixture
def gm(cast):
    return imported(cast.gm, Path(__file__).with_name("karma-v1.zip").read_bytes())


def test_k9_an_old_sheet_keeps_its_dice_and_counters_and_gains_five_tropes_and_no_points(gm):
    ines = back_in(gm, "Pat")
    dice = [die["id"] for die in ines.sheet["dice"]]
    roll = ines.roll(1, 1, 1, 1, 1, 1, trope="combat", dice=dice)
    shown = "hero, Combat d4, customs officer d8, brass whistle d10, old revolver d4"
    assert shown in ines.page().entries[roll].text
    assert "Hero 2d6" in ines.page().by_id("sheet").text
    ines.do("karma.add-trait", kind="skill", name="tariffs")
    kept = {"luck_die": 8, "hero_factor": 3, "story_luck": 3, "karma": 7, "tenths": 23, "pot": 3}
    gained = {"version": 2, "tropes": dict.fromkeys(Trope, 4), "trademarks": []}
    assert (kept | {"downtime": 2} | gained).items() <= ines.sheet.items()


def test_k9_an_old_roll_reads_as_it_did_and_can_still_be_spent_on(gm):
    ines = back_in(gm, "Pat")
    card = "Costly success 1 success at 5+, 1 needed hero, customs officer, brass whistle, bonus"
    assert ines.page().entries[ROLL].text.endswith(card)
    page = read(ines.get("roll", ROLL)).text
    assert "target 5 1 needed hero customs officer brass whistle bonus" in page
    assert all(odds in page for odds in ("16/405", "527/6480", "211/240"))
    ines.do("karma.buy", roll=ROLL, ware="cleaning")
    assert ines.sheet["karma"] == 4


def test_k9_an_old_request_is_answered_with_a_trope(gm):
    teodor = back_in(gm, "Olu")
    roll = teodor.roll(4, 4, 1, request=teodor.request, trope="heroics")
    shown = "Damage Phase 2 successes at 4+, 1 needed hero, Heroics d4, ship's engineer d8"
    assert shown in teodor.page().entries[roll].text


def test_c7_k9_old_entries_are_undone_after_the_sheet_has_been_upgraded(gm):
    ines = back_in(gm, "Pat")
    ines.do("karma.raise-trope", trope="combat", to=6)
    for entry in (REQUEST, ROLL, POINTS_GIVEN, DIE_ADDED, HERO_FACTOR_SET):
        gm.undo(entry)
    sheet = ines.sheet
    assert (sheet["hero_factor"], sheet["luck_die"], sheet["tenths"]) == (1, 6, 0)
    assert (len(sheet["dice"]), sheet["tropes"]["combat"]) == (2, 6)
    assert back_in(gm, "Olu").request is None
