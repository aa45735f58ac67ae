"""Finding random tables in Markdown."""

import pytest

from campaigns.text.random_tables import tables_in


def table(header, *labels):
    rows = "".join(f"| {label} | x |\n" for label in labels)
    found = tables_in(f"| {header} | Result |\n|-|-|\n{rows}", numbered_lists=False)
    return found[0] if found else None


def ranges(found):
    return [(row.low, row.high) for row in found.rows]


@pytest.mark.parametrize(
    ("header", "labels", "die", "expected"),
    [
        (
            "d100",
            ["01-40", "41\u201375", "76 - 99", "00"],
            "d100",
            [1, 40, 41, 75, 76, 99, 100, 100],
        ),
        ("dice: 1d6", ["1-3", "4-5", "6"], "d6", [1, 3, 4, 5, 6, 6]),
        ("**2D6**", ["2", "3-9", "10+"], "2d6", [2, 2, 3, 9, 10, 12]),
        ("d66", ["11-26", "31-56", "61-66"], "d66", [11, 26, 31, 56, 61, 66]),
        ("d%", ["00-49", "50-99"], "d100", [100, 100, 1, 49, 50, 99]),
        ("Roll (d10)", ["9 or less", "0"], "d10", [1, 9, 10, 10]),
        ("d4+1", ["2, 4", "3, 5"], "d4+1", [2, 2, 4, 4, 3, 3, 5, 5]),
    ],
)
def test_a_complete_table_has_no_warnings(header, labels, die, expected):
    found = table(header, *labels)
    assert (found.die, found.warnings) == (die, ())
    assert [end for each in ranges(found) for end in each] == expected


def test_a_guessed_die_and_a_gap_are_pointed_out():
    found = table("Roll", "1, 2", "3", "5-00")
    assert ranges(found) == [(1, 2), (3, 3), (5, 100)]
    assert found.warnings == (
        "The first column names no die, so d100 was guessed.",
        "Nothing for 4.",
    )
    assert found.rows_for(4) == []


def test_overlaps_and_rows_that_cannot_come_up_are_pointed_out():
    found = table("d6", "1-4", "3-6", "7", "6-2", "any")
    assert found.warnings == (
        "More than one row for 3\u20134.",
        "d6 can’t roll all of “7”.",
        "Not a number or a range: “6-2”, “any”.",
    )
    assert [row.position for row in found.rows_for(3)] == [0, 1]


@pytest.mark.parametrize("header", ["Item", "Year", "d0", "99d9999", ""])
def test_a_table_without_a_die_is_not_random(header):
    assert table(header, "1", "2") is None


def test_a_row_has_every_result_column_and_a_block_id_is_no_row():
    text = "## Weather\n| d2 | Sky | Sea |\n|-|-|-|\n| 1 | Fog | [[A|b]] |\n| 2 | Sun | |\n^weather"
    (found,) = tables_in(text, numbered_lists=False)
    assert [row.text for row in found.rows] == ["Fog · [[A|b]]", "Sun"]
    assert (found.heading, found.warnings) == ("Weather", ())


def test_a_numbered_list_is_a_table_only_when_asked_and_keeps_its_gaps():
    text = "1. Fog\n2. Rain\n   - heavy\n4. Hail"
    assert tables_in(text, numbered_lists=False) == []
    (found,) = tables_in(text, numbered_lists=True)
    assert (found.die, found.warnings) == ("d4", ("Nothing for 3.",))
    assert [row.text for row in found.rows] == ["Fog", "Rain\nheavy", "Hail"]
