"""The few ways in which a part can change, each with its opposite.

Values in a change are plain JSON, so the journal stores any game's changes alike.
"""

from typing import Any

import msgspec
from msgspec import Struct

from rules.parts import Part
from rules.places import Place
from rules.refusal import Reason, Refusal


class _Caused(Struct, frozen=True, kw_only=True, omit_defaults=True, tag=str.lower):
    """`roll` is set on what a roll does as it closes, in the middle of some other move.

    Such a change is undone with that roll, not with the move that happened to close it. `version`
    is that of the changed part, and is set only on a change that was read from the journal.
    """

    roll: int | None = None
    version: int | None = None


class _Change(_Caused, frozen=True):
    place: Place


class Add(_Change, frozen=True):
    """A counter moved by this much, after its bounds had their say. `why` is for its history."""

    amount: int
    why: str = ""


class Set(_Change, frozen=True):
    old: Any
    new: Any


class Insert(_Change, frozen=True):
    """The place is the item's own: its list, then its id."""

    index: int
    item: Any


class Remove(_Change, frozen=True):
    index: int
    item: Any


class Lasting(_Change, frozen=True):
    """Something happened here that no undo takes back: dice fell, a roll closed, a secret got out.

    It holds no value, so an entry can name a blind roll without giving it away.
    """


Edit = Set | Insert | Remove
Change = Add | Edit | Lasting


def plain(value: object) -> Any:
    return msgspec.json.decode(msgspec.json.encode(value))


def opposite(edit: Edit) -> Edit:
    match edit:
        case Set():
            return Set(edit.place, edit.new, edit.old)
        case Insert():
            return Remove(edit.place, edit.index, edit.item)
        case Remove():
            return Insert(edit.place, edit.index, edit.item)


def value_at(part: Part, path: tuple[str, ...]) -> Any:
    return _descend(plain(part), path)


def apply(part: Part, change: Add | Edit) -> Part:
    tree = plain(part)
    holder, step = _descend(tree, change.place.path[:-1]), change.place.path[-1]
    match change:
        case Add():
            holder[_key(holder, step)] += change.amount
        case Set():
            holder[_key(holder, step)] = change.new
        case Insert():
            holder.insert(change.index, change.item)
        case Remove():
            del holder[_key(holder, step)]
    try:
        return msgspec.convert(tree, type(part))
    except msgspec.ValidationError as error:
        raise Refusal(Reason.INVALID, f"That doesn't fit: {error}.") from error


def _descend(node: Any, path: tuple[str, ...]) -> Any:
    for step in path:
        node = node[_key(node, step)]
    return node


def _key(node: object, step: str) -> str | int:
    if isinstance(node, dict) and step in node:
        return step
    if isinstance(node, list):
        for index, item in enumerate(node):
            if isinstance(item, dict) and item.get("id") == step:
                return index
    raise Refusal(Reason.MISSING, "That is no longer there.")
