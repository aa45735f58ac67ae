"""Reading and numbering a campaign's rows for an archive."""

from collections.abc import Iterator, Mapping
from typing import Any

from django.db.models import QuerySet
from msgspec import structs

from campaigns.notebook.index import links
from rules.turn import Line

LONG_ROWS_AT_ONCE = 20


def numbered(rows: QuerySet[Any]) -> dict[int, int]:
    """Return each row's number in an archive, by its id."""
    ids = rows.order_by("pk").values_list("pk", flat=True)
    return {pk: number for number, pk in enumerate(ids, start=1)}


def with_page(line: Line, pages: Mapping[str, int]) -> Line:
    """Return a line with a page in place of its link to a handout. `pages` are by `legacy_key`."""
    key = links.page_reference(line)
    return structs.replace(line, link="", page=pages.get(key, 0)) if isinstance(key, str) else line


def in_batches(rows: QuerySet[Any], order: str = "pk") -> Iterator[Any]:
    """Yield rows in batches. Unlike `iterator`, it keeps no server-side cursor open."""
    rows = rows.order_by(order)
    batch = list(rows[:LONG_ROWS_AT_ONCE])
    while batch:
        yield from batch
        batch = list(rows.filter(**{f"{order}__gt": getattr(batch[-1], order)})[:LONG_ROWS_AT_ONCE])
