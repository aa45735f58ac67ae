"""Making a move for real: load the table, ask the rules, write what they say."""

import secrets
from collections.abc import Callable, Sequence

from msgspec import structs

from campaigns import journal, services
from campaigns.journal import Action
from campaigns.models import Entry, Seat
from characters.models import Character
from rules.changes import plain
from rules.dice import Dice
from rules.moves import Move, Outcome, Right, play
from rules.npcs import Introduce, names_for
from rules.occasions import OCCASION, ChangeSetup, EndSession
from rules.places import Kind
from rules.refusal import Reason, Refusal
from rules.standing import playing_as
from rules.table import Table
from rules.turn import Turn
from rules.undo import Past, Undo
from table.store import Store


def fair_dice(sides: int) -> int:
    return 1 + secrets.randbelow(sides)


def make_move(seat: Seat, move: Move, key: str = "", dice: Dice | None = None) -> Entry:
    with journal.action(seat.campaign_id, seat, key) as action:
        return _play(action, seat, move, dice)


def undo(seat: Seat, number: int, key: str = "") -> Entry:
    Undo.admit(seat.actor)
    with journal.action(seat.campaign_id, seat, key) as action:
        entries = action.campaign.entries
        entry = entries.visible_to(seat.actor).filter(number=number).first()
        if entry is None:
            raise Refusal(Reason.MISSING, "There is no such entry in the log.")
        since = entries.filter(number__gt=number, counts=True).order_by("number")
        return _play(action, seat, Undo(entry=_past(entry), since=tuple(map(_past, since))))


def change_setup(gm: Seat, setup: services.Setup, key: str = "") -> Entry:
    with journal.action(gm.campaign_id, gm, key) as action:
        switched_on = tuple(game for game in setup.options if game not in action.campaign.games)
        services.set_up(action.campaign, setup)
        return _play(action, gm, ChangeSetup(switched_on=switched_on))


def end_session(gm: Seat, key: str = "") -> Entry:
    with (
        journal.action(gm.campaign_id, gm, key) as action,
        services.ending_session(action.campaign) as session,
    ):
        return _play(action, gm, EndSession(session=str(session)))


class _Creation(Move, frozen=True, kw_only=True):
    """Several games' creation steps, as one entry."""

    key = "create-character"
    right = Right.OWNER
    undoable = False
    steps: tuple[Move, ...]

    def play(self, turn: Turn) -> None:
        for step in self.steps:
            step.play(turn)


def create_character(
    seat: Seat,
    name: str,
    pronouns: str,
    steps: Sequence[Callable[[int], Move]],
    key: str = "",
    dice: Dice | None = None,
) -> Character:
    """Each of `steps` is given the new character's id, and answers with a game's creation move."""
    with journal.action(seat.campaign_id, seat, key) as action:
        if who := playing_as(Store(action.campaign).table, seat.pk):
            raise Refusal(Reason.LIMIT, f"You are already playing {who.name}.")
        character = Character.objects.create(
            campaign=action.campaign, seat=seat, name=name, pronouns=pronouns
        )
        _play(action, seat, _Creation(steps=tuple(step(character.pk) for step in steps)), dice)
        return character


def finish_character(seat: Seat, steps: Sequence[Move], key: str = "") -> Entry:
    """Take the creation steps of games that were switched on after a character was made."""
    return make_move(seat, _Creation(steps=tuple(steps)), key)


def add_npcs(seat: Seat, text: str, steps: Sequence[Callable[[int], Move]], key: str = "") -> Entry:
    """`text` is a name, perhaps with a count. `steps` are as for `create_character`."""
    with journal.action(seat.campaign_id, seat, key) as action:
        npcs = Character.objects.bulk_create(
            Character(campaign=action.campaign, name=name, npc=True, hidden=True, offstage=True)
            for name in names_for(Store(action.campaign).table, text)
        )
        moves = tuple(step(npc.pk) for npc in npcs for step in steps)
        return _play(action, seat, Introduce(npcs=tuple(npc.pk for npc in npcs), steps=moves))


def _play(action: Action, seat: Seat, move: Move, dice: Dice | None = None) -> Entry:
    store = Store(action.campaign, move.rolls_needed)
    outcome = play(store.table, move, seat.actor, dice or fair_dice)
    store.stage(outcome)
    revealed = _reveal_entries(action, store.table, outcome)
    rolls = {change.place.id for change in outcome.changes if change.place.kind is Kind.ROLL}
    entry = action.record(
        move.key,
        outcome.lines,
        outcome.audience,
        stored_changes=plain(outcome.changes),
        about=outcome.about,
        alters=sorted({*rolls, *outcome.undone, *revealed} - {outcome.table.last_entry}),
        counts=move.counts and outcome.changes != (OCCASION,),
        undoable=move.counts and move.undoable,
    )
    store.save(outcome, entry)
    if outcome.undone:
        action.campaign.entries.filter(number__in=outcome.undone).update(undone_by=entry.number)
    return entry


def _reveal_entries(action: Action, before: Table, outcome: Outcome) -> list[int]:
    """When a move reveals a roll, all that was written about the roll comes out with it."""
    secret = {roll.id for roll in before.rolls if roll.secret}
    revealed = [roll.id for roll in outcome.table.rolls if roll.revealed and roll.id in secret]
    if not revealed:
        return []
    entries = action.campaign.entries.filter(about__in=revealed)
    entries.update(**structs.asdict(outcome.audience))
    return list(entries.values_list("number", flat=True))


def _past(entry: Entry) -> Past:
    return Past(
        number=entry.number,
        scene=entry.scene,
        changes=entry.changes,
        lines=entry.lines,
        audience=entry.audience,
        about=entry.about,
        undoable=entry.undoable,
        undone=entry.undone_by is not None,
    )
