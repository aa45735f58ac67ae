"""A sample character at a table of its own, with which a game is tried out before it is saved."""

from random import Random

from characters.games.custom import PAGES
from rules.audience import Actor
from rules.custom.creation import Create, asked, suggested
from rules.custom.definition import GAME, Definition, FieldKind, Input, Options, RollRule
from rules.custom.dice import formulas_in
from rules.custom.formulas import names_in
from rules.custom.game import Custom
from rules.custom.odds import chances
from rules.custom.record import Record
from rules.custom.rolling import MakeRoll
from rules.dice import Dice, faces_of
from rules.game import shared_parts
from rules.moves import play
from rules.parts import Character, Scene, Story
from rules.places import STORY
from rules.refusal import Refusal
from rules.table import HouseRules, Table

SAMPLE = Character(id=1, seat=1, name="Sample character")
FORM = "try-out"
MOST_BARS = 60
_GM = Actor(0, gm=True)


class Preview:
    """A definition in play. The same `seed` gives the same character."""

    def __init__(self, definition: Definition, seed: int) -> None:
        self.definition, game, random = definition, Custom(definition), Random(seed)

        def dice(sides: int) -> int:
            return random.choice(faces_of(sides))

        parts = {STORY: Story(), Scene().place: Scene(), SAMPLE.place: SAMPLE}
        table = Table(
            games=(game,),
            house=HouseRules(),
            options={GAME: Options(definition=definition)},
            parts=parts | shared_parts([game], {}),
        )
        worded = (
            each for each in asked(definition) if each.kind in (FieldKind.TEXT, FieldKind.TAGS)
        )
        stats = {each.key: ("An example",) for each in worded} | suggested(definition, dice)
        self.table = play(table, Create(character=SAMPLE.id, stats=stats), _GM, dice).table

    def sheet_context(self) -> dict[str, object]:
        rolls = self.definition.rolls
        return {
            "who": SAMPLE,
            "panel": {"roller": FORM, **PAGES.sheet_context(self.table, SAMPLE)},
            "preview": True,
            "definition": self.definition,
            "unused": [(rule, each) for rule in rolls for each in _unused_inputs(rule)],
        }

    def _fitted(self, throw: MakeRoll) -> MakeRoll:
        """Return the throw, or the first roll if an edit has removed the one that was chosen."""
        known = any(each.key == throw.kind for each in self.definition.rolls)
        return throw if known else MakeRoll(character=SAMPLE.id)

    def odds_context(self, throw: MakeRoll) -> dict[str, object]:
        """Return a roll's forecast with a bar for each outcome, or with none for each result."""
        if not self.definition.rolls:
            return {}
        throw = self._fitted(throw)
        rule = self.definition.roll(throw.kind)
        try:
            forecast = throw.forecast(self.table, SAMPLE)
            bars = forecast.chances[::-1]
            if not rule.outcomes:
                bars = chances(rule, throw.numbers(self.table, SAMPLE))
        except Refusal as refusal:
            return {"note": str(refusal)}
        if len(bars) > MOST_BARS:
            return {
                "forecast": forecast,
                "note": f"It has {len(bars):,} results, too many to chart.",
            }
        tones = {each.name: each.tone for each in rule.outcomes}
        return {
            "forecast": forecast,
            "note": forecast.note,
            "bars": [(each, tones.get(each.outcome, "mixed")) for each in bars],
            "likeliest": max((each.odds for each in bars), default=0),
        }

    def roll(self, throw: MakeRoll, dice: Dice) -> Record:
        return play(self.table, self._fitted(throw), _GM, dice).table.every(Record)[0]


def _unused_inputs(rule: RollRule) -> list[Input]:
    """Return the inputs that none of a roll's dice or formulas name."""
    texts = [rule.result, *(each.dice for each in rule.dice)]
    for outcome in (*rule.outcomes, *rule.also):
        texts += [outcome.when, *(each.formula for each in outcome.change)]
    for spend in rule.spends:
        texts += [spend.when, *(each.formula for each in spend.cost)]
    nodes = (node for text in texts if text for node in formulas_in(text))
    named = {name for node in nodes for name in names_in(node)}
    return [each for each in rule.inputs if each.key not in named]
