"""For each Horror move: set the stage in a campaign, and give arguments that then work for Ada."""

from rules.horror import (
    aftermath,
    changing,
    combat,
    corrections,
    episodes,
    equipment,
    harm,
    questions,
    shop,
)
from rules.horror.rolling import MakeTest
from rules.standing import MarkAbsent
from tests.support.rules.cast import ADA, GM, PLAYER
from tests.support.rules.horror.cast import (
    BRAINS,
    BRAWN,
    CATATONIA,
    CLASS,
    HOBBY,
    NERVE,
    RIGID,
    SANITY,
    TERROR,
    WEAKNESS,
    WOUNDS,
    HorrorCampaign,
)

HERS = {"character": ADA}


def hers(**arguments):
    return lambda it: HERS | arguments


def unconscious(it):
    it.adjust(WOUNDS, -3)
    return HERS | {"dead": True}


def question_asked(it):
    question = HERS | {"question": str(it.fright())}
    it.play(PLAYER, questions.AskQuestion(**question, words="Is it near?"))
    return question | {"answer": questions.Answer.YES}


def late(it):
    it.play(GM, MarkAbsent(character=ADA, absent=True))
    it.start_fight()
    it.play(GM, MarkAbsent(character=ADA, absent=False))
    return HERS


def tied(**arguments):
    """A fight in which Ada leads, level with Ben."""

    def stage(it):
        it.start_fight(6, 4, 1)
        return arguments

    return stage


def between_adventures(*, mad=False, **arguments):
    def stage(it):
        it.adjust(SANITY, -2 if mad else -1)
        it.end_adventure()
        return HERS | arguments

    return stage


GM_MOVES = {
    changing.AmendModifier: lambda it: {"roll": it.fright(), "kind": HOBBY, "applies": True},
    changing.AmendHelp: lambda it: {"roll": it.roll(BRAWN, 1, target=it.npc()), "helped": True},
    changing.AmendStakes: lambda it: {"roll": it.roll(BRAWN, 1, defend=True), "stakes": 3},
    changing.AmendWeapon: lambda it: {"roll": it.roll(BRAWN, 6, target=it.npc()), "armed": True},
    harm.RuleOnFate: unconscious,
    questions.AnswerQuestion: question_asked,
    equipment.RuleOnItem: lambda it: {"roll": it.roll(CLASS, 6, item="flare"), "granted": True},
    combat.StartFight: lambda it: {},
    combat.JoinFight: late,
    combat.EndFight: tied(),
    combat.SetEnemy: lambda it: {"character": it.npc(), "wounds": 7, "creature": True},
}
OWNER_MOVES = {
    MakeTest: hers(attribute=NERVE),
    changing.Reroll: lambda it: {"roll": it.roll(NERVE, 6)},
    questions.AskQuestion: lambda it: HERS | {"question": str(it.fright()), "words": "Is it near?"},
    equipment.AddEquipment: hers(name="rope"),
    equipment.DropEquipment: lambda it: HERS | {"item": it.give_item()},
    equipment.MarkWeapon: lambda it: HERS | {"item": it.give_item(), "weapon": True},
    combat.BreakTie: tied(character=ADA, step=+1),
    combat.NextTurn: tied(round=1, after=str(ADA)),
    aftermath.PayPrice: between_adventures(mad=True, price=aftermath.Price.TERROR, name="masks"),
    aftermath.LeaveAftermath: between_adventures(),
    shop.RaiseScore: hers(attribute=BRAWN, to=4),
    shop.BuyReroll: hers(),
    shop.BuyAcquisition: between_adventures(name="flare"),
    shop.BuyAspect: hers(kind=HOBBY, name="boxing"),
    shop.BuyOffAspect: lambda it: HERS | {"aspect": it.aspect(WEAKNESS)},
}
CORRECTIONS = {
    harm.AdjustTrack: hers(track=WOUNDS, amount=-9),
    episodes.GiveEpisode: hers(face=CATATONIA),
    episodes.ComeRound: lambda it: HERS | {"episode": it.give_episode(RIGID)},
    episodes.LiftEpisode: lambda it: HERS | {"episode": it.give_episode(RIGID)},
    questions.GrantQuestion: hers(),
    questions.StrikeQuestion: lambda it: HERS | {"question": str(it.fright())},
    aftermath.WaivePrice: between_adventures(mad=True),
    corrections.SetScore: hers(attribute=BRAINS, score=5),
    corrections.AdjustPurse: hers(purse=corrections.Purse.XP, amount=-99),
    corrections.AddAspect: hers(kind=TERROR, name="masks"),
    corrections.RemoveAspect: lambda it: HERS | {"aspect": it.aspect(HOBBY)},
}
STAGINGS = GM_MOVES | OWNER_MOVES | CORRECTIONS


def staged(kind, **options):
    campaign = HorrorCampaign(one_shot=False, **options)
    campaign.give(xp=30, rerolls=int(kind is changing.Reroll))
    return campaign, kind(**STAGINGS[kind](campaign))
