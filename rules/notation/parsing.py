"""Reading a roll from text. All of the text is understood, or it is refused.

sum     = product {("+" | "-") product}
product = signed {("*" | "x" | "/") signed}
signed  = {"+" | "-"} (number | throw | pool | "(" sum ")")
throw   = [number] "d" (number | "%" | "f") ["!"] {pick}
pool    = "{" sum {"," sum} "}" {pick}
pick    = ("kh" | "kl" | "dh" | "dl" | "k" | "ph" | "pl") [number]
"""

import re
from collections.abc import Callable

from rules.dice import FATE
from rules.notation import wording
from rules.notation.hints import EXAMPLE, not_understood, quoted
from rules.notation.limits import MOST_BRACKETS, MOST_CHARACTERS, MOST_DICE, MOST_SIDES, span
from rules.notation.spelling import split_label
from rules.notation.syntax import (
    Bracket,
    Chain,
    Choice,
    Negative,
    Notation,
    Number,
    Operator,
    Pick,
    Pool,
    Term,
    Throw,
    kept_ranks,
)
from rules.refusal import Reason, Refusal

__all__ = ["Notation", "parse"]

SUM = {"+": Operator.PLUS, "-": Operator.MINUS}
PRODUCT = {"*": Operator.TIMES, "x": Operator.TIMES, "/": Operator.DIVIDED}
NAMED_SIDES = {"%": 100, "f": FATE}
SYNONYMS = {"k": "kh", "ph": "dh", "pl": "dl"}
# A letter after a pick must start another pick or be x, so the error for "2d6 kick" quotes "kick".
PICK = r"([kdp][hl]|k)(?=[kdpx]|[^a-z]|$)(\d*)"
# A reading can be longer than the typed text: at worst, each "k" becomes "kh1".
LONGEST_READING = 4 * MOST_CHARACTERS


def parse(text: str, *, trusted: bool = False) -> Notation:
    """Parse dice notation. `trusted` allows a stored roll's reading, which may be longer."""
    if len(text) > (LONGEST_READING if trusted else MOST_CHARACTERS):
        raise Refusal(
            Reason.LIMIT, f"A roll can be {MOST_CHARACTERS} characters long, not {len(text):,}."
        )
    notation, label = split_label(text)
    term = _Reader(notation).whole()
    span(term)
    return Notation(term, wording.written(term), wording.explained(term), label)


class _Reader:
    """A recursive-descent parser. It ignores spaces, except to quote the player in errors."""

    def __init__(self, spaced: str) -> None:
        self.spaced = spaced
        self.text = spaced.replace(" ", "")
        self.at = self.depth = self.dice = 0

    def whole(self) -> Term:
        if not self.text:
            raise Refusal(Reason.INVALID, f"There is nothing to roll. {EXAMPLE}")
        if split := re.search(r"\d+ +\d+", self.spaced):
            raise _wrong(split[0], "has a space between digits. Close it up, or put a sign there.")
        term = self.sum()
        if self.at < len(self.text):
            raise self.stuck()
        return term

    def take(self, pattern: str) -> re.Match[str] | None:
        if found := re.compile(pattern).match(self.text, self.at):
            self.at = found.end()
        return found

    def stuck(self) -> Refusal:
        if self.at == len(self.text):
            hint = f'The roll stops short: put dice or a number after the last "{self.text[-1]}".'
            return Refusal(Reason.INVALID, hint)
        places = [place for place, character in enumerate(self.spaced) if character != " "]
        return not_understood(self.spaced[places[self.at] :])

    def sum(self) -> Term:
        return self.chain(SUM, lambda: self.chain(PRODUCT, self.signed))

    def chain(self, operators: dict[str, Operator], operand: Callable[[], Term]) -> Term:
        first, rest = operand(), []
        while operator := operators.get(self.text[self.at : self.at + 1]):
            self.at += 1
            rest.append((operator, operand()))
        return Chain(first, tuple(rest)) if rest else first

    def signed(self) -> Term:
        signs = self.take(r"[+-]+")
        term = self.operand()
        return Negative(term) if signs and signs[0].count("-") % 2 else term

    def operand(self) -> Term:
        if dice := self.take(r"(\d*)d(\d+|%|f)"):
            return self.throw(dice)
        if sideless := self.take(r"\d+d(?![a-z])|d(?![a-z])"):
            raise _wrong(sideless[0], "needs its sides as a plain number, as in 2d6, or % or F.")
        if number := self.take(r"\d+"):
            return Number(int(number[0]))
        if self.take(r"\("):
            return Bracket(self.enclosed(")")[0])
        if self.take(r"\{"):
            return self.pool()
        raise self.stuck()

    def enclosed(self, closing: str) -> list[Term]:
        self.depth += 1
        if self.depth > MOST_BRACKETS:
            raise Refusal(Reason.LIMIT, f"Brackets can go {MOST_BRACKETS} deep at most.")
        terms = [self.sum()]
        while closing == "}" and self.take(","):
            terms.append(self.sum())
        if self.at == len(self.text):
            raise Refusal(Reason.INVALID, f'A bracket is left open. Close it with "{closing}".')
        if not self.take(re.escape(closing)):
            raise self.stuck()
        self.depth -= 1
        return terms

    def throw(self, dice: re.Match[str]) -> Throw:
        piece, count = dice[0], int(dice[1] or 1)
        sides = NAMED_SIDES[dice[2]] if dice[2] in NAMED_SIDES else _sides(piece, int(dice[2]))
        if count == 0:
            raise _wrong(piece, "throws no dice. Throw at least one.")
        self.dice += count
        if self.dice > MOST_DICE:
            raise _wrong(piece, f"is too many: a roll can have {MOST_DICE:,} dice.", Reason.LIMIT)
        explodes = bool(self.take("!"))
        if explodes and sides == 1:
            raise _wrong(f"{piece}!", "would explode for ever. Give it 2 sides or more.")
        if explodes and sides == FATE:
            raise _wrong(f"{piece}!", "can't be rolled: Fate dice don't explode. Leave out the !.")
        if target := explodes and self.take(r"\d+|p(?![a-z])"):
            raise _wrong(f"!{target[0]}", "differs between rollers. A plain ! explodes top faces.")
        return Throw(count, sides, explodes, self.picks(count))

    def pool(self) -> Pool:
        entries = self.enclosed("}")
        if len(entries) == 1 and (pick := self.take(PICK)):
            raise _wrong(pick[0], "has one entry to choose from. Write 4d6kh3, or {d4, d8}kh1.")
        return Pool(tuple(entries), self.picks(len(entries)))

    def picks(self, count: int) -> tuple[Pick, ...]:
        picks: list[Pick] = []
        while found := self.take(PICK):
            pick = Pick(Choice(SYNONYMS.get(found[1], found[1])), int(found[2] or 1))
            left = kept_ranks(count, picks)
            if pick.count == 0:
                raise _wrong(found[0], "picks no dice. Keep or drop at least one.")
            if pick.count > len(left):
                raise _wrong(found[0], f"asks for more than the {len(left)} left to choose from.")
            if not pick.among(left):
                raise _wrong(found[0], "would leave no dice. Drop fewer, or throw more.")
            picks.append(pick)
        return tuple(picks)


def _sides(piece: str, sides: int) -> int:
    if sides == 0:
        raise _wrong(piece, "has no sides. For percentile dice, write d% or d100.")
    if sides > MOST_SIDES:
        raise _wrong(piece, f"is too large: a die can have {MOST_SIDES:,} sides.", Reason.LIMIT)
    return sides


def _wrong(piece: str, why: str, reason: Reason = Reason.INVALID) -> Refusal:
    return Refusal(reason, f"{quoted(piece)} {why}")
