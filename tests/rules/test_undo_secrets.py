"""Each line of an undo is as private as what it reverses."""

import pytest
from msgspec import structs

from rules.audience import EVERYONE, ONLY_GM, Audience, Circle, Visibility
from rules.casting import Reassign
from rules.npcs import RevealNpc
from rules.refusal import Reason
from rules.story import AddSceneTrait, EndAdventure
from rules.words import Reword
from tests.support.rules.cast import ADA, GM, OTHER_PLAYER, PLAYER, refused
from tests.support.rules.horror.cast import HorrorCampaign
from tests.support.rules.lucky6.cast import LIGHT, Lucky6Campaign
from tests.support.rules.mixed import KARMA, MixedCampaign
from tests.support.rules.secrecy import VIEWERS

AUDIENCES = [Audience(circle, seat) for circle in Circle for seat in (None, 2, 3)]


def test_c8_two_audiences_meet_in_those_who_are_in_both():
    for one in AUDIENCES:
        for other in AUDIENCES:
            for viewer in VIEWERS:
                both = one.includes(viewer) and other.includes(viewer)
                assert (one & other).includes(viewer) == both


def test_c7_an_undo_does_not_name_an_npc_who_is_hidden_again():
    campaign = Lucky6Campaign()
    npc = campaign.npc("Stranger", hidden=True)
    reveal = campaign.play(GM, RevealNpc(character=npc))
    harm = campaign.harm(LIGHT, "a graze", npc)
    campaign.undo(reveal)
    name = campaign.character(npc).place / "name"
    campaign.play(GM, Reword(place=name, text="The murderer", base="Stranger"))
    campaign.undo(harm)
    assert campaign.read_by(GM)[-1] == "Undone: The murderer suffers a graze (light)"
    assert campaign.read_by(PLAYER)[-1] == "An earlier entry is undone"


def test_c7_a_shortfall_does_not_give_a_secret_spend_away():
    campaign = Lucky6Campaign()
    gift = campaign.adjust_luck(2)
    campaign.spend(campaign.roll(3, visibility=Visibility.GM))
    campaign.undo(gift)
    assert campaign.read_by(PLAYER)[-1] == "Ada is short of 1 luck, so that much is not undone"
    assert campaign.read_by(OTHER_PLAYER)[-1] == "Undone: Ada gains 2 luck"


def test_c7_a_public_change_is_given_back_in_public():
    campaign = Lucky6Campaign()
    campaign.undo(campaign.adjust_luck(2))
    assert campaign.read_by(OTHER_PLAYER)[-1] == "Ada gives back 2 luck"


def test_c7_a_characters_next_player_is_not_told_what_the_last_was_told_in_private():
    campaign = MixedCampaign(KARMA)
    campaign[KARMA].holding(karma=3)
    ending = campaign.end_scene()
    undo = campaign.undoing(ending)  # as if the handover were not in the way
    campaign.play(GM, Reassign(character=ADA, seat=OTHER_PLAYER.seat, player="Olu"))
    campaign.play(GM, undo)
    assert "Ada gets back 3 Karma" in campaign.read_by(GM)
    assert "Ada gets back 3 Karma" not in campaign.read_by(OTHER_PLAYER)


@pytest.mark.parametrize(
    ("audience", "quoted"), [(EVERYONE, True), (ONLY_GM, True), (Audience(Circle.NOBODY, 2), False)]
)
def test_c7_a_refusal_quotes_only_an_entry_that_the_gm_may_read(audience, quoted):
    campaign = Lucky6Campaign()
    ending = campaign.end_scene()
    later = campaign.play(GM, AddSceneTrait(name="fog"))
    campaign.journal[later] = structs.replace(campaign.journal[later], audience=audience)
    with refused(Reason.IN_THE_WAY, f"Entry {later} is in the way") as caught:
        campaign.undo(ending)
    assert ("fog" in str(caught.value)) == quoted


@pytest.mark.parametrize(
    ("one_shot", "own_line"), [(False, "Ada earns 1 XP"), (True, "Ada recovers in body and mind")]
)
def test_h12_c8_an_adventures_end_and_its_undo_give_no_secret_loss_away(one_shot, own_line):
    unhurt, hurt = (HorrorCampaign(one_shot=one_shot) for _ in range(2))
    hurt.fright(visibility=Visibility.GM)
    for campaign in (unhurt, hurt):
        campaign.undo(campaign.play(GM, EndAdventure(scene=1)))
    assert own_line in hurt.read_by(PLAYER)
    assert hurt.read_by(OTHER_PLAYER) == unhurt.read_by(OTHER_PLAYER)
