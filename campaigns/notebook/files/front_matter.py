"""A note's properties: YAML front matter, or Logseq's `name:: value` lines."""

import re
from typing import Any, NamedTuple

import yaml

LONGEST = 200_000
PROPERTY = re.compile(r"([^\W\d][\w -]{0,60}):: ?(.*)")
_YAML = re.compile(r"---[ \t]*\n(.*?)^(?:---|\.\.\.)[ \t]*$", re.DOTALL | re.MULTILINE)


class Parsed(NamedTuple):
    """A note's properties and its body.

    `unread` is front matter that could not be read, and `problem` says why.
    """

    properties: dict[str, Any]
    body: str
    unread: str = ""
    problem: str = ""


class _Loader(yaml.BaseLoader):
    """A loader that refuses aliases, with which a short text can stand for a huge value."""

    def compose_node(self, parent: Any, index: Any) -> Any:
        if self.check_event(yaml.AliasEvent):
            raise yaml.YAMLError
        return super().compose_node(parent, index)


def parse(text: str) -> Parsed:
    text = text.lstrip() if text.lstrip().startswith("---") else text
    if found := _YAML.match(text):
        return _from_yaml(found[1], text[found.end() :])
    if re.match(r"---[ \t]*\n[\w -]+:", text):
        return Parsed({}, "", text, "has no closing ---")
    lines, properties = text.split("\n"), dict[str, Any]()
    for line in lines:
        if not (found := PROPERTY.fullmatch(line)) or found[1] in properties:
            break
        properties[found[1]] = found[2]
    return Parsed(properties, "\n".join(lines[len(properties) :]))


def _from_yaml(raw: str, body: str) -> Parsed:
    if len(raw) > LONGEST:
        return Parsed({}, body, raw, "is too long")
    try:
        properties = yaml.load(raw, _Loader)
    except (yaml.YAMLError, RecursionError, ValueError, OverflowError) as error:
        mark = getattr(error, "problem_mark", None)
        where = f" near line {mark.line + 2}" if mark else ""
        return Parsed({}, body, raw, f"is not plain, valid YAML{where}")
    if not raw.strip():
        return Parsed({}, body)
    if not isinstance(properties, dict):
        return Parsed({}, body, raw, "is not a list of properties")
    if re.search("[\0\ud800-\udfff]", as_text(properties)):  # written as escapes
        return Parsed({}, body, raw, "has a character that can't be stored")
    return Parsed(properties, body)


def as_text(value: Any) -> str:
    """Return a property's value as Markdown."""
    match value:
        case [[str(name)]]:  # an unquoted link
            return f"[[{name}]]"
        case list():
            return ", ".join(filter(None, map(as_text, value)))
        case dict():
            return "; ".join(f"{name}: {as_text(each)}" for name, each in value.items())
    return str(value).strip()


def as_names(value: Any) -> list[str]:
    """Return the names in a list, or in a text with commas between them."""
    items = map(as_text, value) if isinstance(value, list) else as_text(value).split(",")
    return [name for item in items if (name := " ".join(item.strip(" #[]").split()))]
