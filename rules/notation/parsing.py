"""Reading a roll from text. All of the text is understood, or it is refused.

roll    = [digits "#"] sum ["adv" | "dis"] ["#" label]
sum     = product {("+" | "-") product}
product = signed {("*" | "x" | "/") signed}
signed  = {"+" | "-"} (number | throw | pool | "(" sum ")")
throw   = [number] "d" (number | "%" | "f") (target "!" | ("!" | {"ro" number}) {pick} [target])
pool    = "{" sum {"," sum} "}" {pick}
pick    = ("kh" | "kl" | "dh" | "dl" | "k" | "ph" | "pl") [number]
target  = (">=" | "<=") number
number  = digits | whatever the caller's `Amounts` reads
"""

import re
from bisect import bisect_left
from collections.abc import Callable

from rules.dice import FATE, die_name, faces_of
from rules.notation import hints, wording
from rules.notation.amounts import Amounts
from rules.notation.hints import EXAMPLE, not_understood, quoted
from rules.notation.limits import (
    MOST_BRACKETS,
    MOST_CHARACTERS,
    MOST_DICE,
    MOST_REPEATS,
    MOST_SIDES,
    span,
)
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
    Target,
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
PICK_WORD = r"([kdp][hl]|k)(?=[kdpx]|[^a-z]|$)"
PICK = PICK_WORD + r"(\d*)"
# It must not be the end of a word or of an @name.
ADVANTAGE = re.compile(r"(?<![^\W\d])(?<!@)(?:(adv)(?:antage)?|dis(?:adv(?:antage)?)?) *$")
# A reading can be longer than the typed text: at worst, each "k" becomes "kh1".
LONGEST_READING = 4 * MOST_CHARACTERS
# What a lenient reading makes of a throw with no dice. Sums and pools leave it out.
NO_DICE = Number(0)


def parse(
    text: str, *, trusted: bool = False, amounts: Amounts | None = None, lenient: bool = False
) -> Notation:
    """Parse dice notation. `trusted` allows a stored roll's reading, which may be longer.

    `lenient` is for numbers that were worked out, not typed. A count or a size below 1 then throws
    no die, and any number may be kept, dropped or aimed at.
    """
    if len(text) > (LONGEST_READING if trusted else MOST_CHARACTERS):
        raise Refusal(
            Reason.LIMIT, f"A roll can be {MOST_CHARACTERS} characters long, not {len(text):,}."
        )
    notation, label = split_label(text)
    times, repeated, notation = notation.rpartition("#")
    repeats = int(times) if repeated else 1
    if not 1 <= repeats <= MOST_REPEATS:
        why = f"can't be rolled: repeat a roll from 1 to {MOST_REPEATS} times."
        raise _wrong(f"{repeats}#", why, Reason.LIMIT)
    term = _Reader(notation, repeats, amounts, lenient).whole()
    span(term)
    reading, explained = wording.written(term), wording.explained(term)
    if repeats > 1:
        reading, explained = f"{repeats}#{reading}", f"{repeats} rolls of {explained}"
    advice = "" if repeated else hints.how_to_repeat(notation)
    return Notation(term, reading, explained, label, repeats, advice)


class _Reader:
    """A recursive-descent parser. It ignores spaces, except to end a name and to quote errors."""

    def __init__(self, spaced: str, repeats: int, amounts: Amounts | None, lenient: bool) -> None:
        self.advantage = ADVANTAGE.search(spaced)
        self.spaced = spaced[: self.advantage.start()] if self.advantage else spaced
        self.text = self.spaced.replace(" ", "")
        self.places = [place for place, character in enumerate(self.spaced) if character != " "]
        self.repeats, self.amounts, self.lenient = repeats, amounts, lenient
        self.at = self.depth = self.dice = self.d20s = 0

    def whole(self) -> Term:
        if not self.text:
            raise Refusal(Reason.INVALID, f"There is nothing to roll. {EXAMPLE}")
        if split := re.search(r"\d+ +\d+", self.spaced):
            raise _wrong(split[0], f"has a space between digits. {hints.for_a_gap(self.spaced)}")
        term = self.sum()
        if self.at < len(self.text):
            raise self.stuck()
        if self.advantage and self.d20s != 1:
            raise _wrong(
                self.advantage[0].strip(),
                "is for a roll with just one d20. Otherwise throw two dice and keep one, "
                f"as in 2d6{'kh' if self.advantage[1] else 'kl'}1.",
            )
        return term

    def take(self, pattern: str) -> re.Match[str] | None:
        if found := re.compile(pattern).match(self.text, self.at):
            self.at = found.end()
        return found

    def number(self) -> int | None:
        if digits := self.take(r"\d+"):
            return int(digits[0])
        if not self.amounts or self.at == len(self.text):
            return None
        found = self.amounts.at(self.spaced, self.places[self.at])
        if found is None:
            return None
        self.at = bisect_left(self.places, found[1])
        return found[0]

    def since(self, start: int) -> str:
        return self.text[start : self.at]

    def stuck(self) -> Refusal:
        if self.at == len(self.text):
            hint = f'The roll stops short: put dice or a number after the last "{self.text[-1]}".'
            return Refusal(Reason.INVALID, hint)
        return not_understood(self.spaced[self.places[self.at] :], self.since(0))

    def sum(self) -> Term:
        return self.chain(SUM, lambda: self.chain(PRODUCT, self.signed))

    def chain(self, operators: dict[str, Operator], operand: Callable[[], Term]) -> Term:
        first, rest = operand(), list[tuple[Operator, Term]]()
        while operator := operators.get(self.text[self.at : self.at + 1]):
            self.at += 1
            term = operand()
            if first is NO_DICE and not rest and operator is Operator.PLUS:
                first = term
            elif term is not NO_DICE or operators is PRODUCT:
                rest.append((operator, term))
        return Chain(first, tuple(rest)) if rest else first

    def signed(self) -> Term:
        signs = self.take(r"[+-]+")
        term = self.operand()
        return Negative(term) if signs and signs[0].count("-") % 2 else term

    def operand(self) -> Term:
        start, number = self.at, self.number()
        if self.take(r"d(?![a-eg-z])"):
            return self.throw(start, 1 if number is None else number)
        if number is not None:
            return Number(number) if number >= 0 else Bracket(Negative(Number(-number)))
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

    def throw(self, start: int, count: int) -> Term:
        sides = self.sides(start)
        piece = self.since(start)
        if count < 1 and not self.lenient:
            raise _wrong(piece, "throws no dice. Throw at least one.")
        if sides is None or count < 1:
            count, sides = 0, sides or 2  # its suffixes must still be read
        self.count_dice(piece, count)
        rerolls, explodes = self.rerolls(sides), self.explodes(piece, sides)
        picks = self.picks(count)
        if explodes and not picks and (aim := self.take(r"[<>]=-?\d*")):
            why = "differs between rollers. For counting successes among exploding dice, write"
            raise _wrong(f"!{aim[0]}", f"{why} {piece}{aim[0]}!")
        target = self.target(sides)
        if target and not (explodes or picks):
            explodes = self.explodes(piece, sides)
        if explodes and rerolls:
            raise _wrong(self.since(start), "differs between rollers. Use ! or ro, not both.")
        if self.advantage and (count, sides, explodes, picks) == (1, 20, False, ()):
            self.d20s += 1
            self.count_dice(piece, 1)
            keep = Choice.KEEP_HIGHEST if self.advantage[1] else Choice.KEEP_LOWEST
            count, picks = 2, (Pick(keep, 1),)
        self.count_dice(piece, count if rerolls else 0)
        return Throw(count, sides, explodes, picks, rerolls, target) if count else NO_DICE

    def sides(self, start: int) -> int | None:
        """Return a die's sides, or None for no die."""
        if named := self.take("[%f]"):
            return NAMED_SIDES[named[0]]
        sides = self.number()
        piece = self.since(start)
        if sides is None:
            raise _wrong(piece, "needs its sides as a plain number, as in 2d6, or % or F.")
        if sides < 1 and not self.lenient:
            raise _wrong(piece, "has no sides. For percentile dice, write d% or d100.")
        if sides > MOST_SIDES:
            raise _wrong(piece, f"is too large: a die can have {MOST_SIDES:,} sides.", Reason.LIMIT)
        return sides if sides > 0 else None

    def count_dice(self, piece: str, count: int) -> None:
        self.dice += count * self.repeats
        if self.dice > MOST_DICE:
            raise _wrong(piece, f"is too many: a roll can have {MOST_DICE:,} dice.", Reason.LIMIT)

    def rerolls(self, sides: int) -> tuple[int, ...]:
        faces = set()
        while found := self.take(r"ro(?=[\d(@])"):
            face = self.number()
            if face is None or not (self.lenient or face in faces_of(sides)):
                raise _wrong(self.since(found.start()), f"needs a face of a {die_name(sides)}.")
            faces.add(face)
        return tuple(sorted(face for face in faces if face in faces_of(sides)))

    def explodes(self, piece: str, sides: int) -> bool:
        if not self.take("!"):
            return False
        if sides == 1 and not self.lenient:
            raise _wrong(f"{piece}!", "would explode for ever. Give it 2 sides or more.")
        if sides == FATE:
            raise _wrong(f"{piece}!", "can't be rolled: Fate dice don't explode. Leave out the !.")
        if target := self.take(r"\d+|p(?![a-z])"):
            raise _wrong(f"!{target[0]}", "differs between rollers. A plain ! explodes top faces.")
        return sides > 1

    def target(self, sides: int) -> Target | None:
        found = self.take("([<>])=(-?)")
        if not found:
            return None
        number, faces = self.number(), faces_of(sides)
        piece = self.since(found.start())
        if number is None:
            raise _wrong(piece, "needs a number for counting successes, as in 5d10>=8.")
        target = Target(-number if found[2] else number, at_least=found[1] == ">")
        if target.number not in faces and not self.lenient:
            which = "every" if target.met_by(faces[0]) else "no"
            raise _wrong(
                piece,
                f"counts single dice, and {which} {die_name(sides)} would count. "
                "To compare the total, leave it out and read the result.",
            )
        return target

    def pool(self) -> Term:
        entries = self.enclosed("}")
        if len(entries) == 1 and (pick := self.take(PICK)):
            raise _wrong(pick[0], "has one entry to choose from. Write 4d6kh3, or {d4, d8}kh1.")
        entries = [each for each in entries if each is not NO_DICE]
        picks = self.picks(len(entries))
        if len(entries) == 1 and picks and kept_ranks(1, picks):
            return entries[0] if isinstance(entries[0], Throw) else Bracket(entries[0])
        return Pool(tuple(entries), picks) if entries else NO_DICE

    def picks(self, count: int) -> tuple[Pick, ...]:
        picks: list[Pick] = []
        while found := self.take(PICK_WORD):
            number = self.number()
            choice = Choice(SYNONYMS.get(found[1], found[1]))
            pick = Pick(choice, 1 if number is None else max(number, 0))
            if not self.lenient:
                _demand_a_choice(self.since(found.start()), pick, kept_ranks(count, picks))
            if pick.count or choice in (Choice.KEEP_HIGHEST, Choice.KEEP_LOWEST):
                picks.append(pick)
        return tuple(picks)


def _demand_a_choice(piece: str, pick: Pick, left: range) -> None:
    if pick.count == 0:
        raise _wrong(piece, "picks no dice. Keep or drop at least one.")
    if pick.count > len(left):
        raise _wrong(piece, f"asks for more than the {len(left)} left to choose from.")
    if not pick.among(left):
        raise _wrong(piece, "would leave no dice. Drop fewer, or throw more.")


def _wrong(piece: str, why: str, reason: Reason = Reason.INVALID) -> Refusal:
    return Refusal(reason, f"{quoted(piece)} {why}")
