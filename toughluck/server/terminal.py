"""Prints a QR code that can be scanned under any terminal colour scheme."""

import io
import sys

import segno

# From the 256-colour palette, since themes redefine the first 16.
WHITE_ON_BLACK = "\x1b[38;5;231m\x1b[48;5;16m"
WHITE_MODULE, BLACK_MODULE = "\x1b[48;5;231m  ", "\x1b[48;5;16m  "
RESET = "\x1b[0m"


def print_qr_code(text: str) -> None:
    if sys.platform == "win32":
        import colorama

        colorama.just_fix_windows_console()  # its older console shows colour codes as text
    code = segno.make_qr(text)
    if "utf" in sys.stdout.encoding.lower():
        blocks = io.StringIO()
        code.terminal(blocks, compact=True)  # which draws the light modules in the text's colour
        lines = [WHITE_ON_BLACK + line for line in blocks.getvalue().splitlines()]
    else:
        rows = code.matrix_iter()
        lines = ["".join(BLACK_MODULE if dark else WHITE_MODULE for dark in row) for row in rows]
    for line in lines:
        print(line + RESET)
