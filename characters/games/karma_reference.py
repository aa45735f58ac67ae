"""Karma's tables and numbers, for the rules reference."""

from rules.karma import hero, pool, purses, sheet, spending
from rules.karma.sheet import Purse, Wish
from rules.table import Table


def context(table: Table) -> dict[str, object]:
    faces: dict[int, list[int]] = {}
    for face, sides in sorted(hero.LUCK_DIE_ON_A_D20.items()):
        faces.setdefault(sides, []).append(face)
    return {
        "luck_die_faces": faces.items(),
        "usual_luck_die": hero.USUAL_LUCK_DIE,
        "luck_dice": sheet.LUCK_DICE,
        "step_price": Purse.TENTHS.counted(hero.STEP_IN_TENTHS),
        "starting_points": Purse.TENTHS.counted(sheet.options_of(table).starting_tenths),
        "tenth": Purse.TENTHS.figure(1),
        "merits": purses.MERITS.values(),
        "resource_prices": spending.RESOURCE_PRICES.items(),
        "wishes": {purse.value: [each for each in Wish if each.purse is purse] for purse in Purse},
        "karma_for_a_luck": purses.KARMA_FOR_A_LUCK,
        "spares_for_a_karma": pool.SPARES_FOR_A_KARMA,
        "targets": pool.TARGETS.items(),
        "hero_factor": sheet.Sheet().hero_factor,
        "hero_sides": pool.HERO_SIDES,
        "discord_sides": pool.DISCORD_SIDES,
        "sizes": pool.SIZES,
        "most_dice": pool.MOST_DICE,
    }
