"""Typing in the faces of real dice: for every roll of every game, and for the dice that follow."""

from dataclasses import replace

import pytest
from msgspec import structs

from rules.audience import Visibility
from rules.cup import DiceNeeded, faces_in
from rules.fortune import rolling as fortune
from rules.fortune import starting
from rules.fortune.natures import Nature
from rules.fortune.sheet import Origin
from rules.free import FreeRoll
from rules.horror import changing, episodes
from rules.horror.combat import StartFight
from rules.horror.rolling import MakeTest
from rules.karma import buying, hero, overruling, purses
from rules.karma import rolling as karma
from rules.karma.record import Ware
from rules.karma.sheet import Purse
from rules.lucky6 import rolling as lucky6
from rules.lucky6.factors import Role
from rules.lucky6.pool import Scale
from rules.moves import play
from rules.refusal import Reason, Refusal
from rules.registry import GAMES, game_of
from rules.rolls import RevealRoll
from rules.story import EndAdventure
from tests.support.rules.cast import (
    ADA,
    BEN,
    CARETAKER,
    FIRST_NPC,
    GM,
    OTHER_PLAYER,
    PLAYER,
    refused,
)
from tests.support.rules.horror.cast import BRAWN, CATATONIA, CLASS, NERVE, RIGID, SHAKING, VIOLENCE
from tests.support.rules.lucky6.cast import Lucky6Campaign, typed
from tests.support.rules.mixed import FORTUNE, HORROR, KARMA, LUCKY6, MixedCampaign
from tests.support.rules.mixed_sequences import Evening

BLIND = Visibility.BLIND
THREE_DICE = lucky6.MakeRoll(character=ADA, advantage=typed(2))
FRIGHT = MakeTest(character=ADA, attribute=NERVE)
LUCK_ROLL = fortune.MakeRoll(character=ADA)

# A throw of each kind, its faces, and the outcome that they give.
KINDS = {
    (LUCKY6, "Yes-or-no question"): (THREE_DICE, "1 5 4", "Yes"),
    (LUCKY6, "Open question"): (lucky6.MakeRoll(character=ADA, scale=Scale.OPEN), "6", "Great"),
    (LUCKY6, "Attack"): (lucky6.MakeRoll(character=ADA, target=FIRST_NPC), "4", "Yes, but"),
    (LUCKY6, "Defence"): (lucky6.MakeRoll(character=ADA, defend=True), "2", "No"),
    (HORROR, "Nerve test"): (FRIGHT, "5", "Partial"),
    (HORROR, "Attribute test"): (MakeTest(character=ADA, helped=True), "1 6", "Success"),
    (HORROR, "Attack"): (
        MakeTest(character=ADA, attribute=BRAWN, target=FIRST_NPC),
        "5",
        "Success",
    ),
    (HORROR, "Defence"): (MakeTest(character=ADA, attribute=BRAWN, defend=True), "1", "Failure"),
    (HORROR, "Acquisition test"): (
        MakeTest(character=ADA, attribute=CLASS, item="a flare"),
        "4",
        "Success",
    ),
    (HORROR, "Initiative"): (None, "5", "Initiative 6"),
    (FORTUNE, "Luck roll"): (LUCK_ROLL, "2 9 6", "Success"),
    (KARMA, "Pool roll"): (karma.MakeRoll(character=ADA, bonus=(8, 12)), "1 7 12", "Success"),
    (KARMA, "Damage Phase roll"): (karma.MakeRoll(character=ADA, damage=True), "2", "Failure"),
}


@pytest.fixture(scope="module")
def all_four():
    campaign = MixedCampaign(*GAMES)
    campaign.npc()
    return campaign


@pytest.fixture
def campaign(all_four):
    return all_four.fork()


def asked(campaign, move, faces="", by=PLAYER):
    """What is asked for once these faces have run out."""
    with pytest.raises(DiceNeeded) as needed:
        campaign.type_in(by, move, faces)
    return needed.value


def fallen(campaign):
    return [(fall.faces, fall.typed) for _, fall in campaign.outcome.falls]


def test_no_kind_of_roll_is_left_out():
    assert set(KINDS) == {(key, kind) for key, game in GAMES.items() for kind in game.kinds}


@pytest.mark.parametrize(("game", "kind"), KINDS)
def test_each_kind_of_roll_takes_real_dice_and_works_as_any_other(campaign, game, kind):
    throw, faces, outcome = KINDS[game, kind]
    if throw is None:
        campaign.play(GM, StartFight())
        throw = campaign.prompts[0].throw
    numbers, by_the_app = tuple(map(int, faces.split())), campaign.fork()
    assert len(asked(campaign, throw, by=GM).sides) == len(numbers)
    roll = campaign.record(campaign.type_in(GM, throw, faces))
    assert (roll.game, roll.kind, roll.verdict.outcome) == (game, kind, outcome)
    by_the_app.play(GM, throw, numbers)
    assert (campaign.parts, campaign.journal) == (by_the_app.parts, by_the_app.journal)
    assert (fallen(campaign), fallen(by_the_app)) == ([(numbers, True)], [(numbers, False)])


def test_a_luck_point_raises_real_dice(campaign):
    campaign[LUCKY6].adjust_luck(1)
    roll = campaign.type_in(PLAYER, THREE_DICE, "1 3 2")
    campaign[LUCKY6].spend(roll)
    assert (campaign.record(roll).verdict.outcome, campaign[LUCKY6].luck()) == ("Yes, but", 0)


def test_a_factor_that_the_gm_adds_asks_for_its_die(campaign):
    roll = campaign.type_in(PLAYER, lucky6.MakeRoll(character=ADA), "2")
    amend = lucky6.Amend(roll=roll, factor="typed:a torch", role=Role.ADVANTAGE)
    assert asked(campaign, amend, by=GM).request == "Throw d6 for the new factor"
    campaign.type_in(GM, amend, "5")
    assert campaign.record(roll).verdict.result == 5
    assert [number for number, _ in campaign.outcome.falls] == [roll]


def test_a_failed_nerve_test_asks_for_the_episode_and_then_for_its_minutes(campaign):
    steps = [asked(campaign, FRIGHT, faces) for faces in ("", "4", "4 6")]
    assert [(step.request, step.taken) for step in steps] == [
        ("Throw d6 for a Nerve test", ()),
        ("Throw d6 for Ada's episode", (4,)),
        ("Throw d6 for the minutes of catatonia", (4, 6)),
    ]
    campaign.type_in(PLAYER, FRIGHT, "4 6 3")
    (episode,) = campaign[HORROR].sheet().episodes
    assert (episode.face, episode.minutes, campaign[HORROR].sanity()) == (VIOLENCE, 3, 1)


def test_an_episode_that_the_gm_gives_asks_for_its_minutes(campaign):
    give = episodes.GiveEpisode(character=ADA, face=CATATONIA)
    assert asked(campaign, give, by=GM).sides == (6,)
    campaign.type_in(GM, give, "5")
    assert campaign[HORROR].sheet().episodes[0].minutes == 5


def test_a_re_roll_of_real_dice_asks_for_new_ones_and_for_what_they_bring(campaign):
    campaign[HORROR].give(rerolls=1)
    reroll = changing.Reroll(roll=campaign.type_in(PLAYER, FRIGHT, "1"))
    assert asked(campaign, reroll).request == "Throw d6 for the re-roll"
    assert asked(campaign, reroll, "2").request == "Throw d6 for Ada's episode"
    campaign.type_in(PLAYER, reroll, "6")
    assert campaign.record(reroll.roll).total == 8
    assert (campaign[HORROR].sanity(), campaign[HORROR].sheet().rerolls) == (2, 0)


def test_help_that_is_added_later_asks_for_the_second_die(campaign):
    roll = campaign.type_in(PLAYER, MakeTest(character=ADA), "1")
    amend = changing.AmendHelp(roll=roll, helped=True)
    assert asked(campaign, amend, by=GM).request == "Throw d6 for the second die"
    campaign.type_in(GM, amend, "6")
    assert campaign.record(roll).total == 8


def test_the_next_roll_first_asks_for_the_episode_of_the_loss_that_it_closes(campaign):
    campaign[HORROR].give(rerolls=1)
    held = campaign.type_in(PLAYER, FRIGHT, "1")
    assert asked(campaign, THREE_DICE).request == "Throw d6 for Ada's episode"
    assert asked(campaign, THREE_DICE, "4").request == "Throw 3d6 for the roll"
    roll = campaign.type_in(PLAYER, THREE_DICE, "4 1 2 6")
    falls = [(number, fall.faces) for number, fall in campaign.outcome.falls]
    assert falls == [(held, (4,)), (roll, (1, 2, 6))]
    assert campaign[HORROR].episodes() == [RIGID]


def test_nobody_is_asked_for_the_episode_of_a_roll_that_they_may_not_see(campaign):
    campaign[HORROR].give(rerolls=1)
    campaign.play(GM, structs.replace(FRIGHT, visibility=Visibility.GM), [1])
    campaign.type_in(PLAYER, THREE_DICE, "1 2 6", dice=[SHAKING])
    assert fallen(campaign) == [((SHAKING,), False), ((1, 2, 6), True)]


@pytest.mark.parametrize(
    ("nature", "faces", "sides", "level"),
    [
        (Nature.ERRATIC, "1 2 4 3", [(10, 10, 10), (10,)], 1),
        (Nature.CHAOTIC, "65 1 2 4", [(100,), (4, 4, 4)], 0),
        (Nature.WILD, "5 20 11 2", [(5,), (20, 20, 20)], 0),
    ],
)
def test_a_natures_own_die_is_asked_for_in_its_turn(campaign, nature, faces, sides, level):
    campaign[FORTUNE].assign(nature)
    first = " ".join(faces.split()[: len(sides[0])])
    assert [asked(campaign, LUCK_ROLL, so_far).sides for so_far in ("", first)] == sides
    campaign.type_in(PLAYER, LUCK_ROLL, faces)
    assert [(fall.sides, fall.typed) for _, fall in campaign.outcome.falls] == [
        (each, True) for each in sides
    ]
    assert campaign[FORTUNE].level() == level


def test_wild_luck_says_which_face_gives_which_dice(campaign):
    campaign[FORTUNE].assign(Nature.WILD)
    key = "1 for d4, 2 for d6, 3 for d8, 4 for d12, 5 for d20"
    assert key in asked(campaign, LUCK_ROLL).request


def test_the_discord_die_follows_the_pool_and_karma_then_protects_a_real_die(campaign):
    throw = karma.MakeRoll(character=ADA, bonus=(4,), bought=1, discord=True)
    campaign[KARMA].holding(karma=2)
    assert asked(campaign, throw).request == "Throw d6, d4, d6 for the pool"
    assert asked(campaign, throw, "5 2 3").request == "Throw d6 for the Discord Die"
    roll = campaign.type_in(PLAYER, throw, "5 2 3 5")
    assert not campaign.record(roll).success
    campaign[KARMA].buy(roll, Ware.PROTECTION)
    assert (campaign.record(roll).success, campaign[KARMA].karma()) == (True, 0)


def test_a_discord_die_that_the_gm_adds_later_is_asked_for(campaign):
    roll = campaign.type_in(PLAYER, karma.MakeRoll(character=ADA), "6")
    add = overruling.SetDiscord(roll=roll, discord=True)
    assert asked(campaign, add, by=GM).request == "Throw d6 for the Discord Die"
    campaign.type_in(GM, add, "6")
    assert not campaign.record(roll).success


def test_the_luck_die_is_asked_for_when_it_buys_successes(campaign):
    roll = campaign.type_in(PLAYER, karma.MakeRoll(character=ADA), "6")
    buy = buying.Buy(roll=roll, ware=Ware.LUCKY_SUCCESSES, revision=campaign.record(roll).revision)
    assert asked(campaign, buy).request == "Throw d6 for the added successes"
    campaign.type_in(PLAYER, buy, "4")
    assert (campaign.record(roll).verdict.result, campaign[KARMA].luck()) == (5, 2)


def test_the_luck_die_is_asked_for_when_it_buys_karma(campaign):
    buy = purses.BuyKarma(character=ADA)
    assert asked(campaign, buy).request == "Throw d6 for the Karma"
    campaign.type_in(PLAYER, buy, "5")
    assert (campaign[KARMA].karma(), campaign[KARMA].luck()) == (5, 2)


def test_a_new_adventure_asks_for_each_characters_story_luck_by_name(campaign):
    end = EndAdventure(scene=1)
    assert asked(campaign, end, by=GM).request == "Throw d6 for Ada's Story Luck"
    assert asked(campaign, end, "6", by=GM).request == "Throw d6 for Ben's Story Luck"
    campaign.type_in(GM, end, "6 1")
    assert [campaign[KARMA].luck(who) for who in (ADA, BEN)] == [6, 1]


def test_creation_asks_for_the_d20_and_then_for_the_luck_die_that_it_gave(campaign):
    create = hero.Create(character=CARETAKER)
    assert [asked(campaign, create, faces, GM).sides for faces in ("", "1", "20")] == [
        (20,),
        (4,),
        (8,),
    ]
    campaign.type_in(GM, create, "20 7")
    sheet = campaign[KARMA].sheet(CARETAKER)
    assert (sheet.luck_die, sheet.story_luck) == (8, 7)


@pytest.mark.parametrize(("faces", "hundred"), [("00", 100), ("100", 100), ("07", 7), ("41", 41)])
def test_rolled_luck_reads_a_d100_as_it_is_printed(campaign, faces, hundred):
    campaign.type_in(GM, starting.Create(character=CARETAKER, origin=Origin.ROLLED), faces)
    assert campaign[FORTUNE].sheet(CARETAKER).hundred == hundred


@pytest.mark.parametrize(
    ("notation", "faces", "read"),
    [
        ("3d10", "0 10 1", (10, 10, 1)),
        ("3d10", "901", (9, 10, 1)),
        ("2d10", "10 3", (10, 3)),
        ("4d6", "1543", (1, 5, 4, 3)),
        ("4d6", " 1,5; 4\n3, ", (1, 5, 4, 3)),
        ("2d6", "\uff11\u3001\uff15", (1, 5)),
        ("2d20", "12 3", (12, 3)),
        ("4dF", "+ 0 \u2212 \u2013", (1, 0, -1, -1)),
        ("4dF", "+0-+", (1, 0, -1, 1)),
        ("2dF", "-1 +1", (-1, 1)),
    ],
)
def test_faces_are_read_however_a_keyboard_writes_them(campaign, notation, faces, read):
    campaign.type_in(PLAYER, FreeRoll(notation=notation), faces)
    assert fallen(campaign) == [(read, True)]


@pytest.mark.parametrize(
    ("notation", "faces", "saying"),
    [
        ("d6", "7", "A d6 can't show 7"),
        ("d6", "0", "A d6 can't show 0"),
        ("d20", "0", "A d20 can't show 0"),
        ("d%", "101", "A d100 can't show 101"),
        ("3d6", "7", "A d6 can't show 7"),
        ("3d6", "127", "A d6 can't show 7"),
        ("{d8, d4}kh1", "2 8", "A d4 can't show 8"),
        ("d6", "-1", "can't show “-1”"),
        ("d6", "2.5", "can't show “2.5”"),
        ("d6", "six", "can't show “six”"),
        pytest.param("d6", "9" * 5000, "can't show “9{12}”", id="5000 digits"),
        ("dF", "2", "A Fate die shows"),
        ("d6", "1 2", "That takes 1 die, and you typed 2"),
        ("2d6", "1 2 3", "That takes 2 dice, and you typed 3"),
    ],
)
def test_impossible_and_spare_faces_are_refused(campaign, notation, faces, saying):
    with refused(Reason.INVALID, saying) as caught:
        campaign.type_in(PLAYER, FreeRoll(notation=notation), faces)
    assert not isinstance(caught.value, DiceNeeded)


def test_too_few_faces_are_counted_and_the_whole_handful_is_asked_for_again(campaign):
    needed = asked(campaign, THREE_DICE, "1 2")
    assert str(needed) == "Throw 3d6 for the roll. That is 2 of 3 faces."
    assert (needed.sides, needed.taken, needed.given) == ((6, 6, 6), (), 2)


def test_a_move_that_throws_nothing_asks_for_nothing_and_takes_nothing(campaign):
    gift = purses.Adjust(character=ADA, purse=Purse.KARMA, amount="1")
    with refused(Reason.INVALID, "That takes no dice, and you typed 1"):
        campaign.type_in(GM, gift, "4")
    campaign.type_in(GM, gift, "")
    assert (campaign[KARMA].karma(), fallen(campaign)) == (1, [])


def test_a_move_that_would_be_refused_anyway_asks_for_no_dice(campaign):
    with refused(Reason.FORBIDDEN, "not your character"):
        campaign.type_in(OTHER_PLAYER, THREE_DICE, "")
    with refused(Reason.CANNOT_PAY):
        campaign.type_in(PLAYER, karma.MakeRoll(character=ADA, bought=1), "")


def throw_in(game, **arguments):
    if game in GAMES:
        return GAMES[game].main_roll(character=ADA, **arguments)
    return FreeRoll(notation="d6", **arguments)


every_throw = pytest.mark.parametrize("game", [*GAMES, "free"])


@every_throw
def test_the_app_throws_a_blind_roll_and_refuses_faces_for_it(campaign, game):
    throw = throw_in(game, visibility=BLIND)
    for actor in (PLAYER, GM):
        with refused(Reason.INVALID, "A blind roll takes no real dice"):
            campaign.type_in(actor, throw, "4")
    campaign.type_in(PLAYER, throw, "", dice=[1, 2, 4])
    assert [real for _, real in fallen(campaign)] == [False]


def test_a_player_cannot_type_the_answer_to_a_request_for_a_blind_roll(campaign):
    answer = throw_in(LUCKY6, request=campaign[LUCKY6].ask(ADA, visibility=BLIND))
    with refused(Reason.INVALID, "A blind roll takes no real dice"):
        campaign.type_in(PLAYER, answer, "6")


def test_the_app_throws_the_episode_of_a_blind_roll_when_it_is_revealed(campaign):
    roll = campaign.play(PLAYER, structs.replace(FRIGHT, visibility=BLIND), [1])
    campaign.type_in(GM, RevealRoll(roll=roll), "", dice=[RIGID])
    assert (campaign[HORROR].episodes(), fallen(campaign)) == ([RIGID], [((RIGID,), False)])


@every_throw
def test_where_the_gm_forbids_real_dice_the_app_throws_for_everybody(campaign, game):
    campaign.house = structs.replace(campaign.house, app_dice_only=True)
    for actor in (PLAYER, GM):
        with refused(Reason.FORBIDDEN, "the app throws every die"):
            campaign.type_in(actor, throw_in(game), "4")
    campaign.type_in(PLAYER, throw_in(game), "", dice=[1, 2, 4])
    assert [real for _, real in fallen(campaign)] == [False]


def typed_handful_by_handful(table, move, actor, faces):
    """As a page does it: send again, with the faces that were taken and those just asked for."""

    def no_dice(sides):
        raise AssertionError("the app threw a die")

    sent = []
    while True:
        try:
            return play(table, move, actor, no_dice, faces_in(" ".join(map(str, sent))))
        except DiceNeeded as needed:
            taken, more = list(needed.taken), len(needed.sides)
        assert taken == sent
        assert len(sent) + more <= len(faces), "more dice were asked for than the app threw"
        sent = faces[: len(sent) + more]


def assert_history_can_tell(roll, odds):
    game = game_of(roll.game)
    assert roll.kind in game.kinds
    assert roll.dice
    if roll.free:
        assert roll.odds()[roll.verdict.result] > 0
        assert sum(roll.odds().values()) == 1
        return
    by_name = {chance.outcome: chance for chance in odds}
    assert len(by_name) == len(odds)
    assert sum(chance.odds for chance in odds) == 1
    assert by_name[roll.verdict.outcome].odds > 0
    assert by_name[roll.verdict.outcome].success == roll.verdict.success
    assert roll.kind == "Initiative" or by_name.keys() <= set(game.outcomes)


def played_both_ways(mix):
    """Yield the kind of each move that threw dice, and did the same with real ones."""
    evening = Evening(mix, "real dice")
    campaign = evening.campaign
    campaign.house = structs.replace(campaign.house, app_dice_only=False)
    for _ in range(500):
        actor, move, dice = evening.improvise()
        table = campaign.table_for(move)
        try:
            entry = campaign.play_with(actor, move, dice)
        except Refusal:
            continue
        outcome = campaign.outcome
        if outcome.about == entry:
            assert_history_can_tell(campaign.record(entry), outcome.odds())
        rolls = [campaign.record(roll) for roll, _ in outcome.falls if roll]
        if any(roll.blind or not roll.audience.includes(actor) for roll in rolls):
            continue
        faces = [face for _, fall in outcome.falls for face in fall.faces]
        real = typed_handful_by_handful(table, move, actor, faces)
        marked = tuple((roll, structs.replace(fall, typed=True)) for roll, fall in outcome.falls)
        assert real == replace(outcome, falls=marked)
        if faces:
            yield type(move)


def test_in_any_play_real_dice_do_what_the_apps_would_and_each_roll_had_its_odds():
    mixes = [*((game,) for game in GAMES), tuple(GAMES)]
    compared = {kind for mix in mixes for kind in played_both_ways(mix)}
    assert compared > {FreeRoll, *(game.main_roll for game in GAMES.values())}


def test_a_table_that_forbids_real_dice_still_rolls_the_apps():
    campaign = Lucky6Campaign(app_dice_only=True)
    assert campaign.record(campaign.roll(5)).outcome == "Yes"
