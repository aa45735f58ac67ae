"""Time series of gauges such as luck, Karma and Sanity, downsampled for charts."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime

from django.db.models import Count, Max, Min, Q

from campaigns.models.visibility import readable_by
from characters.models import Reading
from rules.audience import Actor
from rules.game import Game

MOST_STEPS = 60


@dataclass
class Step:
    """All the values that a gauge took in one stretch of time."""

    at: int
    first: int
    low: int
    high: int
    last: int


@dataclass(frozen=True)
class Series:
    """One gauge, by character. Every character's steps are counted from 0 to under `steps`."""

    game: Game
    label: str
    steps: int
    began: datetime
    ended: datetime
    runs: dict[int, list[Step]]


def series_of(
    characters: Collection[int], games: Collection[Game], period: Q, viewer: Actor
) -> list[Series]:
    """Return a series for each gauge.

    The x axis counts changes to any character's value, not time, so a week off leaves no gap.
    """
    readings = Reading.objects.filter(
        period,
        readable_by(viewer, through="entry__"),
        character__in=characters,
        game__in=[game.key for game in games],
    )
    spans = readings.values_list("game", "gauge").annotate(
        Count("pk"), Min("entry__at"), Max("entry__at"), Max("pk")
    )
    known = {(game, gauge): span for game, gauge, *span in spans}
    newest = max((span[-1] for span in known.values()), default=0)
    runs: dict[tuple[str, str], dict[int, list[Step]]] = {key: defaultdict(list) for key in known}
    passed: defaultdict[tuple[str, str], int] = defaultdict(int)
    in_order = readings.filter(pk__lte=newest).order_by("pk")
    columns = ("game", "gauge", "character", "value")
    for game, gauge, character, value in in_order.values_list(*columns).iterator():
        if (key := (game, gauge)) not in known:  # revealed since they were counted
            continue
        count, run = known[key][0], runs[key][character]
        at = min(passed[key], count - 1) * min(count, MOST_STEPS) // count
        passed[key] += 1
        if run and (step := run[-1]).at == at:
            step.low, step.high, step.last = min(step.low, value), max(step.high, value), value
        else:
            run.append(Step(at, value, value, value, value))
    return [
        Series(game, label, min(span[0], MOST_STEPS), span[1], span[2], runs[game.key, gauge])
        for game in games
        for gauge, label in game.gauges.items()
        if (span := known.get((game.key, gauge)))
    ]
