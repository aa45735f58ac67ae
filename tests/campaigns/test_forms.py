"""What a one-line field makes of pasted text."""

import pytest
from django.core.exceptions import ValidationError

from campaigns.forms import LineField


@pytest.mark.parametrize(
    ("typed", "kept"),
    [("  two\r\nlines ", "two lines"), ("\u202eAda", "Ada"), ("می\u200cروم", "می\u200cروم")],
)
def test_a_line_loses_breaks_and_direction_overrides_but_not_joiners(typed, kept):
    assert LineField().clean(typed) == kept


def test_a_line_is_composed_before_its_length_is_counted():
    assert LineField(max_length=3).clean("Zoe\u0308") == "Zo\xeb"


def test_a_line_of_invisible_characters_counts_as_empty():
    with pytest.raises(ValidationError, match="required"):
        LineField().clean("\u200b \u2060")
