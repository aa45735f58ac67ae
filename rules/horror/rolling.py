"""Making a test."""

from typing import Annotated, Any, Self

from msgspec import Meta, structs

from rules.horror.consequences import work_out
from rules.horror.episodes import shaken
from rules.horror.order import fight_of
from rules.horror.reading import SIDES
from rules.horror.record import Modifier, Purpose, Record, Test
from rules.horror.sheet import GAME, Attribute, Bearing, Sheet, body_of, options_of, sheet_of
from rules.ids import CharacterId
from rules.npcs import opponent
from rules.parts import Character, Label, Roll
from rules.refusal import Reason, Refusal
from rules.rolls import Chance, Forecast, Throw
from rules.table import Table
from rules.turn import Turn

Stakes = Annotated[int, Meta(ge=0, le=99)]


def on_offer(sheet: Sheet) -> dict[str, Modifier]:
    """Return a sheet's modifiers by pick.

    A pick is an aspect's id, an item's id, or a kind, which means any one of that kind.
    """
    picks = {each.id: Modifier(each.kind, each.name) for each in sheet.aspects}
    picks |= {each.id: Modifier(Bearing.EQUIPMENT, each.name) for each in sheet.equipment}
    for kind in Bearing:
        names = [modifier.name for modifier in picks.values() if modifier.id is kind]
        # Equipment can be improvised, so everybody is offered it.
        if names or kind is Bearing.EQUIPMENT:
            only = len(names) == 1 and kind is not Bearing.EQUIPMENT
            picks[kind] = Modifier(kind, names[0] if only else kind.value)
    return picks


def weapons_of(sheet: Sheet) -> dict[str, str]:
    """Return the name of each weapon on a sheet, by its id."""
    return {each.id: each.name for each in sheet.equipment if each.weapon}


class MakeTest(Throw, frozen=True, kw_only=True):
    """Make a test. `target` makes it an attack, `defend` a defence, and `item` an acquisition.

    A weapon that is picked as a `modifier` also arms an attack. `weapon` arms one without the +1.
    """

    key = "horror.test"
    attribute: Attribute = Attribute.BRAINS
    modifier: tuple[str, ...] = ()
    helped: bool = False
    target: CharacterId | None = None
    weapon: str = ""
    defend: bool = False
    stakes: Stakes = 1
    item: Label = ""
    initiative: bool = False

    def fitted(self, table: Table, who: Character) -> Self:
        offered = on_offer(sheet_of(table, who))
        return structs.replace(self, modifier=tuple(p for p in self.modifier if p in offered))

    def pick_names(self, table: Table, who: Character) -> dict[str, str]:
        offered = on_offer(sheet_of(table, who))
        # A pick of a whole kind is named after the kind, not after one aspect or item.
        return {
            pick: str(pick) if pick == offered[pick].id else offered[pick].name
            for pick in self.modifier
            if pick in offered
        }

    def joined_by(self, answer: Self) -> Self:
        return structs.replace(
            self,
            modifier=() if self.initiative else (*self.modifier, *answer.modifier),
            helped=self.helped or answer.helped,
            weapon=self.weapon or answer.weapon,
        )

    @property
    def purpose(self) -> Purpose:
        purposes = {
            Purpose.INITIATIVE: self.initiative,
            Purpose.ACQUISITION: self.item,
            Purpose.DEFENCE: self.defend,
            Purpose.ATTACK: self.target is not None and not self.defend,
        }
        chosen = [purpose for purpose, asked in purposes.items() if asked]
        if len(chosen) > 1:
            raise Refusal(Reason.INVALID, f"One test can't be both {chosen[0]} and {chosen[1]}.")
        return chosen[0] if chosen else Purpose.TEST

    def test(self, table: Table, who: Character) -> Test:
        sheet, purpose = sheet_of(table, who), self.purpose
        attribute = self._attribute(table, who, sheet)
        other = None if self.target is None else opponent(table, who, self.target)
        if other:
            body_of(table, other)
        return Test(
            attribute=attribute,
            score=sheet.score(attribute, options_of(table)),
            modifiers=self._modifiers(sheet),
            helped=self.helped,
            shaken=shaken(sheet, attribute),
            purpose=purpose,
            target=self.target,
            about=other.name if other else self.item,
            weapon=self._weapon(sheet) if purpose is Purpose.ATTACK else "",
            stakes=self.stakes,
        )

    def _attribute(self, table: Table, who: Character, sheet: Sheet) -> Attribute:
        """Return the attribute to test. Refuse if the character can't make such a test now."""
        match self.purpose:
            case Purpose.INITIATIVE:
                fight = fight_of(table)
                if not (self.request and fight.round) or fight.slot_of(who.id):
                    raise Refusal(Reason.INVALID, "Initiative is rolled once, when the GM asks.")
                return Attribute.REFLEX
            case Purpose.ACQUISITION:
                if sheet.aftermath and table.scene.number == 1 and not self.request:
                    raise Refusal(Reason.CANNOT_PAY, "Between adventures, that test costs 10 XP.")
                return Attribute.CLASS
            case Purpose.ATTACK | Purpose.DEFENCE:
                if self.attribute not in (Attribute.BRAWN, Attribute.REFLEX):
                    raise Refusal(
                        Reason.INVALID, "In a fight, pick Brawn (melee) or Reflex (ranged)."
                    )
        return self.attribute

    def _modifiers(self, sheet: Sheet) -> tuple[Modifier, ...]:
        offered, by_kind = on_offer(sheet), dict[Bearing, Modifier]()
        # Equipment counts only once, so put weapons first to have a weapon be the one named.
        for pick in sorted(self.modifier, key=weapons_of(sheet).__contains__, reverse=True):
            if pick not in offered:
                raise Refusal(Reason.MISSING, "One of those modifiers is no longer on the sheet.")
            by_kind.setdefault(offered[pick].id, offered[pick])
        return tuple(by_kind[kind] for kind in Bearing if kind in by_kind)

    def _weapon(self, sheet: Sheet) -> str:
        weapons = weapons_of(sheet)
        if self.weapon and self.weapon not in weapons:
            raise Refusal(Reason.MISSING, "That is not a weapon on this sheet.")
        return next((weapons[p] for p in (self.weapon, *self.modifier) if p in weapons), "")

    def forecast(self, table: Table, who: Character) -> Forecast:
        test = self.test(table, who)
        odds, first = test.odds, test.purpose is Purpose.INITIATIVE
        die = "d6" if odds.dice == 1 else f"{'higher' if odds.helped else 'lower'} of 2d6"
        sign = "−" if odds.bonus < 0 else "+"
        by_total = (structs.replace(each, outcome=str(n)) for n, each in odds.by_total().items())
        return Forecast(
            title=test.title,
            factors=test.factors,
            dice=f"{test.attribute.label}: {die} {sign} {abs(odds.bonus)}",
            goal="act early" if first else "pass",
            chances=tuple(by_total) if first else odds.by_band(),
        )

    def outcomes(self, table: Table, who: Character) -> tuple[Chance, ...]:
        prefix = "Initiative " * self.initiative
        chances = super().outcomes(table, who)
        return tuple(structs.replace(each, outcome=prefix + each.outcome) for each in chances)

    def throw(self, turn: Turn, who: Character, **common: Any) -> Record:
        if self.stakes != 1 and not (self.request or turn.actor.gm):
            raise Refusal(Reason.FORBIDDEN, "Only the GM sets what a failed defence costs.")
        test = self.test(turn.table, who)
        thrown = turn.dice.handful([SIDES] * test.odds.dice, test.title)
        return Record(
            game=GAME, test=test, thrown=thrown, first_total=test.odds.total(thrown), **common
        )

    def land(self, turn: Turn, who: Character, roll: Roll) -> None:
        work_out(turn, roll)
