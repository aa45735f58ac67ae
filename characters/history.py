"""The history of a counter on a sheet, such as luck points."""

from typing import NamedTuple

from django.db.models import Exists, OuterRef

from campaigns.models import Entry
from characters.models import Character, Tally
from rules.audience import Actor
from rules.changes import Set
from rules.game import Game
from rules.parts import Part, Scene
from rules.places import STORY
from rules.undo import Undo

PAGE = 20


class CounterChange(NamedTuple):
    id: int
    gained: bool
    amount: str
    balance: str
    why: str
    scene: Scene | None  # an undo may have taken its own scene away


def history_of(
    character: Character, game: Game, counter: str, viewer: Actor, before: int | None = None
) -> list[CounterChange]:
    """Return one page of a counter's changes, newest first."""
    if game.key not in character.sheets:
        return []
    sheet: Part = game.read(game.sheet, character.sheets[game.key])
    visible = Entry.objects.visible_to(viewer).filter(pk=OuterRef("entry"))
    tallies = character.tallies.filter(Exists(visible), game=game.key, counter=counter)
    if before is not None:
        tallies = tallies.filter(pk__lt=before)
    page = list(tallies.select_related("entry").order_by("-pk")[:PAGE])
    serials = {tally.pk: _scene_of(tally, sheet) for tally in page}
    rows = character.campaign.scenes.filter(serial__in=set(serials.values()))
    scenes = {row.serial: row.part for row in rows}
    return [
        CounterChange(
            id=tally.pk,
            gained=tally.amount > 0,
            amount=_figure(sheet, counter, abs(tally.amount)),
            balance=_figure(sheet, counter, tally.balance),
            why=tally.why,
            scene=None if tally.entry.kind == Undo.key else scenes[serials[tally.pk]],
        )
        for tally in page
    ]


def _scene_of(tally: Tally, sheet: Part) -> int:
    """Return the serial of a change's scene, which may be the one that its entry opened."""
    if sheet.opens_scene(tally.why):
        for change in tally.entry.changes:
            if isinstance(change, Set) and change.place == STORY / "scene":
                return int(change.new)
    return tally.entry.scene


def _figure(sheet: Part, counter: str, amount: int) -> str:
    """Return an amount as the game formats it, without the counter's name."""
    return sheet.counted((counter,), amount).partition(" ")[0]
