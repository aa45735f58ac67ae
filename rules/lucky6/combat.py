"""Combat: everybody acts at once, and all the harm lands together when the round ends."""

from collections.abc import Iterator

from rules.audience import ONLY_GM
from rules.lucky6.blows import BLOWS, COMBAT, MOST_BLOWS, Blow, Intent, combat_of
from rules.lucky6.harm import inflict
from rules.lucky6.weapons import Level
from rules.moves import CharacterMove, Move, Right
from rules.parts import Character, Question
from rules.refusal import Reason, Refusal
from rules.rolls import close, end_round, waiting_blind
from rules.standing import demand_in_play
from rules.table import Table
from rules.turn import Turn
from rules.waiting import Choice, Waiting


class StartCombat(Move, frozen=True, kw_only=True):
    key = "lucky6.start-combat"

    def play(self, turn: Turn) -> None:
        if turn.table.fighting:
            raise Refusal(Reason.OUTDATED, "Combat has already started.")
        turn.set(COMBAT / "round", 1)
        turn.say("Combat starts")


class Declare(CharacterMove, frozen=True, kw_only=True):
    """Declare what a character means to do this round. Only the GM sees an NPC's plan."""

    key = "lucky6.declare"
    right = Right.OWNER
    words: Question = ""

    def play_for(self, turn: Turn, who: Character) -> None:
        combat = combat_of(turn.table)
        if not combat.round:
            raise Refusal(Reason.OUTDATED, "There is no combat round to declare for.")
        if not self.words:
            raise Refusal(Reason.INVALID, f"Say what {who.name} means to do.")
        demand_in_play(turn, who)
        intent = Intent(id=str(who.id), words=self.words, secret=who.npc)
        if any(each.id == intent.id for each in combat.intents):
            turn.remove(COMBAT / "intents" / intent.id)
        turn.insert(COMBAT / "intents", intent, most=MOST_BLOWS)
        if who.npc:
            turn.audience = ONLY_GM
        turn.say(f"{'plans' if who.npc else 'declares'}: {self.words}", who)


class AdjustBlow(Move, frozen=True, kw_only=True):
    key = "lucky6.adjust-blow"
    blow: str
    level: Level

    def play(self, turn: Turn) -> None:
        blow = next((each for each in combat_of(turn.table).blows if each.id == self.blow), None)
        if blow is None:
            raise Refusal(Reason.OUTDATED, "That harm is no longer pending.")
        turn.about = blow.roll
        self._rule(turn, turn.table.character(blow.victim), blow)

    def _rule(self, turn: Turn, victim: Character, blow: Blow) -> None:
        if blow.level is self.level:
            raise Refusal(Reason.NO_EFFECT, "That is what it is already.")
        turn.set(BLOWS / blow.id / "level", self.level)
        turn.audience = ONLY_GM
        turn.say(f"has pending harm changed: {blow.level} → {self.level}", victim, ONLY_GM)


class LandBlow(AdjustBlow, frozen=True, kw_only=True):
    """Confirm and apply pending harm outside combat. This closes its roll."""

    key = "lucky6.land-blow"

    def _rule(self, turn: Turn, victim: Character, blow: Blow) -> None:
        if combat_of(turn.table).round:
            raise Refusal(Reason.OUTDATED, "In combat, all harm lands when the round ends.")
        for roll in turn.table.rolls:
            if roll.id == blow.roll:
                close(turn, roll)
        turn.audience = ONLY_GM if self.level is Level.NONE else victim.audience
        _land(turn, blow, self.level)


def _land(turn: Turn, blow: Blow, level: Level) -> None:
    turn.remove(BLOWS / blow.id)
    victim = turn.table.character(blow.victim)
    if level is Level.NONE or victim.offstage or not inflict(turn, victim, level, blow.name):
        turn.say("takes no harm from a pending blow", victim, ONLY_GM)


def wind_up(turn: Turn, next_round: int) -> None:
    """Apply pending harm, oldest first, clear the declarations, and go to `next_round`."""
    combat = combat_of(turn.table)
    for blow in combat.blows:
        _land(turn, blow, blow.level)
    for intent in combat.intents:
        turn.remove(COMBAT / "intents" / intent.id)
    turn.set(COMBAT / "round", next_round)
    if combat.round and not next_round:
        turn.say("Combat is over")


class EndRound(Move, frozen=True, kw_only=True):
    """End the round. `round` is the one that the GM saw, so a stale page can't end the next."""

    key = "lucky6.end-round"
    round: int

    @property
    def next_round(self) -> int:
        return self.round + 1

    def play(self, turn: Turn) -> None:
        if not self.round or combat_of(turn.table).round != self.round:
            raise Refusal(Reason.OUTDATED, "That round is no longer the one being fought.")
        if any(roll.violent for roll in waiting_blind(turn.table)):
            raise Refusal(
                Reason.IN_THE_WAY, "Reveal or discard the blind attacks and defences first."
            )
        turn.say(f"Round {self.round} ends")
        end_round(turn)
        wind_up(turn, self.next_round)


class EndCombat(EndRound, frozen=True, kw_only=True):
    key = "lucky6.end-combat"

    @property
    def next_round(self) -> int:
        return 0


def waiting(table: Table) -> Iterator[Waiting]:
    combat = combat_of(table)
    for blow in () if combat.round else combat.blows:
        levels = [blow.level, *(level for level in Level if level is not blow.level)]
        yield Waiting(
            id=f"blow-{blow.id}",
            title=f"{table.character(blow.victim).name} is hit.",
            detail=f"From {blow.source or 'the GM'}. Confirm the harm, or pick another.",
            choices=tuple(
                Choice(level.capitalize(), LandBlow(blow=blow.id, level=level)) for level in levels
            ),
        )
