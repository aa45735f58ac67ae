"""What a set of rolls adds up to.

Outcomes and luck go by how the dice first fell, against the odds that they had then, so neither
a spend nor a ruling counts as luck. The database counts the rolls that are alike, and their groups
are read as a stream: one query for each figure, and memory that doesn't grow with the rolls.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from fractions import Fraction
from math import sqrt
from typing import Any

from django.db.models import Count, Max
from django.utils import timezone

from campaigns.models import Session
from campaigns.text.search_text import folded
from rolls.filters import Rolls, during
from rolls.models import read_falls, read_odds
from rules import fairness
from rules.audience import Circle
from rules.dice import faces_of
from rules.game import Game

MOST_TRAITS = 12
MOST_SIZES = 24
AN_EVENING = timedelta(hours=12)


def _alike(rolls: Rolls, *columns: str) -> Iterator[tuple[Any, ...]]:
    """Each set of values that these columns have, and after them how many rolls have it."""
    return rolls.order_by().values_list(*columns).annotate(Count("pk")).iterator()


def _played(rolls: Rolls) -> Rolls:
    """Not undone, and not for practice."""
    return rolls.filter(void=False).exclude(circle=Circle.NOBODY)


@dataclass
class Outcome:
    name: str
    success: bool
    seen: int = 0
    expected: Fraction = Fraction()


@dataclass
class Luck:
    character: int
    rolls: int = 0
    successes: int = 0
    expected: Fraction = Fraction()
    variance: Fraction = Fraction()

    @property
    def surplus(self) -> Fraction:
        return self.successes - self.expected

    @property
    def score(self) -> float:
        """In standard deviations, so that neither many rolls nor easy ones make anybody lucky."""
        return float(self.surplus) / sqrt(self.variance) if self.variance else 0.0


def against_the_odds(
    rolls: Rolls, games: Sequence[Game]
) -> tuple[dict[Game, list[Outcome]], list[Luck]]:
    """Each game's outcomes, worst first; and each character's luck, best first."""
    outcomes: dict[tuple[str, str], Outcome] = {}
    lucks: dict[int, Luck] = {}
    columns = ("game", "character", "stored_odds", "first_outcome")
    for game, character, kept, first, times in _alike(
        _played(rolls).exclude(success=None), *columns
    ):
        odds = read_odds(kept)
        if not odds:
            continue
        for chance in odds:
            new = Outcome(chance.outcome, chance.success)
            outcome = outcomes.setdefault((game, chance.outcome), new)
            outcome.seen += times * (chance.outcome == first)
            outcome.expected += times * chance.odds
        hope = sum(chance.odds for chance in odds if chance.success)
        luck = lucks.setdefault(character, Luck(character))
        luck.rolls += times
        luck.successes += times * any(each.success and each.outcome == first for each in odds)
        luck.expected += times * hope
        luck.variance += times * hope * (1 - hope)
    by_game = {
        game: [outcomes[game.key, name] for name in game.outcomes if (game.key, name) in outcomes]
        for game in games
    }
    ranked = sorted(lucks.values(), key=lambda luck: (-luck.score, luck.character))
    return {game: found for game, found in by_game.items() if found}, ranked


def traits_used(rolls: Rolls) -> list[tuple[int, str, int]]:
    """The commonest: whose it is, its name, and in how many rolls."""
    used: Counter[tuple[int, str]] = Counter()
    spelled: dict[str, str] = {}
    for character, traits, times in _alike(_played(rolls), "character", "traits"):
        for plain, name in {folded(name): name for name in traits}.items():
            spelled[plain] = min(name, spelled.get(plain, name))
            used[character, plain] += times
    ranked = sorted(used.items(), key=lambda each: (-each[1], each[0]))[:MOST_TRAITS]
    return [(character, spelled[plain], times) for (character, plain), times in ranked]


def turns(
    rolls: Rolls, party: Sequence[int], session: Session | None
) -> list[tuple[int, int, datetime | None]]:
    """Each character's rolls and the time of their last, fewest first.

    With no session, they are those of the last twelve hours.
    """
    recent = rolls.filter(entry__at__gte=timezone.now() - AN_EVENING)
    tonight = _played(during(session, rolls) if session else recent)
    counted = tonight.order_by().values_list("character").annotate(Count("pk"), Max("entry__at"))
    found: Mapping[int, tuple[int, datetime | None]] = {who: (n, at) for who, n, at in counted}
    return sorted(((who, *found.get(who, (0, None))) for who in party), key=lambda each: each[1])


@dataclass(frozen=True)
class Throws:
    """`typed` counts the real dice that were left out, and `more` the sizes that were."""

    trials: list[fairness.Trial]
    typed: int
    more: int


def throws(rolls: Rolls) -> Throws:
    """Every die that the app threw for these rolls, whatever became of it or of them."""
    seen: defaultdict[int, Counter[int]] = defaultdict(Counter)
    typed = 0
    for kept, times in _alike(rolls, "stored_falls"):
        for fall in read_falls(kept):
            if fall.typed:
                typed += times * len(fall.faces)
                continue
            for sides, face in zip(fall.sides, fall.faces, strict=True):
                seen[sides][fairness.band_of(face, sides)] += times
    sizes = [sides for sides in seen if len(faces_of(sides)) > 1]
    commonest = sorted(sizes, key=lambda sides: (-seen[sides].total(), sides))[:MOST_SIZES]
    trials = [fairness.trial(sides, seen[sides]) for sides in commonest]
    return Throws(trials, typed, len(sizes) - len(commonest))
