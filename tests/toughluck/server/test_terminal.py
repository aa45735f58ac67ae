"""The QR code on the terminal, as a camera would see it."""

import io
import re
import sys

import pytest
import segno

from toughluck.server.terminal import print_qr_code

URL = "http://192.168.1.23:8000/"
IS_DARK = {"16": 1, "231": 0}
# Whether the upper and the lower half of each character is in the text's colour.
HALVES = {" ": (0, 0), "▀": (1, 0), "▄": (0, 1), "█": (1, 1)}


def dark_pixels(printed, *, dark_terminal):
    """Two rows for each line of text."""
    usual = {"38": int(not dark_terminal), "48": int(dark_terminal)}
    colours, rows = dict(usual), []
    for line in printed.splitlines():
        cells = []
        for layer, number, character in re.findall(r"\x1b\[(?:([34]8);5;(\d+)|0)m|(.)", line):
            if character:
                cells.append([colours["38" if inked else "48"] for inked in HALVES[character]])
            else:
                colours |= {layer: IS_DARK[number]} if layer else usual
        rows += zip(*cells, strict=True)
    assert colours == usual
    return rows


@pytest.mark.parametrize("dark_terminal", [True, False])
@pytest.mark.parametrize(("encoding", "scale"), [("utf-8", 1), ("ascii", 2)])
def test_the_code_is_dark_on_light_on_any_terminal(monkeypatch, dark_terminal, encoding, scale):
    with io.TextIOWrapper(io.BytesIO(), encoding) as terminal, monkeypatch.context() as patch:
        patch.setattr(sys, "stdout", terminal)
        print_qr_code(URL)
        terminal.seek(0)
        seen = dark_pixels(terminal.read(), dark_terminal=dark_terminal)
    expected = list(segno.make_qr(URL).matrix_iter(scale))
    assert seen[: len(expected)] == expected
