"""What the measuring process asks of the one that fills the database, and what it gets back."""

from msgspec import Struct

ROLLS_A_SCENE = 25


class Order(Struct, frozen=True):
    """What to stage: `copies` campaigns of at least `rolls` rolls, mainly in the first game.

    A `large` one is ten times the usual size. `complications` are left waiting for the GM.
    With a number of `pages`, the notebook has that many linked pages in place of the usual few.
    """

    name: str
    games: tuple[str, ...] = ("lucky6",)
    players: int = 5
    rolls: int = 60
    copies: int = 1
    large: bool = False
    complications: int = 0
    pages: int | None = None


Form = list[tuple[str, str]]


class Action(Struct):
    """A move's address and fields. The GM sends it, unless it is a roll."""

    path: str
    fields: Form
    is_roll: bool = False


class Place(Struct):
    """A seat's link, its page, and the actions for its character, by the names in `cast.MIX`."""

    link: str
    page: str
    actions: dict[str, Action] = {}


class Staged(Struct):
    """The GM comes first. `queries` are those of each page, for a seat without an account.

    `autosave_regions` counts those that one save of a private note has rendered again.
    `pages` has the ids of the notebook's first few pages, by title.
    """

    places: list[Place]
    scene: int
    queries: dict[str, int] = {}
    autosave_regions: int = 0
    pages: dict[str, int] = {}
