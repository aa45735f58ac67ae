"""Reading a campaign's rows for an archive."""

from collections.abc import Iterator
from typing import Any

from django.db.models import QuerySet

LONG_ROWS_AT_ONCE = 20


def numbered(rows: QuerySet[Any]) -> dict[int, int]:
    """Return each row's number in an archive, by its id."""
    ids = rows.order_by("pk").values_list("pk", flat=True)
    return {pk: number for number, pk in enumerate(ids, start=1)}


def in_batches(rows: QuerySet[Any], order: str = "pk") -> Iterator[Any]:
    """Yield rows in batches. Unlike `iterator`, it keeps no server-side cursor open."""
    rows = rows.order_by(order)
    batch = list(rows[:LONG_ROWS_AT_ONCE])
    while batch:
        yield from batch
        batch = list(rows.filter(**{f"{order}__gt": getattr(batch[-1], order)})[:LONG_ROWS_AT_ONCE])
