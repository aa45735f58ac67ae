import pytest

from rules.lucky6.harm import BringBack, Heal, RuleOnFate, Treat
from rules.parts import Retirement
from rules.refusal import Reason
from rules.standing import Cause, Retire, Standing
from tests.support.rules.cast import ADA, BEN, CARETAKER, GM, refused
from tests.support.rules.lucky6.cast import HEAVY, LIGHT, MEDIUM

OUT = None
LANDINGS = {
    # Full slots: where light, medium and heavy harm land.
    (): (LIGHT, MEDIUM, HEAVY),
    (LIGHT,): (MEDIUM, MEDIUM, HEAVY),
    (MEDIUM,): (LIGHT, HEAVY, HEAVY),
    (HEAVY,): (LIGHT, MEDIUM, OUT),
    (LIGHT, MEDIUM): (HEAVY, HEAVY, HEAVY),
    (LIGHT, HEAVY): (MEDIUM, MEDIUM, OUT),
    (MEDIUM, HEAVY): (LIGHT, OUT, OUT),
    (LIGHT, MEDIUM, HEAVY): (OUT, OUT, OUT),
}


def fill(campaign, *slots, character=ADA):
    for slot in slots:
        campaign.harm(slot, "old", character)


@pytest.mark.parametrize(
    ("full", "severity", "slot"),
    [
        (full, severity, slot)
        for full, slots in LANDINGS.items()
        for severity, slot in zip((LIGHT, MEDIUM, HEAVY), slots, strict=True)
    ],
    ids=str,
)
def test_l9_harm_lands_in_its_slot_or_the_next_worse_free_one(campaign, full, severity, slot):
    fill(campaign, *full)
    campaign.harm(severity, "new")
    assert campaign.slots() == dict.fromkeys(full, "old") | ({slot: "new"} if slot else {})
    assert bool(campaign.sheet().out) is (slot is OUT)


def test_l9_light_harm_that_overflows_into_heavy_incapacitates_and_outlasts_the_scene(campaign):
    fill(campaign, LIGHT, MEDIUM)
    assert campaign.log(campaign.harm(LIGHT, "dazed")) == [
        "Ada suffers dazed (heavy), as the light slot was full",
        "Ada is incapacitated until treated",
    ]
    campaign.end_scene()
    assert campaign.slots() == {MEDIUM: "old", HEAVY: "dazed"}
    assert campaign.standing() == Cause(Standing.INCAPACITATED, "dazed")


def test_l9_a_second_heavy_affliction_puts_a_character_out_though_other_slots_are_free(campaign):
    fill(campaign, HEAVY)
    campaign.harm(HEAVY, "shot")
    assert campaign.standing() == Cause(Standing.OUT, "shot")
    assert campaign.slots() == {HEAVY: "old"}


def test_l9_an_affliction_never_moves_down_into_a_slot_that_comes_free(campaign):
    fill(campaign, LIGHT, LIGHT)
    campaign.heal(LIGHT)
    campaign.end_scene()
    assert campaign.slots() == {MEDIUM: "old"}


def test_l9_an_npc_has_the_same_three_slots(campaign):
    fill(campaign, LIGHT, LIGHT, LIGHT, LIGHT, character=CARETAKER)
    assert set(campaign.slots(CARETAKER)) == {LIGHT, MEDIUM, HEAVY}
    assert campaign.standing(CARETAKER).standing is Standing.OUT


def test_l8_light_and_medium_afflictions_leave_a_character_in_play(campaign):
    fill(campaign, LIGHT, MEDIUM)
    assert campaign.standing().standing is Standing.IN_PLAY


def test_l8_a_scenes_end_clears_everyones_light_affliction_and_no_other(campaign):
    for character in (ADA, BEN, CARETAKER):
        fill(campaign, LIGHT, MEDIUM, HEAVY, character=character)
    campaign.end_scene()
    for character in (ADA, BEN, CARETAKER):
        assert set(campaign.slots(character)) == {MEDIUM, HEAVY}


def test_l8_only_a_medium_affliction_outlasts_the_adventure(campaign):
    fill(campaign, LIGHT, MEDIUM, HEAVY)
    campaign.end_adventure()
    assert set(campaign.slots()) == {MEDIUM}
    assert campaign.standing().standing is Standing.IN_PLAY


@pytest.mark.parametrize("severity", [LIGHT, MEDIUM])
def test_l8_treatment_ends_a_lesser_affliction(campaign, severity):
    fill(campaign, severity)
    campaign.treat(severity)
    assert campaign.slots() == {}


def test_l8_a_treated_heavy_affliction_allows_play_and_stays_until_the_adventure_ends(campaign):
    fill(campaign, HEAVY)
    campaign.treat(HEAVY)
    campaign.end_scene()
    assert campaign.standing().standing is Standing.IN_PLAY
    with refused(Reason.NO_EFFECT):
        campaign.treat(HEAVY)
    campaign.end_adventure()
    assert campaign.slots() == {}


def test_l8_a_treated_heavy_affliction_still_fills_its_slot(campaign):
    fill(campaign, HEAVY)
    campaign.treat(HEAVY)
    campaign.harm(HEAVY)
    assert campaign.standing() == Cause(Standing.OUT, "heavy harm")


def test_c3_the_gm_heals_even_a_heavy_affliction_and_the_log_says_so(campaign):
    campaign.harm(HEAVY)
    assert campaign.log(campaign.heal(HEAVY)) == ["Ada recovers from a heavy affliction"]
    assert campaign.slots() == {}


@pytest.mark.parametrize("move", [Heal, Treat])
def test_tending_an_affliction_that_is_gone_spares_the_one_now_in_its_slot(campaign, move):
    fill(campaign, LIGHT)
    gone = campaign.sheet().slot(LIGHT).id
    campaign.heal(LIGHT)
    fill(campaign, LIGHT)
    with refused(Reason.MISSING):
        campaign.play(GM, move(character=ADA, affliction=gone))


@pytest.mark.parametrize(
    ("fate", "cause"),
    [("Alive", Cause(Standing.OUT, "shot")), ("Dead", Cause(Standing.RETIRED, "dead"))],
)
def test_l9_the_gm_says_once_whether_a_character_who_is_out_is_dead(campaign, fate, cause):
    campaign.put_out()
    campaign.choose(fate)
    assert (campaign.standing(), campaign.waiting) == (cause, [])
    with refused(Reason.OUTDATED):
        campaign.play(GM, RuleOnFate(character=ADA, dead=True))


def test_l9_a_character_stays_out_from_scene_to_scene(campaign):
    campaign.put_out()
    campaign.end_scene()
    assert campaign.standing().standing is Standing.OUT


def test_harm_with_no_slot_is_refused_for_a_character_who_is_already_out(campaign):
    campaign.put_out()
    with refused(Reason.NO_EFFECT, "already out"):
        campaign.harm(HEAVY)


def test_a_character_who_is_not_out_has_no_fate_to_decide_and_no_way_back(campaign):
    with refused(Reason.OUTDATED):
        campaign.play(GM, RuleOnFate(character=ADA, dead=True))
    with refused(Reason.NO_EFFECT):
        campaign.play(GM, BringBack(character=ADA))


def test_a_character_who_is_put_out_again_has_their_fate_asked_again(campaign):
    campaign.put_out()
    campaign.choose("Alive")
    campaign.play(GM, BringBack(character=ADA))
    campaign.harm(HEAVY)
    assert [item.title for item in campaign.waiting] == ["Ada is out of the adventure."]


def test_c7_a_healing_is_not_undone_into_a_slot_that_has_filled_again(campaign):
    campaign.harm(MEDIUM, "a gash")
    healing = campaign.heal(MEDIUM)
    campaign.harm(MEDIUM, "a burn")
    with refused(Reason.IN_THE_WAY, "the medium slot would hold two"):
        campaign.undo(healing)


def test_l9_the_gm_is_not_asked_about_a_character_who_has_been_retired(campaign):
    campaign.put_out()
    campaign.play(GM, Retire(character=ADA, how=Retirement.LOST))
    assert campaign.waiting == []


@pytest.mark.parametrize(
    ("ruling", "told"),
    [("Dead", "Ada is dead"), ("Alive", "Ada lives, but is out of this adventure")],
)
def test_l9_the_recap_holds_whether_they_are_dead(campaign, ruling, told):
    campaign.put_out()
    (line,) = campaign.journal[campaign.choose(ruling)].lines
    assert (f"Ada {line.text}", line.notable) == (told, True)
