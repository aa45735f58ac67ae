"""JSON as any editor may have saved it, and saying where it is wrong."""

import codecs
import json
import re
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from typing import Any, TypeVar

import msgspec
from django.db import DataError, IntegrityError
from msgspec import Struct

from rules.game import Game
from rules.parts import Part
from rules.refusal import Reason, Refusal
from rules.registry import GAMES
from table.files.wording import no_field, plainly

P = TypeVar("P", bound=Part)
S = TypeVar("S", bound=Struct)

MOST_NESTING = 32

_STRING = re.compile(rb'"[^"\\]*+(?:\\.[^"\\]*+)*+"?', re.DOTALL)
_NOT_BRACKETS = bytes(set(range(256)) - set(b"[]{}"))
_NUL = re.compile(rb"(?<!\\)(?:\\\\)*+\\u0000")
_AT_BYTE = re.compile(r"(?:JSON is malformed: )?(?P<what>.*?)(?: \(byte (?P<at>\d+)\))?", re.DOTALL)


class Wrong(Refusal):
    """Something in a file. Each `within` that it passes adds to its place."""

    def __init__(self, what: str, *place: str) -> None:
        self.what, self.place = what, place
        where = f"In {', '.join(place)}: " if place else ""
        super().__init__(Reason.INVALID, f"{where}{what.rstrip('.')}.")


@contextmanager
def within(place: str) -> Iterator[None]:
    try:
        yield
    except Wrong as wrong:
        raise Wrong(wrong.what, place, *wrong.place) from wrong
    except msgspec.ValidationError as error:
        what, _, path = str(error).partition(" - at ")
        inner = path.replace("`", "").replace("$", "").lstrip(".")
        raise Wrong(plainly(what), place, *filter(None, [inner])) from error
    except Refusal as refusal:
        raise Wrong(str(refusal), place) from refusal
    except (DataError, IntegrityError, OverflowError) as error:
        raise Wrong("something is there twice, or has a value that it can't have", place) from error


@contextmanager
def trying() -> Iterator[None]:
    """Around rules that work something out from a file, whose fields may contradict each other."""
    try:
        yield
    except msgspec.ValidationError:
        raise
    except (
        ArithmeticError,
        AssertionError,
        LookupError,
        StopIteration,
        TypeError,
        ValueError,
    ) as error:
        raise Wrong("its values don't fit together under the rules") from error


def json_in(content: bytes) -> Any:
    text = _as_utf8(content)
    if not text.strip():
        raise Wrong("it is empty")
    brackets = _STRING.sub(b"", text).translate(bytes.maketrans(b"{}", b"[]"), _NOT_BRACKETS)
    for _ in range(MOST_NESTING):
        inner, brackets = brackets, brackets.replace(b"[]", b"")
    # What is left is too deep, or unbalanced, which the parser can point at.
    if b"[]" in brackets or b"[" * (MOST_NESTING + 1) in inner:
        raise Wrong(f"it is nested more than {MOST_NESTING} deep")
    if b"\\u0000" in text and (nul := _NUL.search(text)):
        raise Wrong("a text has a null character", _line_of(text, nul.start()))
    try:
        return msgspec.json.decode(text)
    except msgspec.DecodeError as error:
        found = _AT_BYTE.fullmatch(str(error))
        assert found
        what = "it is cut short" if "truncated" in found["what"] else f"bad JSON ({found['what']})"
        raise Wrong(what, _line_of(text, int(found["at"] or len(text)))) from error


def _as_utf8(content: bytes) -> bytes:
    encoding = json.detect_encoding(content)
    try:
        text = content.decode(encoding)
    except UnicodeDecodeError as error:
        line = _line_of(content, error.start)
        raise Wrong("that is not UTF-8 or UTF-16 text. Save it as UTF-8", line) from error
    return text.encode().removeprefix(codecs.BOM_UTF8)


def _line_of(text: bytes, at: int) -> str:
    before = text[:at].splitlines() or [b""]
    return f"line {len(before)}, column {len(before[-1].decode(errors='ignore')) + 1}"


def demand_format(node: Any, name: str, version: int, what: str) -> None:
    """`what` is the kind of file that was wanted, in a user's words."""
    if not isinstance(node, dict) or node.get("format") != name:
        raise Wrong(f"this is not {what} from Tough Luck")
    if type(node.get("version")) is not int or node["version"] < 1:
        raise Wrong("it must be a whole number from 1", "version")
    if node["version"] > version:
        raise Wrong("a newer Tough Luck made this. Upgrade this server first")


def demand_era(moment: datetime) -> None:
    """Near the calendar's ends, a time can't be shown in every zone."""
    if not 1900 <= moment.year < 3000:
        raise Wrong(f"nobody played in the year {moment.year}")


def game_called(key: object) -> Game:
    if not isinstance(key, str) or key not in GAMES:
        raise Wrong(f"this server has no game called “{str(key)[:40]}”")
    return GAMES[key]


def current(game: Game, kind: type[Part], node: Any) -> dict[str, Any]:
    """A stored part, brought up to today's version."""
    if not isinstance(node, dict) or type(node.get("version")) is not int:
        raise Wrong("it needs a version, as a whole number")
    try:
        return game.current(kind, node)
    except ValueError as error:
        raise Wrong(f"{error} A newer Tough Luck may have made it") from error


def demand_all_read(node: Any, read: Any, path: str = "") -> None:
    """A misspelt field would be passed over, and what it held be lost, or a secret be told."""
    if isinstance(node, dict) and isinstance(read, Struct):
        for name, inner in node.items():
            if name not in read.__struct_fields__:
                if name not in ("id", "version", read.__struct_config__.tag_field):
                    raise Wrong(no_field(name), *filter(None, [path]))
            elif inner and isinstance(inner, dict | list):
                demand_all_read(inner, getattr(read, name), f"{path}.{name}".lstrip("."))
    elif isinstance(node, list) and isinstance(read, list | tuple):
        for index, (inner, kept) in enumerate(zip(node, read, strict=True)):
            if isinstance(kept, Struct):
                demand_all_read(inner, kept, f"{path}[{index}]")


def read_all(kind: type[S], node: Any) -> S:
    read = msgspec.convert(node, kind)
    demand_all_read(node, read)
    return read


def read_part(kind: type[P], node: dict[str, Any]) -> P:
    with trying():
        part = read_all(kind, node)
        if flaw := part.flaw():
            raise Wrong(flaw)
    return part


def written(value: object, *, indent: int = 2) -> bytes:
    """The same bytes whichever database has kept, and reordered, its dictionaries."""
    text = msgspec.json.encode(value, order="deterministic")
    return msgspec.json.format(text, indent=indent) + b"\n"
