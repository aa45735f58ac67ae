"""The Markdown file that we write for a page, and read back unchanged."""

import re
from typing import Annotated, Any

import msgspec
import yaml
from msgspec import Meta, Struct

from campaigns.notebook.files.drafts import Draft, Tie
from campaigns.notebook.files.sources import bad_file
from campaigns.notebook.kinds import KINDS
from rules.parts import LONGEST_NAME

MARK, VERSION = "toughluck", 1
POINTS_TO, PRESENT = "points-to", "present"
_HEADINGS = {"learned": "Learned in play", "secret": "GM only"}
# Such a line in a text is written with one more backslash before it.
_HEADING = r" {0,3}#{1,6}[^\S\n]++(Learned in play|GM[^\S\n]only)[^\S\n]*+$"
_FLAGS = re.MULTILINE | re.IGNORECASE


class _Present(Struct, omit_defaults=True):
    person: str
    count: Annotated[int, Meta(ge=1, le=1000)] = 1


class _FrontMatter(Struct, omit_defaults=True):
    title: str = ""
    type: str = ""
    aliases: list[str] = []
    picture: str = ""
    group: Annotated[str, Meta(max_length=LONGEST_NAME)] = ""
    order: Annotated[int, Meta(ge=0, le=10**8)] = 0
    points_to: list[str] = []
    present: list[_Present] = []
    communal: bool = False
    readers_copy: bool = False
    author: str = ""
    comments: list[str] = []


def written(draft: Draft) -> str:
    front = _FrontMatter(
        title=draft.title,
        type=draft.kind,
        aliases=draft.other_names,
        picture=draft.picture and f"[[{draft.picture}.webp]]",
        group=draft.group,
        order=draft.position,
        points_to=[f"[[{tie.name}]]" for tie in draft.ties if tie.role == POINTS_TO],
        present=[_Present(f"[[{t.name}]]", t.count) for t in draft.ties if t.role == PRESENT],
        communal=draft.communal,
        readers_copy=draft.readers_copy,
        author=draft.author,
        comments=draft.comments,
    )
    details = {name: value for name, value in draft.details.items() if value}
    properties = {MARK: VERSION} | msgspec.to_builtins(front) | details
    head = yaml.safe_dump(properties, allow_unicode=True, sort_keys=False, width=10_000)
    blocks = [_escaped(draft.text)]
    for field, heading in _HEADINGS.items():
        if text := getattr(draft, field):
            blocks += [f"## {heading}", _escaped(text)]
    return f"---\n{head}---\n" + "\n\n".join(filter(None, blocks)) + "\n"


def _escaped(text: str) -> str:
    return re.sub(rf"^(?=\\*+{_HEADING})", r"\\", text, flags=_FLAGS)


def read(path: str, properties: dict[str, Any], body: str) -> tuple[Draft, dict[str, Any]]:
    """Return the draft, and any properties that are not ours."""
    if properties[MARK] != str(VERSION):
        raise bad_file(path, "a newer version of Tough Luck wrote this. Update this one first")
    given = {name: value for name, value in properties.items() if value}
    try:
        front = msgspec.convert(given, _FrontMatter, strict=False)
        if (kind := KINDS.get(front.type or "note")) is None:
            raise bad_file(path, f"its type must be one of {', '.join(KINDS)}")
        details = msgspec.convert(given, kind.details, strict=False)
    except msgspec.ValidationError as error:
        raise bad_file(path, f"a property is wrong. {error}".replace("$.", "")) from error
    draft = Draft(
        path=path,
        own=True,
        title=front.title,
        kind=kind.key,
        other_names=front.aliases,
        picture=front.picture.strip("![]"),
        details=msgspec.json.decode(msgspec.json.encode(details)),
        group=front.group,
        position=front.order,
        communal=front.communal,
        readers_copy=front.readers_copy,
        author=front.author,
        comments=front.comments,
        ties=[Tie(POINTS_TO, name.strip("[]")) for name in front.points_to]
        + [Tie(PRESENT, each.person.strip("[]"), each.count) for each in front.present],
    )
    field = "text"
    for at, piece in enumerate(re.split(f"^{_HEADING}", body, flags=_FLAGS)):
        if at % 2:  # nothing after the GM's heading is for readers
            learned = field != "secret" and piece.lower() == _HEADINGS["learned"].lower()
            field = "learned" if learned else "secret"
        else:
            text = re.sub(rf"^\\(?=\\*+{_HEADING})", "", piece, flags=_FLAGS).strip("\n")
            setattr(draft, field, "\n\n".join(filter(None, (getattr(draft, field), text))))
    known = {MARK, *front.__struct_fields__, *details.__struct_fields__}
    return draft, {name: value for name, value in given.items() if name not in known}
