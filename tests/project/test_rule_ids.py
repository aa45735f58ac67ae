"""A rule id in a test's name, such as the H10 of `test_h10_…`, can be looked up in docs/."""

import re
from pathlib import Path

import pytest

TESTS = Path(__file__).parents[1]
PAGES = {"C": "rulings.md", "L": "lucky6.md", "H": "horror.md", "W": "fortune.md", "K": "karma.md"}


def cited_ids(letter):
    sources = (path.read_text(encoding="utf-8") for path in TESTS.rglob("test_*.py"))
    names = (name for source in sources for name in re.findall(r"def (test_\w+)", source))
    words = {word for name in names for word in name.upper().split("_")}
    return {word for word in words if re.fullmatch(rf"{letter}\d+", word)}


@pytest.mark.parametrize(("letter", "page"), PAGES.items())
def test_a_games_page_carries_every_rule_id_that_a_test_name_cites(letter, page):
    text = (TESTS.parent / "docs" / page).read_text(encoding="utf-8")
    cited = cited_ids(letter)
    assert cited
    assert cited - set(re.findall(r"\w+", text)) == set()
