"""Taking back one entry without touching what others did since."""

from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from functools import partial

from msgspec import Struct, structs

from rules.audience import Audience
from rules.changes import Add, Change, Edit, Lasting, Remove, apply, opposite
from rules.moves import Move
from rules.parts import Part, Roll
from rules.places import Kind, Place
from rules.refusal import Reason, Refusal
from rules.requests import follow_characters
from rules.table import Table
from rules.turn import Line, Turn


class Past(Struct, frozen=True, kw_only=True):
    """A journal entry, as far as undo needs to know it."""

    number: int
    scene: int
    changes: tuple[Change, ...]
    lines: tuple[Line, ...]
    audience: Audience
    about: int | None
    undoable: bool
    undone: bool = False

    @property
    def is_throw(self) -> bool:
        return self.about == self.number


def within_reach(table: Table, scene: int) -> bool:
    """Undo reaches this scene and the last."""
    return scene >= table.scene.id - 1


class Undo(Move, frozen=True, kw_only=True):
    """`since` holds the later entries that count, oldest first."""

    key = "undo"
    undoable = False
    entry: Past
    since: tuple[Past, ...]

    @property
    def rolls_needed(self) -> set[int]:
        # A scene's end can settle the last thing that kept a roll on the table.
        edits = (each for each in self.entry.changes if isinstance(each, Edit) and not each.roll)
        edited = {edit.place.id for edit in edits if edit.place.kind is Kind.ROLL}
        return edited if self.entry.about is None else edited | {self.entry.about}

    @property
    def counts(self) -> bool:
        # An undo and the entry that it undid cancel out, so neither stands in another's way.
        return False

    def play(self, turn: Turn) -> None:
        entry = self.entry
        self._demand_undoable(turn.table)
        followers = [past for past in self._standing if past.about == entry.number]
        turn.about, turn.audience = entry.about, entry.audience
        turn.undone = [past.number for past in (entry, *followers)]

        def goes(past: Past, change: Change) -> bool:
            return change.roll == entry.number if change.roll else past.number in turn.undone

        changes = [
            each for past in (entry, *self.since) for each in past.changes if goes(past, each)
        ]
        others = [
            structs.replace(past, changes=tuple(c for c in past.changes if not goes(past, c)))
            for past in self._standing
        ]
        in_combat = turn.table.in_combat
        turn.say(f"Undone: {_gist(turn.table, entry)}")
        if entry.is_throw:
            roll = turn.table.part(Place(Kind.ROLL, entry.number), Roll)
            turn.settle(roll.place / "open", False)
            turn.settle(roll.place / "undone", True)
            # The card stays in the log as it last stood.
            changes = [change for change in changes if change.place.root != roll.place]
        _reverse_edits(turn, [change for change in changes if isinstance(change, Edit)], others)
        _reverse_counters(turn, [change for change in changes if isinstance(change, Add)], others)
        follow_characters(turn)
        for root, flaw in turn.flaws().items():
            raise _blocked(turn.table, _culprit(turn.table, root, others), flaw)
        if turn.table.in_combat[1:]:
            later = _last_to_touch(others, in_combat[0].place)
            raise _blocked(turn.table, later, "another combat has started")

    @property
    def _standing(self) -> list[Past]:
        return [past for past in self.since if not past.undone]

    @property
    def _own_changes(self) -> list[Change]:
        """Without the closing of other rolls, which may have left the table since."""
        about = self.entry.about
        return [
            change
            for change in self.entry.changes
            if not change.roll
            and (change.place.game or (change.place.kind is Kind.ROLL and change.place.id == about))
        ]

    def _demand_undoable(self, table: Table) -> None:
        entry = self.entry
        if entry.undone:
            raise Refusal(Reason.OUTDATED, "That has already been undone.")
        if not entry.undoable:
            raise Refusal(Reason.INVALID, "That entry is not one that can be undone.")
        if not within_reach(table, entry.scene):
            raise Refusal(
                Reason.OUTDATED, "Undo reaches this scene and the last. Correct the sheet by hand."
            )
        if any(change.place.root not in table.parts for change in self._own_changes):
            raise Refusal(
                Reason.IN_THE_WAY,
                "That belongs to a game that is switched off. Switch it on first.",
            )
        if self._standing and any(change.place.kind is Kind.STORY for change in entry.changes):
            raise _blocked(table, self._standing[-1], "the next scene has begun")


def _reverse_edits(turn: Turn, edits: list[Edit], others: list[Past]) -> None:
    for edit in reversed(edits):
        if later := _last_to_touch(others, edit.place):
            raise _blocked(turn.table, later, "the same thing has changed since")
        turn.apply(opposite(edit))


def _reverse_counters(turn: Turn, adds: list[Add], others: list[Past]) -> None:
    # Summed first, so that a reward and a spend on the same roll cancel instead of falling short.
    totals: Counter[Place] = Counter()
    for add in adds:
        totals[add.place] += add.amount
    for place, total in totals.items():
        if later := _last_to_remove(others, place):
            raise _blocked(turn.table, later, "what it changed is no longer there")
        moved = turn.add(place, -total, "an undo")
        who = turn.table.character(place.character) if place.character else None
        part = turn.table.part(place, Part)
        counted = partial(part.counted, place.path)
        say = partial(turn.say, who=who, audience=part.watchers(place.path))
        it = "" if who else "It "
        if moved:
            say(f"{it}{'gets' if moved > 0 else 'gives'} back {counted(abs(moved))}")
        if short := abs(total + moved):
            verb = "is short of" if total > 0 else "has no room for"
            say(f"{it}{verb} {counted(short)}, which the undo leaves be")


def _last_to_touch(entries: Iterable[Past], place: Place) -> Past | None:
    found = None
    for past in entries:
        touched = (change.place for change in past.changes if not isinstance(change, Lasting))
        if any(place.overlaps(other) for other in touched):
            found = past
    return found


def _last_to_remove(entries: list[Past], place: Place) -> Past | None:
    for past in reversed(entries):
        if any(isinstance(each, Remove) and place.overlaps(each.place) for each in past.changes):
            return past
    return None


def _culprit(table: Table, root: Place, others: list[Past]) -> Past | None:
    """The entry that makes a part invalid: wind the later ones back until it is valid again."""
    part = table.parts[root]
    for past in reversed(others):
        for change in reversed(past.changes):
            if change.place.root != root or isinstance(change, Lasting):
                continue
            back = (
                Add(change.place, -change.amount) if isinstance(change, Add) else opposite(change)
            )
            with suppress(Refusal):  # what doesn't fit after the undo is not what was in its way
                part = apply(part, back)
        if not part.flaw():
            return past
    return None


def _blocked(table: Table, later: Past | None, why: str) -> Refusal:
    text = f"That can't be undone: {why}."
    if later:
        advice = "Undo that first." if later.undoable else "Correct the sheet by hand."
        text += f" Entry {later.number} is in the way ({_gist(table, later)}). {advice}"
    return Refusal(Reason.IN_THE_WAY, text)


def _gist(table: Table, past: Past) -> str:
    if past.is_throw:
        # Never its result: whoever made a blind roll reads this too.
        roll = table.parts.get(Place(Kind.ROLL, past.number))
        known = isinstance(roll, Roll) and table.whose(roll)
        return f"a roll by {known.name}" if known else "a roll"
    line = past.lines[0]
    return f"{table.character(line.character).name} {line.text}" if line.character else line.text
