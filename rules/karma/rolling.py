"""Putting a pool together, and throwing it."""

from collections import defaultdict
from fractions import Fraction
from typing import Annotated, Any, Self

from msgspec import Meta, structs

from rules.dice import named
from rules.karma import pool
from rules.karma.pool import DISCORD_SIDES, HERO_SIDES, MOST_DICE, TARGET, Needed, Target
from rules.karma.purses import demand_funds, pay
from rules.karma.record import AT_A_COST, BONUS, BOUGHT, FAILED, HERO, SUCCEEDED, PoolDie, Record
from rules.karma.rewards import dice_shown
from rules.karma.sheet import GAME, Purse, Sheet, options_of, sheet_of
from rules.karma.tables import Trope, die_label
from rules.parts import Character, Roll
from rules.refusal import Reason, Refusal
from rules.rolls import Chance, Forecast, Throw, added_up
from rules.table import Table
from rules.turn import Turn

FAILURE, COSTLY, CLEAN, WITH_KARMA = "Failure", "Costly", "Clean", "+ Karma"


class MakeRoll(Throw, frozen=True, kw_only=True):
    """Roll a pool of the hero dice and the chosen extras.

    The `trademark`, the `skill` and the other named `dice` are given by id, `bonus` dice by size,
    and `bought` Luck Dice by number.
    """

    key = "karma.roll"
    dice: tuple[str, ...] = ()
    bonus: tuple[int, ...] = ()
    bought: Annotated[int, Meta(ge=0, le=MOST_DICE)] = 0
    target: Target = TARGET
    needed: Needed = 1
    discord: bool = False
    damage: bool = False
    trope: Trope | None = None
    trademark: str = ""
    skill: str = ""

    def pick_names(self, table: Table, who: Character) -> dict[str, str]:
        """Return the name of each picked die and skill that this character has, by its id."""
        sheet, picks = sheet_of(table, who), {*self.dice, self.trademark, self.skill}
        held = (*sheet.dice, *sheet.trademarks, *sheet.skills)
        return {each.id: each.name for each in held if each.id in picks}

    def fitted(self, table: Table, who: Character) -> Self:
        own = self.pick_names(table, who)
        return structs.replace(
            self,
            dice=tuple(die for die in self.dice if die in own),
            trademark=self.trademark if self.trademark in own else "",
            skill=self.skill if self.skill in own else "",
            bought=0,  # only its player spends a character's Karma
        )

    def joined_by(self, answer: Self) -> Self:
        return structs.replace(
            self,
            dice=(*self.dice, *answer.dice),
            bonus=(*self.bonus, *answer.bonus),
            bought=answer.bought,
            trope=self.trope or answer.trope,
            trademark=self.trademark or answer.trademark,
            skill=self.skill or answer.skill,
        )

    def _own_dice(self, sheet: Sheet) -> list[tuple[str, int]]:
        """Return the name and size of the trope, the trademark and each other named die."""
        if set(self.dice) - {die.id for die in sheet.dice}:
            raise Refusal(Reason.MISSING, "One of those dice is no longer on the sheet.")
        dice = [(self.trope.label, sheet.tropes.die(self.trope))] if self.trope else []
        if self.trademark:
            trademark = sheet.trademark(self.trademark)
            dice.append((trademark.name, trademark.sides))
        return dice + [(die.name, die.sides) for die in sheet.dice if die.id in self.dice]

    def _skill(self, sheet: Sheet) -> tuple[str, int]:
        """Return the skill's name and the number of 1s that it ignores."""
        return (sheet.skill(self.skill).name, sheet.hero_factor) if self.skill else ("", 0)

    def _factors(self, sheet: Sheet) -> tuple[str, ...]:
        """Return what is chosen for the pool besides the hero dice, in words."""
        factors = [f"{name} {die_label(sides)}" for name, sides in self._own_dice(sheet)]
        if self.skill:
            factors.append(f"skill: {sheet.skill(self.skill).name}")
        if self.bonus:
            factors.append(f"bonus {named(self.bonus)}")
        if self.bought:
            dice = "Die" if self.bought == 1 else "Dice"
            factors.append(f"{self.bought} Luck {dice} for {self.bought} Karma")
        return tuple(factors)

    def pool(self, table: Table, who: Character) -> list[tuple[str, int]]:
        """Return the name and size of each die, in the order thrown."""
        sheet = sheet_of(table, who)
        for sides in self.bonus:
            pool.demand_size(sides)
        dice = [
            *[(HERO, HERO_SIDES)] * sheet.hero_dice,
            *((name, sides) for name, sides in self._own_dice(sheet) if sides),
            *((BONUS, sides) for sides in self.bonus),
            *[(BOUGHT, sheet.luck_die)] * self.bought,
        ]
        if len(dice) > MOST_DICE:
            raise Refusal(Reason.LIMIT, f"A pool holds {MOST_DICE} dice; this has {len(dice)}.")
        if self.counts:
            demand_funds(table, who, Purse.KARMA, self.bought)
        return dice

    def forecast(self, table: Table, who: Character) -> Forecast:
        sides = tuple(sorted(sides for _, sides in self.pool(table, who)))
        sheet, any_one = sheet_of(table, who), options_of(table).any_one_is_costly
        _, ignores = self._skill(sheet)
        chances: defaultdict[str, Fraction] = defaultdict(Fraction)
        for count, chance in pool.odds(sides, self.target, self.discord).items():
            if count.successes < self.needed:
                chances[FAILURE] += chance
            elif count.ignoring(ignores).costly(self.needed, any_one=any_one):
                chances[COSTLY] += chance
            else:
                chances[WITH_KARMA if count.karma(self.needed) else CLEAN] += chance
        factors = (
            f"target {self.target}",
            f"{self.needed} needed",
            "Discord Die" if self.discord else "",
            *self._factors(sheet),
        )
        return Forecast(
            title="a Damage Phase roll" if self.damage else "a pool roll",
            factors=tuple(filter(None, factors)),
            dice=named(sides) if len(set(sides)) <= 2 else f"{len(sides)} dice",
            goal="succeed",
            chances=tuple(
                Chance(outcome, chances[outcome], outcome != FAILURE)
                for outcome in (FAILURE, COSTLY, CLEAN, WITH_KARMA)
            ),
        )

    def outcomes(self, table: Table, who: Character) -> tuple[Chance, ...]:
        names = {FAILURE: FAILED, COSTLY: AT_A_COST, CLEAN: SUCCEEDED, WITH_KARMA: SUCCEEDED}
        chances = super().outcomes(table, who)
        return added_up(structs.replace(each, outcome=names[each.outcome]) for each in chances)

    def throw(self, turn: Turn, who: Character, **common: Any) -> Record:
        if self.damage and not (self.request or turn.actor.gm):
            raise Refusal(Reason.FORBIDDEN, "Only the GM calls a Damage Phase.")
        dice = self.pool(turn.table, who)
        sheet = sheet_of(turn.table, who)
        skill, ignores = self._skill(sheet)
        faces = turn.dice.handful([sides for _, sides in dice], "the pool")
        record = Record(
            game=GAME,
            pool=tuple(
                PoolDie(id=str(index), name=name, sides=sides, face=faces[index - 1])
                for index, (name, sides) in enumerate(dice, start=1)
            ),
            discord_face=turn.dice(DISCORD_SIDES, "the Discord Die") if self.discord else None,
            discord=self.discord,
            target=self.target,
            needed=self.needed,
            any_one=options_of(turn.table).any_one_is_costly,
            bought=self.bought,
            asked=bool(self.request),
            damage=self.damage,
            skill=skill,
            skill_ignores=ignores,
            factors=self._factors(sheet),
            **common,
        )
        return structs.replace(record, first_outcome=record.gist)

    def land(self, turn: Turn, who: Character, roll: Roll) -> None:
        if self.bought:
            dice = "a Luck Die" if self.bought == 1 else f"{self.bought} Luck Dice"
            pay(turn, who, Purse.KARMA, self.bought, f"{dice} in a pool")
            turn.say(f"spends {self.bought} Karma on {dice}", who)
        if not roll.blind:
            dice_shown(turn, roll)
