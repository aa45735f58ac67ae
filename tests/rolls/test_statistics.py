"""The statistics and the fairness view, against sums done by hand or by counting every throw."""

from collections import Counter
from datetime import timedelta
from fractions import Fraction
from itertools import product

import pytest
from django.utils import timezone

from rolls.statistics import series, totals
from tests.support.desk import done
from tests.support.reviewing import figures, free_roll, opened, section

pytestmark = pytest.mark.postgres

YES_NO = ("No, and", "No", "No, but", "Yes, but", "Yes", "Yes, and")


def table(person, heading, **query):
    found = section(opened(person, "statistics", **query), heading)
    return found and figures(found)


def outcomes(person, game):
    """How often each was rolled, and exactly how often it was due."""
    found = section(opened(person, "statistics"), f"Outcomes in {game}")
    titles = (each["title"] for each in found if "title" in each.attributes)
    due = (Fraction(title.removeprefix("Exactly ")) for title in titles)
    rows = zip(figures(found), due, strict=True)
    return {name: (int(seen), exactly) for (name, seen, _), exactly in rows}


def counted(reading, *sizes):
    """The chance of each reading, from every way that these dice can fall."""
    throws = list(product(*(range(1, sides + 1) for sides in sizes)))
    ways = Counter(reading(*faces) for faces in throws)
    return Counter({name: Fraction(count, len(throws)) for name, count in ways.items()})


def against(seen, due):
    return {name: (seen.count(name), due[name]) for name in due}


def test_lucky_six_outcomes_stand_against_the_odds_of_each_pool(cast):
    cast.player.roll(6)
    cast.player.roll(2, 6, advantage="typed:a torch")
    cast.other.roll(1, 2, 5, advantage="typed:a torch", disadvantage="typed:fog")
    due = (
        counted(lambda face: YES_NO[face - 1], 6)
        + counted(lambda *faces: YES_NO[max(faces) - 1], 6, 6)
        + counted(lambda *faces: YES_NO[sorted(faces)[1] - 1], 6, 6, 6)
    )
    found = outcomes(cast.other, "Lucky 6")
    assert found == against(["Yes, and", "Yes, and", "No"], due)
    assert tuple(found) == YES_NO


def band(total):
    return ("Failure", "Partial", "Success", "Critical")[(total > 6) + (total > 7) + (total > 11)]


@pytest.mark.parametrize("game", ["horror"])
def test_horror_outcomes_take_in_modifiers_and_help_and_a_reroll_is_no_luck(cast):
    cast.give("rerolls", 1)
    cast.player.roll(6, attribute="brains", modifier="occupation")
    cast.player.roll(1, 4, attribute="brawn", helped=True)
    failed = cast.player.roll(2, attribute="reflex")
    cast.dice.append(6)
    cast.player.do("horror.reroll", roll=failed)
    due = (
        counted(lambda face: band(face + 4 + 2), 6)
        + counted(lambda *faces: band(max(faces) + 3), 6, 6)
        + counted(lambda face: band(face + 1), 6)
    )
    assert outcomes(cast.other, "Horror") == against(["Critical", "Partial", "Failure"], due)


@pytest.mark.parametrize("game", ["horror"])
def test_initiative_counts_towards_luck_but_is_none_of_horrors_outcomes(cast):
    cast.player.roll(3, attribute="brawn", modifier="equipment")
    cast.fight(6)
    found = outcomes(cast.gm, "Horror")
    assert sum(seen for seen, _ in found.values()) == sum(due for _, due in found.values()) == 1
    assert table(cast.gm, "Who has been luckiest")[0][2] == "2 of 2 0.8 expected"


@pytest.mark.parametrize("game", ["fortune"])
def test_fortunes_outcomes_follow_the_level_that_each_roll_had(cast):
    def against_difficulty(result, difficulty):
        return "Success" if result >= difficulty else "Failure"

    cast.gm.do("fortune.amend", roll=cast.player.roll(1, 7, 9, difficulty=8), difficulty=2)
    cast.gm.do("fortune.set-level", level=-3)
    cast.player.roll(8, 9, 10, modifier=1)
    cast.gm.do("fortune.set-level", level=4)
    cast.player.roll(1, 2, 3)
    due = (
        counted(lambda *faces: against_difficulty(sorted(faces)[1], 8), 10, 10, 10)
        + counted(lambda *faces: against_difficulty(min(faces) - 3 + 1, 6), 10, 10, 10)
        + Counter({"Success": 1})
    )
    assert outcomes(cast.other, "Fortune") == against(["Failure", "Success", "Success"], due)


@pytest.mark.parametrize("game", ["karma"])
def test_karmas_outcomes_take_in_ones_and_the_discord_die(cast):
    def pool(*faces, target=5, needed=1):
        successes = sum(face >= target for face in faces)
        if successes < needed:
            return "Failure"
        return "Costly success" if faces.count(1) > successes else "Success"

    def in_discord(*faces):
        return pool(*(face for face in faces[:-1] if face != faces[-1]), target=4, needed=2)

    cast.player.roll(1, 1, 8, bonus=[4, 8])
    cast.player.roll(5, 9, 5, bonus=10, discord=True, target=4, needed=2)
    due = counted(pool, 6, 4, 8) + counted(in_discord, 6, 10, 6)
    assert outcomes(cast.other, "Karma") == against(["Costly success", "Failure"], due)


def test_the_luckiest_beat_their_own_odds_however_many_successes_others_have(cast):
    for face in (6, 6, 6, 6, 1):
        cast.player.roll(face, face, advantage="typed:a torch")
    for face in (6, 6, 6, 1, 1):
        cast.other.roll(face, face, disadvantage="typed:fog")
    # Each has a variance of 5 × 1/4 × 3/4, whose root is 0.97.
    expected = [
        ("Teodor a little lucky", "+1.8 standard deviations", "3 of 5 1.2 expected"),
        ("Ines about as expected", "+0.3 standard deviations", "4 of 5 3.8 expected"),
    ]
    assert table(cast.player, "Who has been luckiest") == expected
    assert table(cast.player, "Who has been luckiest", outcome="success") == expected
    assert (
        table(cast.player, "Who has been luckiest", character=cast.other.character) == expected[:1]
    )


def test_luck_goes_by_the_first_throw_of_rolls_that_count(cast):
    cast.give_luck(1)
    cast.player.do("lucky6.spend-luck", roll=cast.player.roll(3))
    cast.gm.undo(cast.player.roll(6))
    cast.player.roll(6, visibility="self")
    free_roll(cast.player, "d6", 6)
    assert table(cast.player, "Who has been luckiest") == [
        ("Ines too soon to say", "−1.0 standard deviations", "0 of 1 0.5 expected")
    ]


def test_luck_points_are_drawn_change_by_change_for_their_player_and_the_gm(cast):
    cast.give_luck(3)
    cast.gm.undo(cast.player.do("lucky6.spend-luck", roll=cast.player.roll(3)))
    done(cast.gm.post("start-session"))
    cast.give_luck(-2)
    ines = ("Ines 0 to 3", "0, 3, 2, 3, 1", "1")
    assert table(cast.gm, "Luck points") == [ines, ("Teodor unchanged", "0", "0")]
    assert table(cast.player, "Luck points") == [ines]
    assert table(cast.gm, "Luck points", character=cast.player.character) == [ines]
    assert table(cast.gm, "Luck points", session=1) == [("Ines unchanged", "1", "1")]
    assert table(cast.other, "Luck points", character=cast.player.character) is None


def test_a_course_squeezed_into_few_steps_keeps_its_peak_and_its_end(cast, monkeypatch):
    monkeypatch.setattr(series, "MOST_STEPS", 3)
    for amount in (1, 1, 7, -8, 1, 1, 1, -1):  # after 0: 1 2, 9 1 2, 3 4 3
        cast.give_luck(amount)
    assert table(cast.player, "Luck points") == [("Ines 0 to 9", "2, 2, 3", "3")]


@pytest.mark.parametrize("game", ["mixed"])
def test_every_games_gauges_are_drawn_and_no_npcs(cast):
    cast.player.roll(1, 1, game="horror", attribute="nerve")
    cast.gm.do("horror.adjust-track", track="wounds", amount=-2)
    cast.gm.do("fortune.set-level", level=-3)
    cast.adjust("karma", 4)
    cast.npc("Purser")
    page = opened(cast.gm, "statistics")
    gauges = ("Sanity left", "Wounds left", "Luck level", "Karma over", "Story Luck")
    drawn = [figures(section(page, gauge))[0][1] for gauge in gauges]
    assert drawn == ["4, 3", "3, 1", "0, -3", "0, 4", "3"]
    assert "Purser" not in page.text
    assert table(cast.gm, "Sanity left", game="karma") is None


@pytest.mark.parametrize("game", ["mixed"])
def test_traits_are_counted_across_games_without_the_situation_or_practice(cast):
    ines, teodor = cast.player, cast.other
    ines.roll(4, 4, 4, advantage=[ines.trait, "typed:a torch"])
    ines.roll(4, game="horror", modifier=["occupation", "hobby", "equipment"])
    ines.roll(4, 4, 4, game="karma", dice=ines.row.sheets["karma"]["dice"][0]["id"], bonus=6)
    teodor.roll(4, 4, advantage=teodor.trait)
    teodor.roll(4, 4, advantage=teodor.trait, visibility="self")
    cast.gm.undo(teodor.roll(4, 4, advantage=teodor.trait))
    assert table(teodor, "The traits used most") == [
        ("customs officer Ines", "3"),
        ("chess Ines", "1"),
        ("ship's engineer Teodor", "1"),
    ]


def turns(person, **query):
    return [(name, int(rolls)) for name, rolls, _ in table(person, "Who has rolled least", **query)]


def test_whoever_has_rolled_least_in_the_session_comes_first(cast):
    cast.join("Nu", "Nell")
    done(cast.gm.post("start-session"))
    cast.other.roll(4)
    done(cast.gm.post("end-session"))
    done(cast.gm.post("start-session"))
    for person in (cast.player, cast.player, cast.other):
        person.roll(4)
    cast.other.roll(4, visibility="self")
    cast.gm.undo(cast.other.roll(4))
    assert turns(cast.other) == [("Nell", 0), ("Teodor", 1), ("Ines", 2)]
    assert turns(cast.other, session=1) == [("Ines", 0), ("Nell", 0), ("Teodor", 1)]


def test_without_a_session_tonight_is_the_last_twelve_hours(cast):
    for person, hours in ((cast.player, 13), (cast.other, 11)):
        entry = cast.campaign.entries.filter(number=person.roll(4))
        entry.update(at=timezone.now() - timedelta(hours=hours))
    assert turns(cast.gm) == [("Ines", 0), ("Teodor", 1)]


def test_with_no_rolls_both_pages_say_that_there_is_nothing_to_go_by(cast):
    assert "There is no roll to go by" in opened(cast.watcher, "statistics").text
    assert "has thrown no die" in opened(cast.watcher, "fairness").text


def throw_each(person, *counts):
    """A die with as many sides as there are counts, each face that often."""
    faces = [face for face, count in enumerate(counts, start=1) for _ in range(count)]
    return free_roll(person, f"{len(faces)}d{len(counts)}", *faces)


def seen(page, die):
    return [int(count) for _, count, _ in figures(section(page, f"{die} "))]


def test_a_loaded_die_is_caught_among_fair_ones(cast):
    throw_each(cast.player, 6, 6, 6, 6, 6, 30)
    throw_each(cast.player, 9, 11, 10, 10)
    throw_each(cast.player, 14, 26, 11)
    throw_each(cast.player, 39, 0, 0, 0, 0, 0, 0, 0)
    page = opened(cast.other, "fairness")
    for die, phrases in {
        "d6": ("Looks loaded", "χ² = 48.00", "5 degrees", "less than once in a million"),
        "d4": ("Looks fair", "χ² = 0.20", "about 98 times in 100"),
        "d3": ("A little uneven", "χ² = 7.41", "p = 0.025", "about once in 41"),
        "d8": ("Too few to tell", "at least 40 throws"),
    }.items():
        text = section(page, f"{die} ").text
        assert [each for each in phrases if each not in text] == [], text
    assert seen(page, "d6") == [6, 6, 6, 6, 6, 30]


def test_typed_dice_are_left_out_but_not_the_apps_die_that_joined_them(cast):
    roll = cast.player.roll(faces="6 6", advantage="typed:a torch")
    cast.dice.append(2)
    cast.gm.do("lucky6.amend", roll=roll, words="fog", role="disadvantage")
    page = opened(cast.other, "fairness")
    assert seen(page, "d6") == [0, 1, 0, 0, 0, 0]
    assert "2 real dice that were typed in are left out" in page.text


def test_dice_count_as_they_fell_though_raised_dropped_undone_or_filtered_by_result(cast):
    cast.give_luck(1)
    cast.player.do("lucky6.spend-luck", roll=cast.player.roll(1, 3, advantage="typed:a torch"))
    cast.gm.undo(cast.other.roll(3))
    for query in ({}, {"outcome": "success"}):
        assert seen(opened(cast.other, "fairness", **query), "d6") == [1, 0, 2, 0, 0, 0]
    only_his = opened(cast.other, "fairness", character=cast.other.character)
    assert seen(only_his, "d6") == [0, 0, 1, 0, 0, 0]


def test_odd_dice_are_tried_too_and_the_rarest_sizes_are_only_counted(cast, monkeypatch):
    monkeypatch.setattr(totals, "MOST_SIZES", 2)
    free_roll(cast.player, "3dF + 2d1000 + d7 + d1", -1, 1, 1, 50, 1000, 7, 1)
    page = opened(cast.other, "fairness")
    assert seen(page, "dF") == [1, 0, 2]
    assert figures(section(page, "d1000 "))[0] == ("1 to 50", "1", "0.1")
    assert "1 rarer size of die is not shown" in page.text
