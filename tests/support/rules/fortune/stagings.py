"""For each Fortune move: set the stage in a campaign, and give arguments that then work for Ada."""

from rules.audience import Visibility
from rules.fortune import rolling, starting, tuning
from rules.fortune.natures import Nature
from rules.fortune.record import Decree
from tests.support.rules.cast import ADA, BEN, GM
from tests.support.rules.fortune.cast import NO_TRIPLE, FortuneCampaign


def an_assigned_cycle(campaign):
    campaign.assign(Nature.CYCLICAL)
    return {"character": ADA, "levels": "+2 -2"}


HERS = {"character": ADA}


def given(nature=None, luck=None, /, **arguments):
    """Ada has this luck, as if she had rolled it."""

    def stage(it):
        it.assign(nature, rolled=True, **luck or {})
        return HERS | arguments

    return stage


def rolled(nature, dice, visibility=Visibility.EVERYONE, **arguments):
    def stage(it):
        it.assign(nature)
        return {"roll": it.roll(*dice, visibility=visibility)} | arguments

    return stage


def granted(it):
    it.play(GM, starting.GrantHundred(character=ADA))
    return HERS


GM_MOVES = {
    rolling.Amend: rolled(Nature.DIALECTICAL, NO_TRIPLE, difficulty=1),
    # Blind, so that the outcome shows in what waits for the GM.
    rolling.Declare: rolled(Nature.FATED, NO_TRIPLE, Visibility.BLIND, outcome=Decree.SUCCESS),
    rolling.Narrate: rolled(Nature.MIRACULOUS, (7, 7, 7)),
    starting.GrantHundred: given(),
    starting.LetStand: given(None, {"level": -4}),
    tuning.Flip: given(Nature.DIALECTICAL, {"level": 2}, level=2),
}
OWNER_MOVES = {
    rolling.MakeRoll: given(),
    starting.ThrowHundred: granted,
    tuning.Link: given(Nature.CONNECTED, other=BEN),
    tuning.SetCycle: an_assigned_cycle,
    tuning.SetTarget: given(Nature.TRANSITIONAL, target=2),
}
CORRECTIONS = {
    starting.Assign: given(nature=Nature.WILD),
    tuning.SetLevel: given(level=3),
    tuning.StepOn: given(Nature.CYCLICAL),
    tuning.SetCount: given(Nature.CYCLICAL, count=2),
    tuning.SetLastDie: given(Nature.WILD, sides=4),
}
STAGINGS = GM_MOVES | OWNER_MOVES | CORRECTIONS


def staged(kind, **options):
    campaign = FortuneCampaign(**options)
    return campaign, kind(**STAGINGS[kind](campaign))
