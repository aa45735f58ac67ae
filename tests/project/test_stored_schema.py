"""Stored names are formats: users' databases and files hold them, so they can't just change."""

from enum import StrEnum

import pytest
from msgspec import defstruct

from tests.support.stored_schema import FILE, current_schema, describe, recorded_schema


def test_no_stored_name_is_renamed_or_removed():
    lost = sorted(recorded_schema() - current_schema())
    assert not lost, (
        "Stored data may hold these. Put them back, or else give the type a new version with an "
        f"upgrade and delete their lines from {FILE.name}:\n" + "\n".join(lost)
    )


def test_every_stored_name_is_recorded():
    new = sorted(current_schema() - recorded_schema())
    assert not new, (
        "Record these with `.venv/bin/python -m tests.support.stored_schema`:\n" + "\n".join(new)
    )


def sheet(name="Wound", field="severity", values=("minor",), tag="wound", days=int, more=()):
    fields = [(field, StrEnum("Severity", values)), ("days", days), *more]
    wound = defstruct(name, fields, tag=tag)
    return describe("sheet", defstruct("Sheet", [("wounds", tuple[wound, ...] | None)]))


@pytest.mark.parametrize(
    "change", [{"field": "level"}, {"values": ["light"]}, {"tag": "injury"}, {"days": str}], ids=str
)
def test_changing_a_nested_field_value_tag_or_type_loses_a_line(change):
    assert sheet() - sheet(**change)


def test_additions_and_renaming_a_class_lose_no_line():
    assert sheet() == sheet(name="Injury")
    assert sheet() < sheet(values=["minor", "major"])
    assert sheet() < sheet(more=[("note", str, "")])
