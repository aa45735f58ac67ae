"""Saving only the columns of a row that have changed.

SQLite rewrites every index on a column that is set, changed or not.
"""

import msgspec
from django.db.models import JSONField, Model


def columns_of(row: Model) -> dict[str, object]:
    """Return a row's values. JSON is encoded, so that a later change in place still shows."""
    return {
        field.attname: msgspec.json.encode(value) if isinstance(field, JSONField) else value
        for field in row._meta.concrete_fields
        for value in [getattr(row, field.attname)]
    }


def save_changes(row: Model, before: dict[str, object]) -> None:
    """Save the columns that differ from an earlier result of `columns_of`."""
    row.save(update_fields=[name for name, now in columns_of(row).items() if now != before[name]])
