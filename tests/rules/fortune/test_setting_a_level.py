"""Setting a level by hand, for every nature."""

import pytest
from msgspec import structs

from rules.fortune.levels import LEVELS
from rules.fortune.natures import Nature
from rules.fortune.settable import settable_levels
from rules.fortune.sheet import Debt, place_of
from rules.fortune.tuning import SetLevel
from rules.refusal import Reason
from tests.support.rules.cast import ADA, BEN, PLAYER, refused
from tests.support.rules.fortune.cast import FortuneCampaign

NEVER = ("fated", "narrative", "miraculous", "doomed", "chaotic", "connected", "indebted")
ONLY = dict.fromkeys(NEVER, ()) | {"fortunate": range(1, 5), "cyclical": range(-2, 3)}


def offered(campaign):
    settable = settable_levels(campaign.table, campaign.character(ADA))
    return set(settable.levels) - {settable.current}


@pytest.mark.parametrize("nature", [None, *Nature])
def test_w5_a_level_is_offered_and_then_rolled_at_or_is_refused_with_the_cause(campaign, nature):
    campaign.assign(nature)
    others = set(LEVELS) - {campaign.level()}
    allowed = others & set(ONLY.get(nature, LEVELS))
    assert offered(campaign) == allowed
    for level in others:
        trial = campaign.fork()
        if level in allowed:
            trial.set_level(level)
            assert trial.wind()[0] == level
        else:
            with refused(Reason.INVALID, f"^{nature.label} luck"):
                trial.set_level(level)


def test_w5_a_cycle_moves_to_its_next_step_with_that_level_and_goes_on_from_there(campaign):
    campaign.assign(Nature.CYCLICAL, level=2)
    campaign.set_level(0)
    assert campaign.sheet().count == 4
    campaign.end_scene()
    assert campaign.level() == -1
    campaign.set_level(1)
    assert campaign.sheet().count == 1


@pytest.mark.parametrize(
    ("nature", "debt", "things"),
    [
        (Nature.CONNECTED, None, 3),
        (Nature.INDEBTED, Debt.SWAP, 3),
        (Nature.INDEBTED, Debt.OPPOSITE, -3),
    ],
)
def test_w5_the_gm_sets_luck_that_is_linked_to_a_thing_through_the_thing(nature, debt, things):
    campaign = FortuneCampaign(players_correct=True)
    campaign.assign(nature)
    campaign.link(thing_level=1, debt=debt)
    with refused(Reason.FORBIDDEN, "level of a thing"):
        campaign.play(PLAYER, SetLevel(character=ADA, level=3))
    campaign.set_level(3)
    assert (campaign.wind()[0], campaign.sheet().thing_level) == (3, things)


def test_w5_linked_luck_has_a_level_to_set_only_while_somebody_borrows_it(campaign):
    campaign.assign(Nature.INDEBTED)
    campaign.link(BEN)
    with refused(Reason.INVALID, "takes its level from its link"):
        campaign.set_level(3)
    campaign.link(BEN, debt=Debt.SWAP)
    campaign.set_level(3)
    assert (campaign.wind()[0], campaign.wind(BEN)[0]) == (0, 3)


@pytest.mark.parametrize("nature", [Nature.FATED, Nature.CHAOTIC])
def test_fixed_luck_that_was_stored_at_another_level_can_be_set_back(campaign, nature):
    campaign.assign(nature)
    campaign.parts[place_of(campaign.character(ADA))] = structs.replace(campaign.sheet(), level=3)
    assert offered(campaign) == {0}
    campaign.set_level(0)
    assert (campaign.level(), offered(campaign)) == (0, set())
