"""The decisions that Fortune asks of the GM."""

from collections.abc import Iterator

from rules.dice import signed
from rules.fortune.levels import LEVELS
from rules.fortune.links import departure, link_candidates, suspension
from rules.fortune.natures import Nature
from rules.fortune.record import Record
from rules.fortune.rolling import Narrate
from rules.fortune.sheet import Sheet, sheets_at
from rules.fortune.starting import GrantHundred, LetStand
from rules.fortune.tuning import Link, SetTarget
from rules.parts import Character
from rules.table import Table
from rules.waiting import Choice, Waiting


def waiting(table: Table) -> Iterator[Waiting]:
    for roll in table.rolls:
        if isinstance(roll, Record) and roll.omen_waits:
            asked = f"“{roll.question}” " if roll.question else ""
            yield Waiting(
                id=f"omen-{roll.id}",
                title=f"{table.character(roll.character).name} brings about {roll.omen}.",
                detail=f"{asked}Tell the table what happens.",
                choices=(Choice("Narrated", Narrate(roll=roll.id)),),
            )
    for who, sheet in sheets_at(table):
        if sheet.critical and not (sheet.noted or sheet.hundred_due):
            yield _critical(who, sheet)
        if sheet.unlinked and not sheet.tuned:
            yield _unlinked(table, who, sheet)
        if (why := suspension(table, sheet)) and not departure(table, who):
            yield _suspended(table, who, sheet, why)
        if sheet.nature is Nature.TRANSITIONAL and sheet.target is None:
            yield _aimless(who, sheet)


def _critical(who: Character, sheet: Sheet) -> Waiting:
    fate = "succeeds" if sheet.level > 0 else "fails"
    return Waiting(
        id=f"critical-{who.id}",
        title=f"{who.name}'s luck is {LEVELS[sheet.level].fortune.lower()}.",
        detail=f"At {signed(sheet.level)}, a roll on their own luck always {fate}.",
        choices=(
            Choice("Grant a new d100", GrantHundred(character=who.id)),
            Choice("Let it stand", LetStand(character=who.id)),
        ),
    )


def _unlinked(table: Table, who: Character, sheet: Sheet) -> Waiting:
    assert sheet.nature
    return Waiting(
        id=f"link-{who.id}",
        title=f"{who.name}'s luck is {sheet.nature.label}: to whom?",
        detail="It is neutral until you or the player choose. A thing starts at level 0.",
        choices=tuple(_new_links(table, who)),
        alike=True,
    )


def _suspended(table: Table, who: Character, sheet: Sheet, why: str) -> Waiting:
    assert sheet.nature
    return Waiting(
        id=f"link-{who.id}",
        title=f"{why}. To whom is {who.name}'s luck {sheet.nature.label} now?",
        detail="It is neutral until you choose, or they return. A thing starts at level 0.",
        choices=(
            *_new_links(table, who),
            Choice("Nobody", Link(character=who.id)),
            Choice("Keep the link", Link(character=who.id, other=sheet.link)),
        ),
        alike=True,
    )


def _new_links(table: Table, who: Character) -> Iterator[Choice]:
    for other in link_candidates(table, who):
        yield Choice(other.name, Link(character=who.id, other=other.id))
    yield Choice("A thing", Link(character=who.id, thing_level=0))


def _aimless(who: Character, sheet: Sheet) -> Waiting:
    return Waiting(
        id=f"target-{who.id}",
        title=f"{who.name}'s luck is Transitional: toward which level?",
        detail=f"It stays at {signed(sheet.level)} until you or the player choose.",
        choices=tuple(
            Choice(signed(level), SetTarget(character=who.id, target=level))
            for level in LEVELS
            if level != sheet.level
        ),
        alike=True,
    )
