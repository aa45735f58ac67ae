"""Merging two edits of one text."""

import pytest

from campaigns.merging import merged

BASE = "fog\nfootprints\nticket"


@pytest.mark.parametrize(
    ("mine", "theirs", "both"),
    [
        ("thick fog\nfootprints\nticket", f"{BASE}\nkey", "thick fog\nfootprints\nticket\nkey"),
        ("fog\nfootprints\nwet ticket", f"{BASE}\nkey", "fog\nfootprints\nwet ticket\nkey"),
        ("footprints\nticket", "fog\nfootprints\nstub", "footprints\nstub"),
        ("mist\nfootprints\nstub", "mist\nfootprints\nticket", "mist\nfootprints\nstub"),
        ("mist\nfootprints\nticket", "haze\nfootprints\nticket", None),
        (f"{BASE}\nkey", f"{BASE}\nlock", None),
        ("fog\nticket", "fog\nwet footprints\nticket", None),
    ],
)
def test_edits_to_different_lines_both_survive_and_any_others_clash(mine, theirs, both):
    assert merged(BASE, mine, theirs) == merged(BASE, theirs, mine) == both
