"""Lucky 6's tables and numbers, for the rules reference."""

from rules.lucky6 import pool, traits, weapons
from rules.table import Table


def context(table: Table) -> dict[str, object]:
    example = pool.Pool(thrown=(2, 6, 3, 5), advantages=2)
    return {
        "sides": pool.SIDES,
        "success": pool.SUCCESS,
        "most_factors": pool.MOST_FACTORS,
        "example": example,
        "example_outcome": pool.Scale.YES_NO.outcome(example.result),
        "outcomes": [
            (result, pool.Scale.YES_NO.outcome(result), pool.Scale.OPEN.outcome(result))
            for result in range(1, pool.SIDES + 1)
        ],
        "weapons": list(weapons.WEAPONS.values()),
        "attack": _harm(sorted(weapons.ATTACK), defends=False),
        "defence": _harm(sorted(weapons.DEFENCE, reverse=True), defends=True),
        "categories": traits.categories_needed(table),
    }


def _harm(results: list[int], *, defends: bool) -> dict[str, object]:
    clashes = [weapons.Clash(defends=defends, weapon=weapon) for weapon in weapons.Weapon]
    rows = [(clash.weapon.label, [clash.harm(result) for result in results]) for clash in clashes]
    return {"results": results, "rows": rows}
