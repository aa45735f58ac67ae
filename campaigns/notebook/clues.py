"""How near the party is to each conclusion. Only a GM may be shown any of this."""

from collections import defaultdict
from collections.abc import Collection
from typing import NamedTuple

from campaigns.notebook import kinds
from campaigns.notebook.models import Link, Page, Relation, Showing

ENOUGH_CLUES = 3


class PageRef(NamedTuple):
    id: int
    title: str


class ClueState(NamedTuple):
    """A clue is found once any player can read it. It `lies_in` the pages that link to it."""

    id: int
    title: str
    found: bool
    lies_in: tuple[PageRef, ...]


class Progress(NamedTuple):
    id: int
    title: str
    clues: tuple[ClueState, ...]

    @property
    def found(self) -> int:
        return sum(clue.found for clue in self.clues)

    @property
    def too_few(self) -> bool:
        return len(self.clues) < ENOUGH_CLUES


def progress_of(conclusions: Collection[Page]) -> list[Progress]:
    """Return the state of each conclusion's clues, in three queries."""
    relations = Relation.objects.filter(
        target__in=conclusions,
        role=Relation.Role.POINTS_TO,
        source__kind=kinds.CLUE.key,
        source__binned=None,
    )
    rows = list(
        relations.order_by("source__title").values_list("target", "source", "source__title")
    )
    clues = {clue for _, clue, _ in rows}
    found = set(Showing.objects.standing().filter(page__in=clues).values_list("page", flat=True))
    places = (kinds.SCENE.key, kinds.PERSON.key, kinds.PLACE.key)
    links = Link.objects.filter(target__in=clues, source__kind__in=places, source__binned=None)
    lies_in: dict[int, list[PageRef]] = defaultdict(list)
    ordered = links.order_by("source__title").distinct()
    for clue, page, title in ordered.values_list("target", "source", "source__title"):
        lies_in[clue].append(PageRef(page, title))
    states: dict[int, list[ClueState]] = defaultdict(list)
    for conclusion, clue, title in rows:
        states[conclusion].append(ClueState(clue, title, clue in found, tuple(lies_in[clue])))
    return [Progress(each.pk, each.title, tuple(states[each.pk])) for each in conclusions]
