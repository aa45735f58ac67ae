"""The odds of a roll, over every level and set of dice that it might use."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from fractions import Fraction
from itertools import count

from rules.fortune.levels import odds
from rules.fortune.winds import Wind
from rules.rolls import Chance

MOST_BARS = 10
MOST_WIDE_BARS = 8


def by_total(winds: Sequence[Wind], modifier: int, difficulty: int) -> dict[int | str, Chance]:
    """Return each total's chance, worst first.

    Critical levels are keyed "failure" and "success".
    """
    totals: defaultdict[int, Fraction] = defaultdict(Fraction)
    failure = success = Fraction()
    for (level, sides), times in Counter((wind.level, wind.sides) for wind in winds).items():
        share, results = Fraction(times, len(winds)), odds(level, sides)
        for result, chance in results.items():
            totals[result + modifier] += share * chance
        if not results:
            failure, success = failure + share * (level < 0), success + share * (level > 0)
    chances: dict[int | str, Chance] = {"failure": Chance("Failure", failure, False)}
    for total in sorted(totals):
        met = total >= difficulty
        chances[total] = Chance("Success" if met else "Failure", totals[total], met)
    chances["success"] = Chance("Success", success, True)
    return {key: chance for key, chance in chances.items() if chance.odds}


def in_bars(chances: dict[int | str, Chance], difficulty: int) -> tuple[Chance, ...]:
    """Return the chances grouped into few enough bars for a phone.

    No bar mixes success and failure.
    """
    for width in count(1):
        groups: defaultdict[int | str, list[int | str]] = defaultdict(list)
        for key in chances:
            groups[key if isinstance(key, str) else (key - difficulty) // width].append(key)
        if len(groups) <= (MOST_BARS if width == 1 else MOST_WIDE_BARS):
            break
    return tuple(
        Chance(
            _label(keys),
            sum((chances[key].odds for key in keys), Fraction()),
            chances[keys[0]].success,
        )
        for keys in groups.values()
    )


def _label(keys: list[int | str]) -> str:
    first, last = keys[0], keys[-1]
    if isinstance(first, str):
        return "Fail" if first == "failure" else "Win"
    between = "…" if first < 0 else "\N{EN DASH}"
    return (f"{first}{between}{last}" if keys[1:] else str(first)).replace("-", "−")
