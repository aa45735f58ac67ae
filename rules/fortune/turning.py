"""How a character's own luck changes: after a roll, and as scenes and sessions end."""

from rules.audience import EVERYONE, Audience
from rules.dice import Die, signed
from rules.fortune.hundred import DiceSet
from rules.fortune.levels import CRITICAL, EXCEPTIONAL, TO_NEUTRAL, moved, row_for, within
from rules.fortune.natures import FORTUNATE_FLOOR, STABLE_EVERY, UNSTABLE_EVERY, Nature
from rules.fortune.record import Record
from rules.fortune.sheet import Origin, Pace, options_of, place_of, sheet_of, sheets_at
from rules.parts import Character, Roll
from rules.table import Table
from rules.turn import Turn


def put_level(turn: Turn, who: Character, level: int) -> None:
    if level != sheet_of(turn.table, who).level:
        for field, value in (("level", level), ("noted", False), ("used", False)):
            turn.set(place_of(who) / field, value)


def set_level(
    turn: Turn,
    who: Character,
    level: int,
    why: str,
    die: Die | None = None,
    audience: Audience = EVERYONE,
) -> None:
    """Change a level and log it. `why` finishes the sentence, which `audience` may read."""
    sheet, place = sheet_of(turn.table, who), place_of(who)
    change = f"goes from level {signed(sheet.level)} to {signed(level)} {why}"
    put_level(turn, who, level)
    if level == sheet.level:
        turn.say(f"stays at level {signed(level)} {why}", who, audience, die)
    elif abs(level) == CRITICAL and audience == EVERYONE:
        turn.recount(change, who, die)
    else:
        turn.say(change, who, audience, die)
    if sheet.nature is Nature.TRANSITIONAL and level == sheet.target:
        turn.set(place / "nature", None)
        turn.say("has arrived, and has plain luck from now on", who)


def after_roll(turn: Turn, roll: Roll) -> None:
    """Apply a roll's effects on its character's luck."""
    record = turn.table.part(roll.place, Record)
    who = turn.table.character(record.character)
    sheet, place = sheet_of(turn.table, who), place_of(who)
    if options_of(turn.table).criticals_fade:
        _mark_used(turn, record)
    if record.omen:
        turn.say(f"brings about {record.omen}, for the GM to narrate", who)
    if record.wind.wild_size and record.open:  # a late reveal is no longer the last roll
        turn.set(place / "last_size", record.wind.wild_size)
    match sheet.nature:
        case Nature.ERRATIC:
            _shift(turn, who)
        case Nature.UNSTABLE:
            if _is_due(turn, who, every=UNSTABLE_EVERY):
                _shift(turn, who)
        case Nature.DIALECTICAL:
            swing(turn, record)
        case _:
            if record.cast.triple and triples_move(turn.table, who):
                _triple(turn, who, record.cast.triple)
    _record_change(turn, record, sheet.level, sheet_of(turn.table, who).level)


def _record_change(turn: Turn, record: Record, before: int, after: int) -> None:
    """Store the roll's own level change on it, so that it isn't confused with later changes."""
    turn.set(record.place / "level_after", None if after == before else after)
    if after != before:
        turn.set(record.place / "own_level", before)


def triples_move(table: Table, who: Character) -> bool:
    sheet = sheet_of(table, who)
    if sheet.nature:
        return sheet.nature.way.triples_move_it
    return sheet.origin is Origin.ROLLED or options_of(table).triples_move_all


def _mark_used(turn: Turn, record: Record) -> None:
    if record.wind.owner is not None and record.cast.result is None:
        owner = turn.table.character(record.wind.owner)
        level = sheet_of(turn.table, owner).level
        borrowed = owner.id != record.character  # and so perhaps as its opposite
        # By the time that a blind roll is revealed, the level that it used may be gone.
        if level == record.wind.level or (borrowed and level == -record.wind.level):
            turn.set(place_of(owner) / "used", True)


def _is_due(turn: Turn, who: Character, *, every: int) -> bool:
    count = (sheet_of(turn.table, who).count + 1) % every
    turn.set(place_of(who) / "count", count)
    return count == 0


def _triple(turn: Turn, who: Character, face: int) -> None:
    sheet = sheet_of(turn.table, who)
    if sheet.nature is Nature.STABLE and not _is_due(turn, who, every=STABLE_EVERY):
        turn.say(f"holds steady through triple {sheet.count + 1} of {STABLE_EVERY}", who)
        return
    level = moved(sheet.level, face)
    if sheet.nature is Nature.FORTUNATE:
        level = max(FORTUNATE_FLOOR, level)
    set_level(turn, who, level, f"on a triple {face}")
    if row_for(face) == TO_NEUTRAL and sheet.dice is not DiceSet.PLAIN:
        turn.set(place_of(who) / "dice", DiceSet.PLAIN)
        turn.say("is back to d10s", who)


def _shift(turn: Turn, who: Character) -> None:
    die = turn.throw(10, f"the shift of {who.name}'s luck")
    level = moved(sheet_of(turn.table, who).level, die.face, EXCEPTIONAL)
    set_level(turn, who, level, f"on a shift of {die.face}", die)


def swing(turn: Turn, record: Record) -> None:
    """Move Dialectical luck against the outcome, replacing any earlier swing from this roll."""
    who = turn.table.character(record.character)
    now = sheet_of(turn.table, who).level
    before = now - (record.swing or 0)
    level = within(before + (-1 if record.success else +1), EXCEPTIONAL)
    turn.set(record.place / "swing", level - before)
    set_level(turn, who, level, f"after a {record.outcome.lower()}")
    # If something else has moved the level since the first swing, record only this step.
    _record_change(turn, record, before if before == record.own_level else now, level)


def step_on(turn: Turn, who: Character) -> None:
    """Advance Cyclical luck, or Transitional luck that has a target, by one step."""
    sheet = sheet_of(turn.table, who)
    if sheet.nature is Nature.CYCLICAL:
        position = (sheet.count + 1) % len(sheet.cycle)
        turn.set(place_of(who) / "count", position)
        set_level(turn, who, sheet.cycle[position], f"with {sheet.about or 'the cycle'}")
    elif sheet.nature is Nature.TRANSITIONAL and sheet.target is not None:
        level = sheet.level + within(sheet.target - sheet.level, 1)
        set_level(turn, who, level, f"on the way to {signed(sheet.target)}")


def time_passes(turn: Turn, pace: Pace) -> None:
    for who, sheet in sheets_at(turn.table):
        if sheet.pace is pace:
            step_on(turn, who)


def scene_ends(turn: Turn) -> None:
    for who, sheet in sheets_at(turn.table):
        if sheet.used and sheet.critical and options_of(turn.table).criticals_fade:
            # A secret roll may have brought them to that level.
            level = within(sheet.level, EXCEPTIONAL)
            set_level(turn, who, level, "as critical luck fades", audience=who.confidants)
        turn.set(place_of(who) / "used", False)
    time_passes(turn, Pace.SCENE)
