"""What the measuring process asks of the one that fills the database, and what it gets back."""

from msgspec import Struct

ROLLS_A_SCENE = 25


class Order(Struct, frozen=True):
    """`copies` campaigns, each with at least this many `rolls`. The first game is the main one."""

    name: str
    games: tuple[str, ...] = ("lucky6",)
    players: int = 5
    rolls: int = 60
    copies: int = 1


class Place(Struct):
    """A seat's link, its page, and the form of its character's usual roll."""

    link: str
    page: str
    roll: str = ""
    fields: list[tuple[str, str]] = []


class Staged(Struct):
    """The GM comes first. `queries` are those of each page, for a seat without an account."""

    places: list[Place]
    scene: int
    queries: dict[str, int] = {}
