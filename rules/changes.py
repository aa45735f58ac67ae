"""The kinds of change that a move can make to a part, and how to apply and reverse them.

Values in a change are plain JSON, so the journal stores any game's changes alike.
"""

from typing import Any

import msgspec
from msgspec import Struct

from rules.parts import Part
from rules.places import Place
from rules.refusal import Reason, Refusal


class _Caused(Struct, frozen=True, kw_only=True, omit_defaults=True, tag=str.lower):
    """The fields that every change has.

    `roll` is set when a roll made the change as it closed, during some other move. Such a change is
    undone with that roll, not with the move that closed it. `version` is the changed part's
    version, and is set only on a change that was read from the journal.
    """

    roll: int | None = None
    version: int | None = None


class _Change(_Caused, frozen=True):
    place: Place


class Add(_Change, frozen=True):
    """A change to a counter.

    `amount` is already limited by its bounds; `why` is for its history.
    """

    amount: int
    why: str = ""


class Set(_Change, frozen=True):
    old: Any
    new: Any


class Insert(_Change, frozen=True):
    """An item added to a list. `place` is the list's place followed by the item's id."""

    index: int
    item: Any


class Remove(_Change, frozen=True):
    index: int
    item: Any


class Lasting(_Change, frozen=True):
    """A marker for something that can't be undone, such as a roll being thrown, closed or revealed.

    It holds no value, so an entry can name a blind roll without giving it away.
    """


Edit = Set | Insert | Remove
Change = Add | Edit | Lasting


def plain(value: object) -> Any:
    """Return a value as plain JSON data."""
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
