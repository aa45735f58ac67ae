"""Occasions outside the story on which the games get their say: new settings, a session's end."""

from rules.changes import Lasting
from rules.moves import Move
from rules.parts import Character
from rules.places import STORY
from rules.rolls import close, end_round, land_held_back
from rules.turn import Turn

# An occasion bears on the whole table, even when no part of the table changes.
OCCASION = Lasting(STORY)


class ChangeSetup(Move, frozen=True, kw_only=True):
    """Played on the table as it is with the new settings. `switched_on` were off until now."""

    key = "change-setup"
    undoable = False
    switched_on: tuple[str, ...] = ()

    def play(self, turn: Turn) -> None:
        turn.changes.append(OCCASION)
        _give_npcs_sheets(turn)
        titles = ", ".join(game.title for game in turn.table.games)
        turn.say(f"The campaign's settings are changed. It plays {titles}")
        _close_overtaken_rolls(turn)
        _leave_one_combat(turn, self.switched_on)
        if not turn.table.consequences_wait:  # the round may be over, or switched off
            land_held_back(turn)


def _give_npcs_sheets(turn: Turn) -> None:
    # Those offstage too, since an undo can bring one back.
    for who in turn.table.every(Character):
        for game in turn.table.lacking(who) if who.npc else ():
            assert game.create_npc
            game.create_npc(character=who.id).play_for(turn, who)


def _close_overtaken_rolls(turn: Turn) -> None:
    """A roll stays as it is while its game is off, so play may have moved on without closing it."""
    rolls = [roll for roll in turn.table.rolls if not roll.free]
    for roll in rolls:
        later = (each for each in rolls if each.id > roll.id and not each.practice)
        rolled_again = any(each.character == roll.character for each in later)
        if rolled_again or roll.scene != turn.table.scene.id:
            close(turn, roll)


def _leave_one_combat(turn: Turn, switched_on: tuple[str, ...]) -> None:
    """A game can come back in the middle of its combat, to find another's under way."""
    for game in sorted(turn.table.in_combat, key=lambda game: game.key in switched_on)[1:]:
        turn.say(f"Only one combat goes on, so the one in {game.title} ends")
        end_round(turn)
        game.combat_ends(turn)


class EndSession(Move, frozen=True, kw_only=True):
    key = "end-session"
    undoable = False
    session: str

    def play(self, turn: Turn) -> None:
        turn.changes.append(OCCASION)
        turn.say(f"{self.session} ends")
        for game in turn.table.games:
            game.session_ends(turn)
