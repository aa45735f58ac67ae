"""Chart geometry and labels for the statistics templates."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Any

from rolls.statistics.series import Series, Step
from rolls.statistics.totals import Luck, Outcome
from rules.dice import FATE, die_name, signed
from rules.fairness import Band, Trial

Chart = dict[str, Any]

WIDTH, HEIGHT, MARGIN = 300, 40, 3  # of a course's line, which is then stretched to fit
FEWEST_FOR_LUCK = 5
WIDEST_SCORE = 3.0
MOST_LABELS = 20
MOST_TOTALS = 60
SUSPECT, UNEVEN = 0.001, 0.05


def share(part: float | Fraction, whole: float | Fraction) -> str:
    """Return a ratio as a percentage, for a length in an SVG."""
    return f"{100 * float(part) / float(whole or 1):.2f}%"


def figure(number: Fraction) -> str:
    return f"{float(number):,.1f}".removesuffix(".0")


def outcomes(found: Sequence[Outcome]) -> list[Chart]:
    longest = 1.02 * max(max(each.seen, float(each.expected)) for each in found)
    return [
        {
            "name": each.name,
            "success": each.success,
            "seen": each.seen,
            "expected": figure(each.expected),
            "exactly": each.expected,
            "bar": share(each.seen, longest),
            "mark": share(each.expected, longest),
        }
        for each in found
    ]


def luck(each: Luck, name: str) -> Chart:
    reach = min(abs(each.score), WIDEST_SCORE)
    return {
        "name": name,
        "luck": each,
        "expected": figure(each.expected),
        "score": f"{each.score:+.1f}".replace("-0.0", "+0.0").replace("-", "−"),
        "words": _luck_in_words(each),
        "x": share(WIDEST_SCORE - reach * (each.score < 0), 2 * WIDEST_SCORE),
        "bar": share(reach, 2 * WIDEST_SCORE),
    }


def _luck_in_words(each: Luck) -> str:
    if each.rolls < FEWEST_FOR_LUCK:
        return "too soon to say"
    if abs(each.score) < 1:
        return "about as expected"
    if abs(each.score) < 2:
        return "a little lucky" if each.score > 0 else "a little unlucky"
    return "charmed" if each.score > 0 else "cursed"


def course(found: Series, names: Mapping[int, str]) -> Chart:
    """Return a gauge's line chart. Its lines share one scale, which includes zero."""
    steps = [step for run in found.runs.values() for step in run]
    low, high = min(0, *(step.low for step in steps)), max(1, *(step.high for step in steps))

    def y(value: int) -> str:
        return f"{HEIGHT - MARGIN - (value - low) * (HEIGHT - 2 * MARGIN) / (high - low):.1f}"

    def line(run: Sequence[Step]) -> str:
        path = f"M{WIDTH * run[0].at / found.steps:.1f} {y(run[0].first)}"
        for step in run:
            heights = (step.low, step.high, step.last) if step.low < step.high else (step.last,)
            path += f"H{WIDTH * step.at / found.steps:.1f}V" + "V".join(map(y, heights))
        return f"{path}H{WIDTH}"

    rows = [
        {
            "name": names[character],
            "line": line(run),
            "first": run[0].first,
            "low": min(step.low for step in run),
            "high": max(step.high for step in run),
            "last": run[-1].last,
            "values": [step.last for step in run],
        }
        for character, run in sorted(found.runs.items())
    ]
    return {"course": found, "rows": rows, "zero": y(0), "low": low, "high": high}


def faces(trial: Trial) -> Chart:
    bands = trial.bands
    tallest = 1.04 * max(max(band.seen, float(band.expected)) for band in bands)
    every = -(-len(bands) // MOST_LABELS) * (1 if len(bands) <= MOST_LABELS else 2)
    columns = [
        {
            "name": _band_name(band, trial.sides),
            "labelled": len(band.faces) == 1 and (index + 1) % every == 0,
            "seen": band.seen,
            "expected": figure(band.expected),
            "x": share(index + 0.1, len(bands)),
            "middle": share(index + 0.5, len(bands)),
            "bar": share(band.seen, tallest),
            "y": share(tallest - band.seen, tallest),
        }
        for index, band in enumerate(bands)
    ]
    p = trial.p
    return {
        "name": die_name(trial.sides),
        "trial": trial,
        "columns": columns,
        "width": share(0.8, len(bands)),
        "level": share(tallest - float(bands[0].expected), tallest),
        "banded": len(bands[0].faces),
        "finding": "few" if p is None else _finding(p),
        "how_often": "" if p is None else _how_often(p),
        "p": "" if p is None else f"= {p:.3f}" if p >= SUSPECT else f"< {SUSPECT}",
    }


def _band_name(band: Band, sides: int) -> str:
    first, last = band.faces[0], band.faces[-1]
    if sides == FATE:
        return signed(first)
    return str(first) if first == last else f"{first} to {last}"


def _finding(p: float) -> str:
    return "loaded" if p < SUSPECT else "uneven" if p < UNEVEN else "fair"


def _how_often(p: float) -> str:
    if p >= UNEVEN:
        return f"about {min(99, round(100 * p))} times in 100"
    if p < 1e-6:
        return "less than once in a million"
    return f"about once in {int(float(f'{1 / p:.2g}')):,}"


def spread(odds: Mapping[int, Fraction], total: int) -> Chart:
    """Return a chart of a free roll's possible totals, with the actual total marked."""
    low, high = min(odds), max(odds)
    width = -(-(high - low + 1) // MOST_TOTALS)
    heights = [0.0] * ((high - low) // width + 1)
    for each, chance in odds.items():
        heights[(each - low) // width] += float(chance)
    return {
        "low": low,
        "high": high,
        "mean": figure(sum((each * chance for each, chance in odds.items()), Fraction())),
        "exactly": odds.get(total, 0),
        "at_least": sum(chance for each, chance in odds.items() if each >= total),
        "at_most": sum(chance for each, chance in odds.items() if each <= total),
        "width": share(0.8, len(heights)),
        "columns": [
            {
                "x": share(index + 0.1, len(heights)),
                "bar": share(height, max(heights)),
                "y": share(max(heights) - height, max(heights)),
                "own": index == (total - low) // width,
            }
            for index, height in enumerate(heights)
        ],
    }
