"""Lucky 6, as the rest of the app sees it."""

from collections.abc import Iterable

from rules.game import Game
from rules.lucky6 import combat, harm, luck, rolling, traits
from rules.lucky6.blows import Combat, combat_of
from rules.lucky6.command import Lucky6Command
from rules.lucky6.pool import OUTCOMES, Scale
from rules.lucky6.record import ATTACK, DEFENCE, QUESTIONS, Record
from rules.lucky6.sheet import GAME, Options, Sheet
from rules.parts import LONGEST_QUESTION, Character, Part, Roll
from rules.standing import Cause
from rules.table import Table
from rules.turn import Turn
from rules.waiting import Waiting


class Lucky6(Game):
    key = GAME
    title = "Lucky 6"
    short = title
    pitch = "Ask a question, add a die for each thing that helps or hinders, and read the one left."
    options = Options
    sheet = Sheet
    npc_sheet = Sheet
    shared = Combat
    roll = Record
    create_npc = traits.CreateNpc
    start_combat = combat.StartCombat
    simultaneous = True
    main_roll = rolling.MakeRoll
    command = Lucky6Command()
    kinds = (*QUESTIONS.values(), ATTACK, DEFENCE)
    outcomes = (*OUTCOMES[Scale.YES_NO], *OUTCOMES[Scale.OPEN])
    gauges = {"luck": "Luck points"}
    moves = (
        rolling.MakeRoll,
        rolling.Amend,
        luck.SpendLuck,
        luck.Complicate,
        luck.LetGo,
        luck.RuleOnReward,
        luck.RuleOut,
        luck.AdjustLuck,
        harm.Harm,
        harm.Treat,
        harm.Heal,
        harm.RuleOnFate,
        harm.BringBack,
        combat.StartCombat,
        combat.Declare,
        combat.AdjustBlow,
        combat.LandBlow,
        combat.EndRound,
        combat.EndCombat,
        traits.AddTrait,
        traits.RemoveTrait,
        traits.AddGear,
        traits.RemoveGear,
    )

    def causes(self, sheet: Part) -> Iterable[Cause]:
        assert isinstance(sheet, Sheet)
        return harm.causes(sheet)

    def combat_round(self, table: Table) -> int:
        return combat_of(table).round

    def waiting(self, table: Table) -> Iterable[Waiting]:
        return (*harm.waiting(table), *combat.waiting(table), *luck.waiting(table))

    def roll_revealed(self, turn: Turn, roll: Roll) -> None:
        rolling.dice_shown(turn, roll)

    def combat_ends(self, turn: Turn) -> None:
        combat.wind_up(turn, next_round=0)

    def scene_ends(self, turn: Turn) -> None:
        harm.scene_ends(turn)

    def adventure_ends(self, turn: Turn) -> None:
        harm.adventure_ends(turn)

    def npc_returns(self, turn: Turn, who: Character) -> None:
        harm.npc_returns(turn, who)

    def npc_fields(self, sheet: Part) -> dict[str, str]:
        assert isinstance(sheet, Sheet)
        return {"traits": ", ".join(each.name for each in sheet.traits)[:LONGEST_QUESTION]}
