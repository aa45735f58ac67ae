"""Who is at the table, and who may see a thing."""

from enum import StrEnum, auto

from msgspec import Struct

from rules.ids import SeatId


class Actor(Struct, frozen=True):
    """The seat that makes a move or views the table."""

    seat: int
    gm: bool = False


# No seat has this number, so this actor sees only what every player sees.
ANY_PLAYER = Actor(seat=0)


class Circle(StrEnum):
    EVERYONE = auto()
    GM = auto()
    NOBODY = auto()


class Audience(Struct, frozen=True):
    """Who may see something: a `circle` of people, plus at most one more seat, the `confidant`."""

    circle: Circle = Circle.EVERYONE
    confidant: SeatId | None = None

    def includes(self, actor: Actor) -> bool:
        return (
            self.circle is Circle.EVERYONE
            or (self.circle is Circle.GM and actor.gm)
            or self.confidant == actor.seat
        )

    def __and__(self, other: "Audience") -> "Audience":
        """Return the audience of those who are in both. A confidant is not assumed to be a GM."""
        if self.circle is Circle.EVERYONE or other.circle is Circle.EVERYONE:
            return other if self.circle is Circle.EVERYONE else self
        circle = Circle.GM if self.circle is other.circle is Circle.GM else Circle.NOBODY
        return Audience(circle, self.confidant if self.confidant == other.confidant else None)


EVERYONE = Audience()
ONLY_GM = Audience(Circle.GM)


class Visibility(StrEnum):
    """Who may see a roll, as chosen before the throw."""

    EVERYONE = auto()
    GM = auto()
    BLIND = auto()
    SELF = auto()

    @property
    def label(self) -> str:
        return _LABELS[self]


_LABELS = {
    Visibility.EVERYONE: "Everyone",
    Visibility.GM: "GM only",
    Visibility.BLIND: "Blind",
    Visibility.SELF: "Practice",
}
