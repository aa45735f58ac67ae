"""No two NPCs on stage have one name, however it would come about."""

import pytest
from msgspec import structs

from rules.npcs import DismissNpc, RevealAllNpcs, names_for
from rules.parts import LONGEST_NAME
from rules.refusal import Reason
from rules.story import SetScene
from rules.words import Reword
from tests.support.rules.cast import GM, PLAYER, refused
from tests.support.rules.lucky6.cast import LIGHT, Lucky6Campaign

LIKE_ZOE = ["Zoë", "ZOË", "Zoe\u0308", "Ｚｏë"]


@pytest.fixture
def campaign():
    return Lucky6Campaign()


def add(campaign, text, *, hidden=False):
    return [campaign.npc(name, hidden=hidden) for name in names_for(campaign.table, text)]


def names(campaign):
    return [who.name for who in campaign.table.npcs]


def rename(campaign, npc, name):
    who = campaign.character(npc)
    campaign.play(GM, Reword(place=who.place / "name", text=name, base=who.name))


def test_c10_an_npc_whose_removal_is_undone_takes_the_next_free_number(campaign):
    _, second, _ = add(campaign, "cultist x3")
    removal = campaign.play(GM, DismissNpc(character=second))
    add(campaign, "cultist")
    undo = campaign.undo(removal)
    assert names(campaign) == ["Cultist 1", "Cultist 4", "Cultist 3", "Cultist 2"]
    assert campaign.log(undo)[-1] == "Cultist 2 is now called Cultist 4, as that name is taken"


def test_c10_a_hidden_namesake_is_renumbered_instead_and_in_secret(campaign):
    removal = campaign.play(GM, DismissNpc(character=campaign.npc("Ghoul")))
    add(campaign, "ghoul", hidden=True)
    campaign.undo(removal)
    assert names(campaign) == ["Ghoul", "Ghoul 2"]
    assert campaign.read_by(PLAYER)[-1] == "Undone: Ghoul leaves the story"


def test_c10_the_longest_name_makes_room_for_its_number(campaign):
    longest = "x" * LONGEST_NAME
    removal = campaign.play(GM, DismissNpc(character=campaign.npc(longest)))
    campaign.npc(longest)
    campaign.undo(removal)
    assert names(campaign) == [f"{longest[:-2]} 2", longest]


@pytest.mark.parametrize("name", LIKE_ZOE)
def test_c10_a_name_is_taken_in_any_case_or_unicode_form(campaign, name):
    campaign.npc("Zoë", hidden=True)
    assert names_for(campaign.table, name) == [f"{name} 2"]
    with refused(Reason.INVALID, "Another NPC on stage is called"):
        rename(campaign, campaign.npc("Zoe"), name)


def test_c10_a_prepared_scenes_arrivals_differ_from_each_other_and_from_those_on_stage(campaign):
    campaign.npc("Ghoul")
    arrivals = tuple(campaign.introducing(campaign.offstage(name)) for name in ("GHOUL", "ghoul"))
    campaign.play(GM, SetScene(title="The crypt", arrivals=arrivals))
    assert names(campaign) == ["Ghoul", "GHOUL 2", "ghoul 3"]


def test_c10_stored_namesakes_block_no_move(campaign):
    first, second = campaign.npc("Ghoul"), campaign.character(campaign.npc("Other", hidden=True))
    campaign.parts[second.place] = structs.replace(second, name="Ghoul")
    campaign.play(GM, RevealAllNpcs())
    campaign.undo(campaign.harm(LIGHT, "a graze", first))
    rename(campaign, first, "GHOUL")
    add(campaign, "ghoul")
    assert names(campaign) == ["GHOUL", "Ghoul", "Ghoul 2"]
