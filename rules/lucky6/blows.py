"""Combat state that lasts until the round ends: declarations and pending harm."""

from msgspec import Struct

from rules.audience import Actor
from rules.ids import CharacterId, CharacterKey
from rules.lucky6.record import Record
from rules.lucky6.sheet import GAME
from rules.lucky6.weapons import Level
from rules.parts import Label, Part, Roll
from rules.places import Kind, Place
from rules.table import Table
from rules.turn import Turn

COMBAT = Place(Kind.SHARED, game=GAME)
BLOWS = COMBAT / "blows"
MOST_BLOWS = 200


class Intent(Struct, frozen=True, kw_only=True):
    """A player's declaration, or an NPC's `secret` plan. Its id is its character's."""

    id: CharacterKey
    words: str
    secret: bool


class Blow(Struct, frozen=True, kw_only=True):
    """Pending harm. `level` is what will be applied: `proposed`, unless the GM picked another."""

    id: str
    victim: CharacterId
    proposed: Level
    level: Level
    name: Label = ""
    roll: int | None = None
    source: str = ""


class Combat(Part, frozen=True, kw_only=True):
    """A combat's state. Round 0 means no combat, and blows then wait for the GM to confirm them."""

    round: int = 0
    intents: tuple[Intent, ...] = ()
    blows: tuple[Blow, ...] = ()

    def seen_by(self, viewer: Actor) -> "Combat":
        if viewer.gm:
            return self
        declared = tuple(intent for intent in self.intents if not intent.secret)
        return Combat(round=self.round, intents=declared)

    def flaw(self) -> str | None:
        if self.intents and not self.round:
            return "there would be declarations with no combat"
        if len({intent.id for intent in self.intents}) < len(self.intents):
            return "somebody would have two declarations"
        return None


def combat_of(table: Table) -> Combat:
    return table.part(COMBAT, Combat)


def propose_blow(turn: Turn, roll: Roll) -> None:
    """Add, update or remove the pending harm of a new or changed roll."""
    record = turn.table.part(roll.place, Record)
    if record.clash is None:
        return
    level, place = record.harm, BLOWS / str(roll.id)
    blow = next((each for each in combat_of(turn.table).blows if each.roll == roll.id), None)
    if blow and level is Level.NONE:
        turn.remove(place)
    elif blow and level is not blow.proposed:
        turn.set(place / "proposed", level)
        turn.set(place / "level", level)
    elif not blow and level is not Level.NONE:
        clash, roller = record.clash, turn.table.character(roll.character)
        attacker = (clash.name or "an attack") if clash.defends else roller.name
        blow = Blow(
            id=str(roll.id),
            victim=roller.id if clash.defends or clash.other is None else clash.other,
            proposed=level,
            level=level,
            roll=roll.id,
            source=f"{attacker}, {clash.weapon.label}",
        )
        turn.insert(BLOWS, blow, most=MOST_BLOWS)
