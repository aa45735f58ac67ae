"""The GM's characters, and what players may know of them."""

import pytest

from rules.horror.combat import SetEnemy
from rules.lucky6.combat import Declare
from rules.lucky6.factors import npc_factors, on_offer
from rules.lucky6.luck import AdjustLuck
from rules.moves import CharacterMove
from rules.npcs import (
    LONGEST_UNNUMBERED,
    DismissNpc,
    RevealAllNpcs,
    RevealNpc,
    names_for,
    opponents,
)
from rules.parts import LONGEST_NAME, Retirement
from rules.refusal import Reason, Refusal
from rules.registry import moves_of
from rules.standing import Retire, Standing, on_hand
from rules.words import Reword
from tests.support.rules.cast import ADA, BEN, CARETAKER, GM, PLAYER, refused
from tests.support.rules.horror.cast import BRAWN, WOUNDS, HorrorCampaign
from tests.support.rules.lucky6.cast import HEAVY, LIGHT, MEDIUM, Lucky6Campaign

MARKER = "Zebedee"
NOBODY = 404

in_both_games = pytest.mark.parametrize("campaign_of", [Lucky6Campaign, HorrorCampaign])


def refusal_of(campaign, move):
    with pytest.raises(Refusal) as caught:
        campaign.play(PLAYER, move, [4])
    return caught.value.reason, str(caught.value)


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("cultist", ["Cultist"]),
        ("cultist x4", ["Cultist 1", "Cultist 2", "Cultist 3", "Cultist 4"]),
        ("old McKay ×2", ["Old McKay 1", "Old McKay 2"]),
        ("2x rat", ["Rat 1", "Rat 2"]),
        ("Unit 7", ["Unit 7"]),
        ("Rex 2", ["Rex 2"]),
    ],
)
def test_a_count_beside_a_name_makes_that_many(campaign, text, names):
    assert names_for(campaign.table, text) == names


def test_newcomers_take_the_numbers_that_are_free(campaign):
    campaign.npc("Rat")
    campaign.npc("Rat 3")
    assert names_for(campaign.table, "rat x2") == ["Rat 2", "Rat 4"]


@pytest.mark.parametrize("text", ["", "×3", "rat x0", "rat x21", "r" * 80])
def test_a_missing_name_or_an_absurd_count_is_refused(campaign, text):
    with refused(Reason.INVALID):
        names_for(campaign.table, text)


def test_a_table_holds_a_hundred_npcs(campaign):
    campaign.play(GM, campaign.introducing(*(campaign.offstage() for _ in range(99))))
    assert names_for(campaign.table, "rat") == ["Rat"]
    with refused(Reason.LIMIT):
        names_for(campaign.table, "rat x2")


@in_both_games
def test_npcs_come_on_hidden_and_are_revealed_singly_or_together(campaign_of):
    campaign = campaign_of()
    rat, bat, cat = (campaign.offstage(name) for name in ("Rat", "Bat", "Cat"))
    with refused(Reason.FORBIDDEN):
        campaign.play(PLAYER, campaign.introducing(rat))
    campaign.play(GM, campaign.introducing(rat, bat, cat))
    assert campaign.table.seen_by(PLAYER).npcs == []
    campaign.play(GM, RevealNpc(character=bat))
    assert [who.id for who in campaign.table.seen_by(PLAYER).npcs] == [bat]
    campaign.play(GM, RevealAllNpcs())
    assert campaign.read_by(PLAYER)[-2:] == ["Bat appears", "Rat and Cat appear"]
    assert [who.id for who in on_hand(campaign.table)] == [ADA, BEN, CARETAKER]
    for move in (RevealAllNpcs(), RevealNpc(character=rat), DismissNpc(character=ADA)):
        with refused(Reason.NO_EFFECT):
            campaign.play(GM, move)


def test_nobody_attacks_themselves_or_an_npc_that_has_left(campaign):
    ghoul = campaign.npc()
    campaign.play(GM, DismissNpc(character=ghoul))
    assert campaign.table.npcs == []
    with refused(Reason.OUTDATED):
        campaign.roll(6, target=ghoul)
    with refused(Reason.INVALID):
        campaign.roll(6, target=ADA)


def test_l9_an_npc_has_the_same_three_slots_and_needs_no_ruling_when_out(campaign):
    ghoul = campaign.npc()
    for _ in range(4):
        campaign.harm(LIGHT, character=ghoul)
    assert set(campaign.slots(ghoul)) == {LIGHT, MEDIUM, HEAVY}
    assert (campaign.standing(ghoul).standing, campaign.waiting) == (Standing.OUT, [])


def test_l3_an_npcs_traits_and_afflictions_are_factors_once_it_is_revealed(campaign):
    ghoul = campaign.npc(hidden=True, traits="fast, , half blind")
    campaign.harm(LIGHT, "limping", ghoul)
    pick = f"npc:{campaign.sheet(ghoul).traits[0].id}"
    with refused(Reason.MISSING):
        campaign.roll(3, 4, disadvantage=(pick,))
    campaign.play(GM, RevealNpc(character=ghoul))
    offered = on_offer(campaign.table, campaign.character(ADA))
    assert {"fast", "half blind", "Ghoul: limping"} <= set(offered.values())
    campaign.roll(3, 4, disadvantage=(pick,))
    assert campaign.luck() == 0


def test_nothing_that_befalls_a_hidden_npc_in_lucky_6_reaches_a_player(campaign):
    ghoul = campaign.npc(MARKER, hidden=True, notes=MARKER, traits=MARKER)
    campaign.undo(campaign.play(GM, AdjustLuck(character=ghoul, amount=1)))
    campaign.harm(HEAVY, MARKER, ghoul)
    campaign.start_combat()
    campaign.play(GM, Declare(character=ghoul, words=MARKER))
    for severity in (LIGHT, HEAVY, HEAVY):
        campaign.harm(severity, MARKER, ghoul)
    assert MARKER not in campaign.known_to(PLAYER)
    campaign.undo(campaign.end_round())
    campaign.undo(campaign.end_adventure())
    campaign.undo(campaign.play(GM, DismissNpc(character=ghoul)))
    assert MARKER not in campaign.known_to(PLAYER)
    assert MARKER in campaign.known_to(GM)


def test_nothing_that_befalls_a_hidden_npc_in_horror_reaches_a_player():
    campaign = HorrorCampaign()
    before = campaign.known_to(PLAYER)
    ghoul = campaign.npc(MARKER, hidden=True, notes=MARKER)
    introduction = campaign.latest
    campaign.play(GM, SetEnemy(character=ghoul, wounds=7, creature=True))
    campaign.undo(campaign.adjust(WOUNDS, -7, ghoul))
    assert campaign.known_to(PLAYER) == before
    campaign.undo(introduction)
    assert campaign.known_to(PLAYER) == before


def test_a_revealed_npcs_notes_and_plan_stay_with_the_gm(campaign):
    ghoul = campaign.npc(notes=MARKER)
    campaign.start_combat()
    campaign.play(GM, Declare(character=ghoul, words=MARKER))
    campaign.undo(campaign.play(GM, Declare(character=ghoul, words=f"{MARKER} again")))
    assert MARKER not in campaign.known_to(PLAYER)
    stale = Reword(place=campaign.character(ghoul).place / "notes", text="mine", base="")
    assert refusal_of(campaign, stale) == (Reason.FORBIDDEN, "Ghoul is not your character.")
    campaign.end_round()
    assert MARKER not in campaign.known_to(PLAYER)
    assert "Ghoul" in campaign.known_to(PLAYER)


@in_both_games
def test_every_move_refuses_a_hidden_npc_as_it_refuses_nobody(campaign_of):
    campaign = campaign_of(players_correct=True)
    ghoul = campaign.npc(MARKER, hidden=True)
    for kind in moves_of(campaign.options).values():
        if issubclass(kind, CharacterMove):
            # The character is looked up before any other argument is read.
            blank = dict.fromkeys(kind.__struct_fields__)
            hidden, missing = (kind(**blank | {"character": who}) for who in (ghoul, NOBODY))
            assert refusal_of(campaign, hidden) == refusal_of(campaign, missing)
    notes = Reword(place=campaign.character(ghoul).place / "notes", text="mine", base="")
    assert refusal_of(campaign, notes)[0] is Reason.MISSING


@pytest.mark.parametrize(
    ("campaign_of", "attack"), [(Lucky6Campaign, {}), (HorrorCampaign, {"attribute": BRAWN})]
)
def test_a_hidden_npc_is_no_target_for_a_roll_or_a_request(campaign_of, attack):
    campaign = campaign_of()
    ghoul, throw = campaign.npc(MARKER, hidden=True), campaign.table.games[0].main_roll
    hidden, missing = (throw(character=ADA, target=who, **attack) for who in (ghoul, NOBODY))
    assert refusal_of(campaign, hidden) == refusal_of(campaign, missing)
    with refused(Reason.MISSING):
        campaign.ask(ADA, target=ghoul, **attack)


def test_l3_an_npc_who_is_out_is_no_longer_a_factor(campaign):
    ghoul = campaign.npc(traits="fast")
    assert list(npc_factors(campaign.table).values()) == ["fast"]
    campaign.put_out(ghoul)
    assert npc_factors(campaign.table) == {}


def test_the_targets_on_offer_are_npcs_in_view_and_in_a_fight_the_other_characters(campaign):
    ghoul = campaign.npc()
    campaign.npc("Lurker", hidden=True)
    campaign.put_out(campaign.npc("Cultist"))
    campaign.put_out(CARETAKER)
    for fighting, offered in ((False, [ghoul]), (True, [ghoul, BEN])):
        found = opponents(campaign.table, campaign.character(ADA), fighting=fighting)
        assert [who.id for who in found] == offered


def test_c5_a_retired_character_cannot_be_attacked(campaign):
    campaign.play(GM, Retire(character=BEN, how=Retirement.DEAD))
    with refused(Reason.OUTDATED, "no longer in the story"):
        campaign.roll(6, target=BEN)


def test_an_npcs_trait_is_no_longer_than_any_other(campaign):
    with refused(Reason.INVALID, "Keep each trait"):
        campaign.npc(traits="x" * (LONGEST_NAME + 1))


def test_a_name_with_no_room_left_for_a_number_is_refused_with_the_limit():
    table, longest = HorrorCampaign().table, "w" * LONGEST_UNNUMBERED
    assert all(len(name) <= LONGEST_NAME for name in names_for(table, f"{longest} x20"))
    with refused(Reason.INVALID, f"to {LONGEST_UNNUMBERED} characters"):
        names_for(table, f"{longest}w")
