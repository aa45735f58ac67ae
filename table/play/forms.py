"""Forms for moves, built from the types of their arguments so that limits are stated once."""

from collections.abc import Callable, Iterable
from functools import cache
from typing import TypeVar

from django import forms
from django.http import QueryDict
from msgspec import inspect

from campaigns.web.fields import (
    field_for,
    read_form,
)
from rules.cup import faces_in
from rules.game import Game
from rules.moves import Move

M = TypeVar("M", bound=Move)


def read_faces(posted: QueryDict) -> list[str] | None:
    """A `faces` field, even an empty one, asks for real dice."""
    return faces_in(" ".join(posted.getlist("faces"))) if "faces" in posted else None


def read_move(kind: type[M], posted: QueryDict, **fixed: int) -> M:
    """Return the move that a request asks for. An argument that was not sent takes its default."""
    if fixed:
        posted = posted.copy()
    for name, value in fixed.items():
        posted[name] = str(value)
    sent = read_form(_form_for(kind)(posted))
    return kind(**{name: value for name, value in sent.items() if value is not None})


def npc_steps(games: Iterable[Game], posted: QueryDict) -> list[Callable[[int], Move]]:
    """Return, for each game that has NPCs, a function from a new NPC's id to its creation move."""

    def step(create: type[Move]) -> Callable[[int], Move]:
        return lambda npc: read_move(create, posted, character=npc)

    return [step(game.create_npc) for game in games if game.create_npc]


@cache
def _form_for(kind: type) -> type[forms.Form]:
    declared = inspect.type_info(kind)
    assert isinstance(declared, inspect.StructType)
    fields = {each.name: field_for(each.type, each.required) for each in declared.fields}
    return type(f"{kind.__name__}Form", (forms.Form,), fields)
