"""How much harm an attack or a failed defence does."""

from enum import StrEnum, auto

from msgspec import Struct

from rules.ids import CharacterId


class Level(StrEnum):
    """The harm that a blow does: none, a severity, or putting its victim out."""

    NONE = auto()
    LIGHT = auto()
    MEDIUM = auto()
    HEAVY = auto()
    OUT = auto()


class Weapon(StrEnum):
    UNARMED = auto()
    HAND = auto()
    DEADLY = auto()

    @property
    def label(self) -> str:
        return WEAPONS[self][0]


WEAPONS = {
    Weapon.UNARMED: ("unarmed", Level.LIGHT),
    Weapon.HAND: ("knife or club", Level.MEDIUM),
    Weapon.DEADLY: ("gun, chainsaw or car", Level.HEAVY),
}
SEVERITIES = [Level.LIGHT, Level.MEDIUM, Level.HEAVY]

# By result, the steps up or down from the weapon's severity. Any other result harms nobody.
ATTACK = {4: -1, 5: 0, 6: +1}
DEFENCE = {1: +1, 2: 0, 3: -1}


class Clash(Struct, frozen=True, kw_only=True):
    """The details of an attack or a defence. `name` is the opponent's name at the time."""

    defends: bool
    weapon: Weapon
    other: CharacterId | None = None
    name: str = ""

    @property
    def title(self) -> str:
        against = f" against {self.name}" if self.name else ""
        what = f"a defence{against}" if self.defends else f"an attack on {self.name}"
        return f"{what} ({self.weapon.label})"

    def harm(self, result: int) -> Level:
        steps = (DEFENCE if self.defends else ATTACK).get(result)
        if steps is None:
            return Level.NONE
        _, base = WEAPONS[self.weapon]
        return SEVERITIES[max(0, min(len(SEVERITIES) - 1, SEVERITIES.index(base) + steps))]
