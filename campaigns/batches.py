"""Splitting a long write into short transactions, so that other campaigns can write between."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connection, transaction
from django.db.models import Model, QuerySet

DELETED_AT_ONCE = 200


class Batches:
    """Leaves SQLite's write lock free after each transaction for as long as it was held.

    SQLite has no queue of writers. One that finds the lock taken sleeps for about as long as it has
    waited so far, so it wakes within such a gap. Without one, it could lose the race every time.
    """

    def __init__(self) -> None:
        self._free_until = 0.0

    @contextmanager
    def transaction(self) -> Iterator[None]:
        if connection.vendor == "sqlite" and not connection.in_atomic_block:
            time.sleep(max(0.0, self._free_until - time.monotonic()))
        with transaction.atomic():
            started = time.monotonic()
            yield
        self._free_until = 2 * time.monotonic() - started

    def delete(self, rows: QuerySet[Model], at_once: int = DELETED_AT_ONCE) -> None:
        while batch := list(rows.values_list("pk", flat=True)[:at_once]):
            with self.transaction():
                rows.model._default_manager.filter(pk__in=batch).only("pk").delete()
