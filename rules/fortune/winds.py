"""Working out the level and dice for a roll: from a link or own luck, and then auras."""

from msgspec import Struct, structs

from rules.dice import Dice, Die, handful, named, signed
from rules.fortune.hundred import SIZES, DiceSet, luck_on
from rules.fortune.levels import Level
from rules.fortune.links import departure, linked_character, suspension
from rules.fortune.natures import AURA, LINKED, SEALED, Nature
from rules.fortune.sheet import Debt, Sheet, sheet_of, sheets_at
from rules.ids import CharacterId
from rules.parts import Character
from rules.requests import listed
from rules.table import Table


class Wind(Struct, frozen=True, kw_only=True):
    """The level and dice that one roll uses.

    `sources` explain them in words. `owner` is the character whose own level is used, if any.
    """

    level: Level = 0
    sides: tuple[int, ...] = DiceSet.PLAIN.sides
    sources: tuple[str, ...] = ()
    owner: CharacterId | None = None
    hundred: Die | None = None  # Chaotic's draw
    wild_effect: bool = False
    wild_size: int | None = None


def draws(who: Character, sheet: Sheet) -> list[Wind]:
    """Return the equally likely winds that a character's own luck can give for a roll."""
    if sheet.nature is Nature.CHAOTIC:
        return [_chaos(face) for face in range(1, 101)]
    own = Wind(level=sheet.level, sides=sheet.sides, owner=who.id)
    if sheet.nature is not Nature.WILD:
        return [own]
    return [
        structs.replace(own, sides=(size,) * 3, wild_size=size, sources=(f"Wild: 3d{size}",))
        for size in SIZES
        if size != sheet.last_size
    ]


def draw(who: Character, sheet: Sheet, dice: Dice) -> Wind:
    possible = draws(who, sheet)
    if not possible[1:]:
        return possible[0]
    sizes = ", ".join(f"{n} for d{each.wild_size}" for n, each in enumerate(possible, start=1))
    why = "Chaotic luck"
    if sheet.nature is Nature.WILD:
        why = f"Wild luck's dice ({sizes}; a d6 will do, thrown again on a 6)"
    return possible[handful(dice, [len(possible)], why)[0] - 1]


def _chaos(face: int) -> Wind:
    luck, die = luck_on(face), Die(face, sides=100)
    if luck.nature:
        source = f"Chaotic, {face} on the d100: a wild effect"
        return Wind(hundred=die, wild_effect=True, sources=(source,))
    source = f"Chaotic, {face} on the d100: {luck.label}"
    return Wind(level=luck.level, sides=luck.dice.sides, hundred=die, sources=(source,))


class Surroundings(Struct, frozen=True):
    """The link and the auras that affect one character's rolls."""

    link: Wind | None
    aura: int  # above 0 for a good one, below for a bad
    bearers: tuple[str, ...]

    @classmethod
    def of(cls, table: Table, who: Character) -> "Surroundings":
        sheet = sheet_of(table, who)
        if sheet.nature in SEALED:
            return cls(None, 0, ())
        link = _own_link(table, sheet) or _anothers_swap(table, who)
        if link is None and sheet.unlinked:
            link = Wind(sources=("no link yet, so neutral",))
        if link is None and (why := suspension(table, sheet)):
            link = Wind(sources=(f"{why}, so neutral",))
        auras = [] if who.absent else _auras(table, who)
        net = sum(aura for _, aura in auras)
        names = tuple(bearer.name for bearer, aura in auras if aura * net >= 0)
        return cls(link, net, names)

    def bend(self, wind: Wind) -> Wind:
        """Return the wind after replacing it with the link's, if any, and applying auras."""
        wind = self.link or wind
        if self.bearers and not self.aura:
            source = f"the auras of {listed(self.bearers)} cancel"
            return structs.replace(wind, sources=(*wind.sources, source))
        level = max(wind.level, AURA) if self.aura > 0 else min(wind.level, -AURA)
        if not self.aura or level == wind.level:
            return wind
        source = f"the aura of {listed(self.bearers)}: {signed(level)}"
        return structs.replace(wind, level=level, owner=None, sources=(*wind.sources, source))


def _own_link(table: Table, sheet: Sheet) -> Wind | None:
    if sheet.nature not in LINKED or suspension(table, sheet):
        return None
    if other := linked_character(table, sheet):
        theirs, name = _luck_of(other, sheet_of(table, other)), other.name
    elif sheet.thing_level is not None:
        theirs, name = Wind(level=sheet.thing_level, sides=sheet.sides), sheet.about or "a thing"
    else:
        return None
    if sheet.nature is Nature.CONNECTED:
        return structs.replace(theirs, sources=(f"connected to {name}",))
    if sheet.debt is Debt.SWAP:
        return structs.replace(theirs, sources=(f"swapped with {name}",))
    source = f"the opposite of {name}"
    return structs.replace(theirs, level=-theirs.level, sides=sheet.sides, sources=(source,))


def _anothers_swap(table: Table, who: Character) -> Wind | None:
    """Return the luck of a debtor who swaps with this character. The first one created wins."""
    for debtor, sheet in sheets_at(table):
        swaps = (sheet.nature, sheet.debt, sheet.link) == (Nature.INDEBTED, Debt.SWAP, who.id)
        if swaps and not (departure(table, debtor) or suspension(table, sheet)):
            source = f"swapped with {debtor.name}"
            return structs.replace(_luck_of(debtor, sheet), sources=(source,))
    return None


def _luck_of(who: Character, sheet: Sheet) -> Wind:
    """Return a character's own luck. Links are not followed, so a loop of links is harmless."""
    return Wind(level=sheet.level, sides=sheet.sides, owner=who.id)


def aura_of(sheet: Sheet) -> int:
    good = sheet.nature is Nature.SERENDIPITOUS and sheet.level > 0
    bad = sheet.nature is Nature.CALAMITOUS and sheet.level < 0
    return good - bad


def _auras(table: Table, who: Character) -> list[tuple[Character, int]]:
    return [
        (other, aura_of(sheet))
        for other, sheet in sheets_at(table)
        if aura_of(sheet) and other.id != who.id and not (other.absent or departure(table, other))
    ]


def possible_winds(table: Table, who: Character) -> list[Wind]:
    surroundings = Surroundings.of(table, who)
    winds = [surroundings.link] if surroundings.link else draws(who, sheet_of(table, who))
    return [surroundings.bend(each) for each in winds]


def outlook(winds: list[Wind]) -> tuple[str, tuple[str, ...]]:
    """Return a label for these winds' dice, and their sources except a draw not yet made."""
    sets = {wind.sides for wind in winds}
    dice = named(sets.pop()) if len(sets) == 1 else "3 dice"
    drawn = 1 if winds[1:] else 0  # a draw is its wind's first source
    return dice, tuple(dict.fromkeys(source for wind in winds for source in wind.sources[drawn:]))
