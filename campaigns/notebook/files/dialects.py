"""Turning what other programs add to Markdown into Markdown that we show."""

import html
import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

Warn = Callable[[str], None]

# What can stand before a line's content: quote marks, indentation and list markers.
PREFIX = r"(?>(?:[^\S\n]|>|[-*+][^\S\n]|[0-9]{1,9}[.)][^\S\n]){0,80})"
# A fenced block runs to its closing fence, or else to the end.
FENCED = (
    rf"^(?P<prefix>{PREFIX})(?P<fence>`{{3,}}+(?![^\n]*`)|~{{3,}}+)(?P<info>[^\n]*)"
    r"(?P<code>.*?)(?:\n[ \t>]*+(?P=fence)[`~]*+[ \t]*$|\Z)"
)
CODE_SPAN = r"(?<![`\\])(?P<ticks>`{1,3}+)(?!`)(?P<span>[^\n]{1,500}?)(?<!`)(?P=ticks)(?!`)"
COMMENT = r"%%(?P<percent>.*?)(?:%%|\Z)|<!--(?P<html>.*?)(?:-->|\Z)"
FLAGS = re.MULTILINE | re.DOTALL
_CODE = re.compile(f"{FENCED}|{CODE_SPAN}", FLAGS)
_CODE_OR_COMMENT = re.compile(rf"{FENCED}|{CODE_SPAN}|(?P<comment>[ \t]?(?:{COMMENT}))", FLAGS)
_PLAIN_CODE = ("", "text", "txt", "plain", "plaintext", "md", "markdown")

_TAG = re.compile(r"<(?P<end>/?)(?P<name>[a-z]+[1-6]?)(?P<rest>[\s/][^<>]{0,2000})?>", re.I)
_PROGRAM = re.compile(r"<(script|style)\b.*?(?:</\1>|\Z)", re.DOTALL | re.IGNORECASE)
_TAGS = {
    **dict.fromkeys(("b", "strong"), ("**", "**")),
    **dict.fromkeys(("i", "em"), ("*", "*")),
    **dict.fromkeys(("span", "font", "u", "small", "big", "sup", "sub", "mark", "a"), ("", "")),
    **dict.fromkeys(("div", "p", "center", "details", "section", "blockquote"), ("", "\n")),
    **dict.fromkeys(("ul", "ol", "table", "thead", "tbody", "tr", "figure"), ("", "\n")),
    **dict.fromkeys(("td", "th", "figcaption"), ("", " ")),
    **{f"h{level}": (f"\n{'#' * level} ", "\n") for level in range(1, 7)},
    "li": ("- ", "\n"),
    "summary": ("\n**", "**\n"),
    "hr": ("\n***\n", ""),
}
_BLOCK_ID = re.compile(r"(?:^|[ \t])\^[A-Za-z0-9-]+[ \t]*$", re.MULTILINE)
_OUTLINER_STATE = re.compile(r"^[ \t]*+(?:collapsed:: \w+|id:: [0-9a-f-]{36})(?:\n|\Z)", re.M)


class CommentSpan(NamedTuple):
    """Where a comment lies in a text, with a space before it. An unclosed one runs to the end."""

    start: int
    stop: int
    closed: bool


def comments_in(text: str) -> list[CommentSpan]:
    return [
        CommentSpan(*found.span(), closed=found[0].lstrip()[2:].endswith(("%%", "-->")))
        for found in _CODE_OR_COMMENT.finditer(text)
        if found["comment"]
    ]


def outside_code(text: str, change: Callable[[str], str]) -> str:
    """Return a text with `change` applied to all but its code."""
    code: list[str] = []

    def hold(found: re.Match[str]) -> str:
        code.append(found[0])
        return f"\0{len(code) - 1}\0"

    changed = change(_CODE.sub(hold, text))
    return re.sub("\0([0-9]+)\0", lambda found: code[int(found[1])], changed)


def program_of(info: str) -> str:
    """Return the program that a fenced block is written for, or "" if it is plain text."""
    name = next(iter(info.lower().split()), "")
    return "" if name in _PLAIN_CODE else name


def converted(body: str, warn: Warn) -> str:
    def code(found: re.Match[str]) -> str:
        if found["span"]:
            link = re.fullmatch(r"dice: *(\[\[[^\[\]]+\]\])", found["span"])
            return link[1] if link else found[0]
        program = program_of(found["info"])
        if program.startswith("ad-") and not found["prefix"].strip(" \t>"):
            return "\n".join(_callout(program[3:], found["prefix"], found["code"]))
        if program:
            warn(f"a {program[:40]} block is kept as code, and is not run or drawn")
        return found[0]

    def prose(text: str) -> str:
        text = _PROGRAM.sub(lambda found: f"\n```{found[1]}\n{found[0]}\n```\n", text)
        text, tags = _TAG.subn(lambda found: _tag(found, warn), text)
        text = _OUTLINER_STATE.sub("", _BLOCK_ID.sub("", text))
        text = re.sub(r"(?m)^([ \t]*+- .*)(?:\n[ \t]*+-[ \t]*+$)+", r"\1", text)  # empty bullets
        return re.sub(r"\n{3,}", "\n\n", text) if tags else text

    return outside_code(_CODE.sub(code, body), prose)


def _callout(kind: str, prefix: str, code: str) -> Iterator[str]:
    """Yield the lines of a callout, for a block of the Admonition plugin."""
    lines = [line.removeprefix(prefix) for line in code.split("\n")[1:]]
    title = ""
    while lines and (option := re.match(r"(title|collapse|icon|color):(.*)", lines[0])):
        title = option[2].strip() if option[1] == "title" else title
        del lines[0]
    for line in (f"[!{kind}] {title}", *lines):
        yield f"{prefix}> {line}".rstrip()
    yield prefix.rstrip()


def _tag(found: re.Match[str], warn: Warn) -> str:
    name = found["name"].lower()
    address = re.search(r"""\b(?:src|href)=["']([^"'\n]+)""", found["rest"] or "")
    target = html.unescape(address[1]).replace(" ", "%20") if address else ""
    if name == "img":
        return f"![]({target})" if target else ""
    if name in ("iframe", "video", "audio", "source", "embed"):
        if not found["end"]:
            warn(f"an embedded {name} was removed{target and f' ({target[:100]})'}")
        return ""
    if name == "a" and "://" in target:
        return f"<{target}> "
    return _TAGS[name][bool(found["end"])] if name in _TAGS else found[0]
