"""The history as CSV and as JSON, a batch at a time."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from datetime import tzinfo
from itertools import groupby
from typing import Any

import msgspec

from rolls.history import RollDetail, Sentence
from rules.command import faces_shown
from rules.dice import Die, die_name

VERSION = 1
COLUMNS = (
    *("number", "time", "time_zone", "session", "adventure", "scene", "scene_title"),
    *("character", "player", "game", "kind", "question", "dice", "factors"),
    *("result", "outcome", "success", "first_outcome", "chance_of_success", "luck_spent"),
    *("real_dice", "visibility", "status", "caused", "later", "starred", "note"),
)

# What a spreadsheet would work out. A text that merely looks guarded is guarded too, so that
# taking one apostrophe off always gives back what was written.
_FORMULA = re.compile(r"'*(\s*[=+\-@\uff1d\uff0b\uff0d\uff20]|[\t\r\n])")

Batches = Iterable[Sequence[RollDetail]]


def as_json(batches: Batches, campaign: str, zone: tzinfo) -> Iterator[bytes]:
    head = {"format": "toughluck-rolls", "version": VERSION, "campaign": campaign, "rolls": []}
    yield msgspec.json.encode(head).removesuffix(b"]}")
    comma = b"\n"
    for batch in batches:
        yield comma + b",\n".join(msgspec.json.encode(_fields(each, zone)) for each in batch)
        comma = b",\n"
    yield b"\n]}\n"


def as_csv(batches: Batches, zone: tzinfo) -> Iterator[bytes]:
    # Without the byte order mark, Excel takes the accents for another encoding's.
    yield _lines([COLUMNS]).encode("utf-8-sig")
    for batch in batches:
        yield _lines(map(_guarded, _cells(each, zone)) for each in batch).encode()


def _lines(rows: Iterable[Iterable[object]]) -> str:
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue()


def _guarded(cell: object) -> object:
    if isinstance(cell, bool):
        return "yes" if cell else "no"
    return f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell


def _fields(account: RollDetail, zone: tzinfo) -> dict[str, Any]:
    roll, scene, verdict = account.roll, account.scene, account.roll.verdict
    judged = verdict if verdict and verdict.success is not None else None
    return {
        "number": roll.id,
        "time": account.at.astimezone(zone).isoformat(timespec="seconds"),
        "session": account.session and account.session.number,
        "adventure": scene.adventure,
        "scene": scene.number,
        "scene_title": scene.title,
        "character": account.who if roll.character else None,
        "player": account.player,
        "game": roll.game,
        "kind": roll.kind,
        "question": roll.question,
        "dice": [
            {"die": die_name(die.sides), "face": die.face, "kept": die.kept} for die in roll.dice
        ],
        "factors": roll.particulars,
        "result": verdict and verdict.result,
        "outcome": judged and judged.outcome,
        "success": judged and judged.success,
        "first_outcome": judged and account.first_outcome,
        "odds": [
            {"outcome": each.outcome, "chance": str(each.odds), "success": each.success}
            for each in account.odds
        ],
        "luck_spent": verdict and verdict.spent,
        "thrown": [
            {
                "for": fall.why,
                "dice": [die_name(sides) for sides in fall.sides],
                "faces": fall.faces,
                "real": fall.typed,
            }
            for fall in account.falls
        ],
        "real_dice": account.typed,
        "visibility": roll.visibility.value,
        "status": _status(account),
        "caused": _texts(account.caused),
        "later": [
            {
                "number": each.number,
                "time": each.at.astimezone(zone).isoformat(timespec="seconds"),
                "by": each.by,
                "what": _texts(each.sentences),
                "undone": each.undone,
            }
            for each in account.sequels
        ],
        "starred": account.starred,
        "note": account.note,
    }


def _status(account: RollDetail) -> str:
    roll = account.roll
    states = {"undone": roll.undone, "discarded": roll.discarded, "revealed": roll.revealed}
    return next((state for state, holds in states.items() if holds), "")


def _texts(sentences: Sequence[Sentence]) -> list[str]:
    return [each.text for each in sentences]


def _cells(account: RollDetail, zone: tzinfo) -> list[object]:
    fields = _fields(account, zone)
    chance = sum(each.odds for each in account.odds if each.success)
    later = (
        text + " (undone)" * each["undone"] for each in fields["later"] for text in each["what"]
    )
    fields |= {
        "time": f"{account.at.astimezone(zone):%Y-%m-%d %H:%M:%S}",
        "time_zone": str(zone),
        "dice": _dice_in_words(account.roll.dice),
        "factors": "; ".join(fields["factors"]),
        "chance_of_success": round(float(chance), 4) if account.odds else None,
        "caused": "; ".join(fields["caused"]),
        "later": "; ".join(later),
    }
    return [fields[column] for column in COLUMNS]


def _dice_in_words(dice: Sequence[Die]) -> str:
    """It starts with a letter, or a spreadsheet might take three faces for a date."""
    runs = groupby(dice, key=lambda die: die.sides)
    return "; ".join(f"{die_name(sides)}: {faces_shown(run)}" for sides, run in runs)
