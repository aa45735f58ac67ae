"""Karma's odds, as forecast and as counted from every throw."""

from collections import Counter
from fractions import Fraction
from itertools import product

from rules.karma.rolling import MakeRoll
from tests.support.rules.cast import ADA


def enumerated(sides, target, discord):
    """The chance of each pair of successes and 1s."""
    ways = Counter()
    for faces in product(*(range(1, each + 1) for each in sides)):
        for taken in range(1, 7) if discord else [None]:
            left = [face for face in faces if face != taken]
            ways[sum(face >= target for face in left), left.count(1)] += 1
    return {pair: Fraction(count, ways.total()) for pair, count in ways.items()}


def forecast(campaign, **arguments):
    return MakeRoll(character=ADA, **arguments).forecast(campaign.table, campaign.character(ADA))
