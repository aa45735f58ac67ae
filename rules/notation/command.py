"""Notation on the command line."""

from collections.abc import Mapping
from fractions import Fraction
from itertools import accumulate

from rules.command import Report, faces_shown
from rules.dice import Dice
from rules.notation.rolling import roll
from rules.notation.syntax import Notation

# Not every terminal can show the proper signs.
TYPEWRITTEN = str.maketrans("−×", "-*")
LONGEST_FRACTION = 10**20


def roll_report(notation: Notation, dice: Dice) -> Report:
    rolled = roll(notation, dice)
    lines = [
        f"{rolled.working} = {rolled.total}" if rolled.working else str(rolled.total),
        f"Read as: {notation.explained}",
        *(f"{group.name}: {faces_shown(group.dice)}" for group in rolled.groups if group.dice),
    ]
    text = "\n".join(lines).translate(TYPEWRITTEN)
    fields = {
        "result": rolled.total,
        "reading": notation.reading.translate(TYPEWRITTEN),
        "label": notation.label,
        "dice": [
            {"sides": die.sides or "F", "face": die.face, "kept": die.kept}
            for group in rolled.groups
            for die in group.dice
        ],
    }
    return Report(f"{notation.label}: {text}" if notation.label else text, fields)


def odds_table(notation: Notation, chances: Mapping[int, Fraction]) -> str:
    """Return the odds as a text table.

    Exact fractions are left out if they are too long to read.
    """
    shares = [float(chance) for chance in chances.values()]
    at_least = reversed(list(accumulate(reversed(shares))))
    exact = all(chance.denominator < LONGEST_FRACTION for chance in chances.values())
    margin = max(len(str(each)) for each in ("Total", min(chances), max(chances)))
    lines = [f"Read as: {notation.explained}", f"{'Total':>{margin}}   Chance  At least"]
    for (total, chance), share, or_more in zip(chances.items(), shares, at_least, strict=True):
        row = f"{total:>{margin}}  {_percent(share):>7}  {_percent(or_more):>8}"
        lines.append(f"{row}  {chance}" if exact else row)
    mean = sum(total * share for total, share in zip(chances, shares, strict=True))
    return "\n".join([*lines, f"Average: {mean:z.2f}"])


def _percent(share: float) -> str:
    return f"{share:.2%}" if share >= 0.0001 else "<0.01%"
