"""Which levels can be set by hand. The move and its control both read this."""

from msgspec import Struct

from rules.dice import signed
from rules.fortune.levels import LEVELS
from rules.fortune.natures import FORTUNATE_FLOOR, GM_CHANGES, LINKED, Nature
from rules.fortune.sheet import Sheet, sheet_of, sheets_at
from rules.fortune.winds import Surroundings
from rules.parts import Character
from rules.table import Table


class Settable(Struct, frozen=True, kw_only=True):
    """The `levels` that can be set, and a sentence on why the others can't or what is being set.

    `current` is the level that setting another would replace, or None if no roll uses one.
    """

    current: int | None
    levels: tuple[int, ...] = tuple(LEVELS)
    note: str = ""
    gm_only: bool = False

    @property
    def has_choice(self) -> bool:
        return any(level != self.current for level in self.levels)


def settable_levels(table: Table, who: Character) -> Settable:
    """Return the levels that a character can be set to without contradicting their nature.

    Luck that is fixed at one level can be set back to it, since a stored sheet may have another.
    """
    sheet = sheet_of(table, who)
    level, nature = sheet.level, sheet.nature
    if nature in LINKED:
        return _for_linked(table, who, sheet)
    if nature in GM_CHANGES:
        return Settable(current=level, gm_only=True)
    match nature:
        case Nature.CHAOTIC:
            note = "Chaotic luck draws its level for each roll. To set one, assign new luck."
            return Settable(current=level or None, levels=(0,) if level else (), note=note)
        case Nature.FORTUNATE:
            levels = tuple(each for each in LEVELS if each >= FORTUNATE_FLOOR)
            return Settable(current=level, levels=levels, note="Fortunate luck is never below +1.")
        case Nature.CYCLICAL:
            note = "Cyclical luck takes only the levels in its cycle."
            return Settable(current=level, levels=tuple(sorted(set(sheet.cycle))), note=note)
        case Nature() if nature.way.pinned:
            start = nature.way.start
            note = f"{nature.label} luck stays at {signed(start)}. To change it, assign new luck."
            return Settable(current=level, levels=(start,), note=note)
    return Settable(current=level)


def _for_linked(table: Table, who: Character, sheet: Sheet) -> Settable:
    if sheet.thing_level is not None:
        note = f"Setting a level changes that of {sheet.about or 'the thing'}."
        return Settable(current=sheet.link_sign * sheet.thing_level, note=note, gm_only=True)
    for other, _ in sheets_at(table):
        link = Surroundings.of(table, other).link
        if link and link.owner == who.id:
            note = f"Setting a level changes the one that {other.name} borrows."
            return Settable(current=sheet.level, note=note)
    assert sheet.nature
    note = f"{sheet.nature.label} luck takes its level from its link. Change the link instead."
    return Settable(current=None, levels=(), note=note)
