"""Horror's tables and numbers, for the rules reference."""

from itertools import pairwise

from rules.horror import combat, creation, episodes, order, reading, record, sheet, shop
from rules.table import Table


def context(table: Table) -> dict[str, object]:
    options, scores = sheet.options_of(table), creation.STARTING_SCORES
    return {
        "scores": scores,
        "highest_score": sheet.HIGHEST_SCORE,
        "attributes": [
            (each, creation.COVERS[each], creation.AT_ONE[each]) for each in sheet.CHOSEN
        ],
        "nerves": [
            (brains, [options.nerve(brains, brawn) for brawn in scores]) for brains in scores
        ],
        "starting_items": [options.starting_items(class_) for class_ in scores],
        "sides": reading.SIDES,
        "passing": reading.PASS,
        "bands": _bands(),
        "bearings": list(sheet.Bearing),
        "episodes": episodes.EPISODES.items(),
        "opposition": order.OPPOSITION.score,
        "unarmed": record.UNARMED,
        "armed": record.ARMED,
        "stakes": record.Test(attribute=sheet.Attribute.BRAWN, score=0).stakes,
        "human_wounds": (min(combat.HUMAN_WOUNDS), max(combat.HUMAN_WOUNDS)),
        "per_level": shop.PER_LEVEL,
        "reroll": shop.REROLL,
        "acquisition": shop.ACQUISITION,
        "gains": shop.TO_GAIN.items(),
        "losses": shop.TO_LOSE.items(),
    }


def _bands() -> list[tuple[str, reading.Band]]:
    """Return each band with its range of totals, the worst first."""
    floors = sorted(reading.BANDS)
    rows = [(f"{floors[0][0] - 1} or less", reading.Band.FAILURE)]
    for (lowest, band), (above, _) in pairwise(floors):
        rows.append((str(lowest) if lowest == above - 1 else f"{lowest} to {above - 1}", band))
    lowest, band = floors[-1]
    return [*rows, (f"{lowest} or more", band)]
