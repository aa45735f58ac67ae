"""Karma's tables and numbers, for the rules reference."""

from itertools import pairwise

from rules.karma import hero, pool, purses, sheet, spending, tables
from rules.karma.sheet import Purse, Wish
from rules.table import Table


def _hero_factors() -> list[tuple[int, str]]:
    """Return the lowest Hero Factor of each column of the hero dice's table, with its heading."""
    lowest = tables.HERO_DICE_FROM
    return [
        *((low, f"{low}-{high - 1}") for low, high in pairwise(lowest)),
        (lowest[-1], f"{lowest[-1]}+"),
    ]


def context(table: Table) -> dict[str, object]:
    faces: dict[int, list[int]] = {}
    for face, sides in sorted(hero.LUCK_DIE_ON_A_D20.items()):
        faces.setdefault(sides, []).append(face)
    options = sheet.options_of(table)
    return {
        "luck_die_faces": faces.items(),
        "usual_luck_die": hero.USUAL_LUCK_DIE,
        "luck_dice": sheet.LUCK_DICE,
        "step_price": Purse.TENTHS.counted(hero.STEP_IN_TENTHS),
        "starting_points": Purse.TENTHS.counted(options.creation_tenths),
        "tenth": Purse.TENTHS.figure(1),
        "merits": purses.MERITS.values(),
        "resource_prices": spending.RESOURCE_PRICES.items(),
        "wishes": {purse.value: [each for each in Wish if each.purse is purse] for purse in Purse},
        "karma_for_a_luck": purses.KARMA_FOR_A_LUCK,
        "spares_for_a_karma": pool.SPARES_FOR_A_KARMA,
        "targets": pool.TARGETS.items(),
        "hero_factor": options.starting_hero_factor,
        "hero_dice": [(span, tables.hero_dice(lowest)) for lowest, span in _hero_factors()],
        "points_for_a_hero_factor": tables.POINTS_FOR_A_HERO_FACTOR,
        "tropes": [trope.label for trope in tables.Trope],
        "dice_prices": [
            (sides, price, tables.TRADEMARK_PRICES[sides], tables.SKILLS_BY_BRAINS[sides])
            for sides, price in tables.TROPE_PRICES.items()
        ],
        "hero_sides": pool.HERO_SIDES,
        "discord_sides": pool.DISCORD_SIDES,
        "sizes": pool.SIZES,
        "most_dice": pool.MOST_DICE,
    }
