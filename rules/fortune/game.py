"""Winds of Fortune, as the rest of the app sees it."""

from collections.abc import Iterable

from rules.fortune import links, rolling, rulings, starting, tuning, turning
from rules.fortune.command import FortuneCommand
from rules.fortune.record import KIND, OUTCOMES, Record, record_of
from rules.fortune.sheet import GAME, Options, Pace, Sheet
from rules.game import Game
from rules.parts import Roll
from rules.table import Table
from rules.turn import Turn
from rules.waiting import Waiting


class Fortune(Game):
    key = GAME
    title = "Winds of Fortune"
    short = "Fortune"
    pitch = "Throw three dice and read the high, middle or low one, as your shifting luck decides."
    options = Options
    sheet = Sheet
    roll = Record
    entwined = True
    main_roll = rolling.MakeRoll
    command = FortuneCommand()
    kinds = (KIND,)
    outcomes = OUTCOMES
    gauges = {"level": "Luck level"}
    moves = (
        rolling.MakeRoll,
        rolling.Amend,
        rolling.Declare,
        rolling.Narrate,
        starting.Assign,
        starting.GrantHundred,
        starting.LetStand,
        starting.ThrowHundred,
        tuning.SetLevel,
        tuning.Flip,
        tuning.StepOn,
        tuning.SetCount,
        tuning.SetLastDie,
        tuning.Link,
        tuning.SetCycle,
        tuning.SetTarget,
    )

    def waiting(self, table: Table) -> Iterable[Waiting]:
        return rulings.waiting(table)

    def roll_revealed(self, turn: Turn, roll: Roll) -> None:
        rolling.revise(turn, record_of(roll))
        turning.after_roll(turn, roll)

    def scene_ends(self, turn: Turn) -> None:
        turning.scene_ends(turn)
        links.expire_kept_links(turn)

    def adventure_ends(self, turn: Turn) -> None:
        rolling.let_omens_go(turn)
        links.expire_kept_links(turn, adventure_over=True)

    def session_ends(self, turn: Turn) -> None:
        turning.time_passes(turn, Pace.SESSION)
