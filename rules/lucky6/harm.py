"""Afflictions: where they land, what they do, and when they go."""

from collections.abc import Iterator

from rules.lucky6.blows import BLOWS, MOST_BLOWS, Blow, combat_of
from rules.lucky6.sheet import Affliction, Out, Severity, Sheet, place_of, sheet_of, sheets_at
from rules.lucky6.weapons import Level
from rules.moves import CharacterMove, Right
from rules.parts import Character, Label, Retirement
from rules.refusal import Reason, Refusal
from rules.standing import Cause, Standing
from rules.table import Table
from rules.turn import Turn
from rules.waiting import Choice, Waiting

SLOTS = list(Severity)

Sheets = list[tuple[Character, Sheet]]


def landing_slot(sheet: Sheet, severity: Severity) -> Severity | None:
    """Return this severity's slot if it is free, else the next worse free one, else None."""
    return next((slot for slot in SLOTS[SLOTS.index(severity) :] if not sheet.slot(slot)), None)


def causes(sheet: Sheet) -> Iterator[Cause]:
    heavy = sheet.slot(Severity.HEAVY)
    if heavy and not heavy.treated:
        yield Cause(Standing.INCAPACITATED, heavy.title)
    if sheet.out:
        yield Cause(Standing.OUT, sheet.out.cause)


def scene_ends(turn: Turn) -> None:
    _clear_slot(turn, Severity.LIGHT, sheets_at(turn.table))


def adventure_ends(turn: Turn) -> None:
    _recover(turn, sheets_at(turn.table))


def npc_returns(turn: Turn, who: Character) -> None:
    scene, own = turn.table.scene, [(who, sheet_of(turn.table, who))]
    if scene.id > who.left_scene:
        _clear_slot(turn, Severity.LIGHT, own)
    if scene.adventure > who.left_adventure:
        _recover(turn, own)


def _recover(turn: Turn, sheets: Sheets) -> None:
    _clear_slot(turn, Severity.HEAVY, sheets)
    for who, sheet in sheets:
        if sheet.out and who.retired is not Retirement.DEAD:
            if _fate_unknown(who, sheet):
                turn.say("lives, since the GM has not said otherwise", who)
            _bring_back(turn, who)


def _clear_slot(turn: Turn, severity: Severity, sheets: Sheets) -> None:
    for who, sheet in sheets:
        # A retired character's sheet stays as it was when they retired.
        if (affliction := sheet.slot(severity)) and not who.retired:
            _clear(turn, who, affliction)


def _clear(turn: Turn, who: Character, affliction: Affliction) -> None:
    turn.remove(place_of(who) / "afflictions" / affliction.id)
    turn.say(f"recovers from {_described(affliction)}", who)


def _bring_back(turn: Turn, who: Character) -> None:
    turn.set(place_of(who) / "out", None)
    turn.say("is no longer out", who)


def _described(affliction: Affliction) -> str:
    return f"{affliction.name} ({affliction.severity})" if affliction.name else affliction.title


def inflict(turn: Turn, who: Character, level: Level, name: str) -> bool:
    """Apply harm now. Return False if the character is already out and has no slot for it."""
    sheet = sheet_of(turn.table, who)
    severity = None if level is Level.OUT else Severity(level)
    if severity and (slot := landing_slot(sheet, severity)):
        affliction = Affliction(id=turn.new_id(), severity=slot, name=name)
        turn.insert(place_of(who) / "afflictions", affliction)
        overflow = "" if slot is severity else f", as the {severity} slot was full"
        turn.recount(f"suffers {_described(affliction)}{overflow}", who)
        if slot is Severity.HEAVY:
            turn.say("is incapacitated until treated", who)
    elif sheet.out:
        return False
    else:
        cause = name or (f"{severity} harm" if severity else "a finishing blow")
        turn.set(place_of(who) / "out", Out(cause=cause))
        why = f"has no slot left for {cause}" if severity else f"falls to {cause}"
        turn.recount(f"{why}, and is out of the adventure", who)
    return True


class Harm(CharacterMove, frozen=True, kw_only=True):
    """Harm a character without a roll. In combat, the harm waits for the round's end."""

    key = "lucky6.harm"
    right = Right.CORRECTOR
    severity: Severity
    name: Label = ""

    def play_for(self, turn: Turn, who: Character) -> None:
        level = Level(self.severity)
        if combat_of(turn.table).round:
            sheet_of(turn.table, who)  # harm with nowhere to land would hold up the round's end
            blow = Blow(
                id=turn.new_id(), victim=who.id, proposed=level, level=level, name=self.name
            )
            turn.insert(BLOWS, blow, most=MOST_BLOWS)
            turn.say(f"will take {level} harm when the round ends", who)
        elif not inflict(turn, who, level, self.name):
            raise Refusal(Reason.NO_EFFECT, f"{who.name} is already out, with no slot for that.")


class Heal(CharacterMove, frozen=True, kw_only=True):
    """Take an affliction off the sheet, whatever its severity."""

    key = "lucky6.heal"
    right = Right.CORRECTOR
    affliction: str

    def play_for(self, turn: Turn, who: Character) -> None:
        for affliction in sheet_of(turn.table, who).afflictions:
            if affliction.id == self.affliction:
                self._tend(turn, who, affliction)
                return
        raise Refusal(Reason.MISSING, f"{who.name} no longer has that affliction.")

    def _tend(self, turn: Turn, who: Character, affliction: Affliction) -> None:
        _clear(turn, who, affliction)


class Treat(Heal, frozen=True, kw_only=True):
    """Treat an affliction. A lesser one ends; a heavy one stays, but no longer incapacitates."""

    key = "lucky6.treat"

    def _tend(self, turn: Turn, who: Character, affliction: Affliction) -> None:
        if affliction.severity is not Severity.HEAVY:
            _clear(turn, who, affliction)
        elif affliction.treated:
            raise Refusal(Reason.NO_EFFECT, "That is treated, and stays until the adventure ends.")
        else:
            turn.set(place_of(who) / "afflictions" / affliction.id / "treated", True)
            turn.say(f"is treated for {_described(affliction)}", who)


class RuleOnFate(CharacterMove, frozen=True, kw_only=True):
    key = "lucky6.rule-on-fate"
    dead: bool

    def play_for(self, turn: Turn, who: Character) -> None:
        if not _fate_unknown(who, sheet_of(turn.table, who)):
            raise Refusal(Reason.OUTDATED, f"There is nothing to decide about {who.name}.")
        turn.set(place_of(who) / "out" / "ruled", True)
        if self.dead:
            turn.set(who.place / "retired", Retirement.DEAD)
        turn.recount("is dead" if self.dead else "lives, but is out of this adventure", who)


class BringBack(CharacterMove, frozen=True, kw_only=True):
    key = "lucky6.bring-back"

    def play_for(self, turn: Turn, who: Character) -> None:
        if not sheet_of(turn.table, who).out:
            raise Refusal(Reason.NO_EFFECT, f"{who.name} is not out.")
        _bring_back(turn, who)


def _fate_unknown(who: Character, sheet: Sheet) -> bool:
    return sheet.out is not None and not (sheet.out.ruled or who.retired or who.npc)


def waiting(table: Table) -> Iterator[Waiting]:
    for who, sheet in sheets_at(table):
        if _fate_unknown(who, sheet):
            yield Waiting(
                id=f"fate-{who.id}",
                title=f"{who.name} is out of the adventure.",
                detail="You say whether they are dead.",
                choices=(
                    Choice("Alive", RuleOnFate(character=who.id, dead=False)),
                    Choice("Dead", RuleOnFate(character=who.id, dead=True)),
                ),
            )
