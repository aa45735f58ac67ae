"""The exact chance of each total."""

from collections import Counter, defaultdict
from fractions import Fraction
from math import comb
from operator import add

from rules.dice import faces_of
from rules.notation import counting
from rules.notation.counting import Budget, Ways
from rules.notation.limits import MOST_DICE, MOST_EXPLOSIONS, most_dice
from rules.notation.syntax import (
    ARITHMETIC,
    Bracket,
    Chain,
    Negative,
    Notation,
    Number,
    Operator,
    Pool,
    Term,
    Throw,
    kept_ranks,
)
from rules.refusal import Reason, Refusal

# Budgets in steps: a small one for web pages, and a full one for the command line.
SMALL_EFFORT = 200_000
FULL_EFFORT = 1_500_000
STEPS_TO_SHOW_A_TOTAL = 30


def odds(notation: Notation, effort: int = FULL_EFFORT) -> dict[int, Fraction]:
    """Return each total's chance, lowest total first. `effort` also covers printing them."""
    if most_dice(notation.term) > MOST_DICE:
        raise Refusal(
            Reason.LIMIT,
            f"Explosions could take that past {MOST_DICE:,} dice, so it has no exact odds. "
            "Try fewer dice.",
        )
    budget = Budget(effort)
    ways = _ways(notation.term, budget)
    all_ways = sum(ways.values())
    budget.spend(STEPS_TO_SHOW_A_TOTAL * len(ways), all_ways.bit_length())
    return {total: Fraction(ways[total], all_ways) for total in sorted(ways)}


def _ways(term: Term, budget: Budget) -> Ways:
    match term:
        case Number():
            return {term.value: 1}
        case Throw(explodes=True):
            return _exploding(term, budget)
        case Throw():
            kept = kept_ranks(term.count, term.picks)
            return counting.of_like_dice(term.count, faces_of(term.sides), kept, budget)
        case Pool():
            return _pool(term, budget)
        case Negative():
            return counting.negated(_ways(term.term, budget), budget)
        case Bracket():
            return _ways(term.term, budget)
        case Chain():
            left = _ways(term.first, budget)
            for operator, each in term.rest:
                right = _ways(each, budget)
                if operator is Operator.DIVIDED and 0 in right:
                    raise Refusal(
                        Reason.INVALID, 'That could divide by zero. Change what follows the "/".'
                    )
                left = counting.joined(left, right, ARITHMETIC[operator], budget)
            return left


def _pool(pool: Pool, budget: Budget) -> Ways:
    kinds = [(_ways(entry, budget), count) for entry, count in Counter(pool.entries).items()]
    kept = kept_ranks(len(pool.entries), pool.picks)
    if len(kept) < len(pool.entries):
        return counting.of_ranked(kinds, kept, budget)
    total = {0: 1}
    for ways, count in kinds:
        for _ in range(count):
            total = counting.joined(total, ways, add, budget)
    return total


def _exploding(throw: Throw, budget: Budget) -> Ways:
    """Return the ways of exploding dice.

    Each die gives a run of top faces, then one lower face unless it reaches the cap first.

    The top faces rank above all the rest, so only their number matters, and the lower faces are
    ordinary dice with one side fewer.
    """
    sides, longest = throw.sides, MOST_EXPLOSIONS + 1
    # Weight a short run by all the ways in which its unmade throws could have fallen.
    run = {tops: sides ** (MOST_EXPLOSIONS - tops) for tops in range(longest)}
    runs = {0: 1}
    total: Ways = defaultdict(int)
    for lower in range(throw.count + 1):
        if lower:
            runs = counting.joined(runs, run, add, budget)
        budget.spend(len(runs) * (4 + 2 * len(throw.picks)), counting.bits_of(runs))
        capped = throw.count - lower
        tops_by_lower_ranks: dict[range, Ways] = defaultdict(lambda: defaultdict(int))
        for tops, ways in runs.items():
            kept = kept_ranks(lower + tops + capped * longest, throw.picks)
            ranks = range(kept.start, min(kept.stop, lower))
            worth = (len(kept) - len(ranks)) * sides
            tops_by_lower_ranks[ranks][worth] += ways * comb(throw.count, capped)
        for ranks, from_tops in tops_by_lower_ranks.items():
            from_lower = counting.of_like_dice(lower, range(1, sides), ranks, budget)
            for each, ways in counting.joined(from_tops, from_lower, add, budget).items():
                total[each] += ways
    return total
