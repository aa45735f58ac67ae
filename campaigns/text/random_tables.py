"""Finding the random tables in a Markdown text."""

import re
import zlib
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import groupby, pairwise, product

from markdown_it.token import Token

from campaigns.text.markdown_parser import block_tokens
from campaigns.text.wiki_links import without_links
from rules.refusal import Refusal

MOST_SIDES = 1000
MOST_DICE = 10

_USUAL_SIDES = (2, 4, 6, 8, 10, 12, 20, 100, 1000)
_DIGIT_DICE = {66: (2, 6), 666: (3, 6), 88: (2, 8), 44: (2, 4)}
_DIE_HEADER = re.compile(
    r"(?:(?:dice|die|roll):? ?)?\(?(?P<count>[0-9]{1,2})? ?d ?(?P<sides>[0-9]{1,4}|%)"
    r"(?: ?(?P<plus>[+-] ?[0-9]{1,2}))?\)?(?: (?:roll|result))?"
)
_UNNAMED_DIE_HEADERS = {"roll", "die", "dice", "d", "die roll", "dice roll"}
_RANGE = re.compile(
    r"(?P<low>[0-9]{1,4})(?: ?(?:-{1,2}|to) ?(?P<high>[0-9]{1,4}))?\.?"
    r"|(?P<at_least>[0-9]{1,4}) ?(?:\+|or more|or higher)"
    r"|(?P<at_most>[0-9]{1,4}) ?(?:-|or less|or lower)"
)
_PLAINER = str.maketrans("\u2010\u2011\u2012\u2013\u2014\u2212", "------", "*_`")
_MOST_RANGES = 10  # in one row
_MOST_LISTED = 8  # in one warning


@dataclass(frozen=True)
class Die:
    """What is rolled on a table. With `digits`, each die is one digit of the result, as in d66."""

    count: int
    sides: int
    plus: int = 0
    digits: bool = False

    def __str__(self) -> str:
        if self.digits:
            return "d" + str(self.sides) * self.count
        count, plus = self.count if self.count > 1 else "", f"{self.plus:+}" if self.plus else ""
        return f"{count}d{self.sides}{plus}"

    def total(self, faces: Iterable[int]) -> int:
        return int("".join(map(str, faces))) if self.digits else sum(faces) + self.plus

    @property
    def results(self) -> Sequence[int]:
        """Every possible result, in order."""
        if self.digits:
            return _digit_results(self)
        return range(self.count + self.plus, self.count * self.sides + self.plus + 1)


@cache
def _digit_results(die: Die) -> tuple[int, ...]:
    return tuple(map(die.total, product(range(1, die.sides + 1), repeat=die.count)))


@dataclass(frozen=True)
class Row:
    """A range of results. `cells` are Markdown, and `position` counts the rows above."""

    low: int
    high: int
    cells: tuple[str, ...]
    position: int

    @property
    def text(self) -> str:
        return " · ".join(filter(None, self.cells))


@dataclass(frozen=True)
class RandomTable:
    """A table or a numbered list that can be rolled on. `heading` is the nearest one above it."""

    dice: Die
    rows: tuple[Row, ...]
    warnings: tuple[str, ...]
    heading: str
    is_list: bool = False

    @property
    def die(self) -> str:
        return str(self.dice)

    @property
    def checksum(self) -> int:
        """What a request calls the table. It changes with the table, but not with its place."""
        return zlib.crc32(repr(self).encode())

    def rows_for(self, result: int) -> list[Row]:
        """Return no row in a gap, and several where rows overlap."""
        return [row for row in self.rows if row.low <= result <= row.high]


def tables_in(text: str, *, numbered_lists: bool) -> list[RandomTable]:
    """Return a text's random tables. A text that is past the parser's limits has none."""
    try:
        found = tables_among(block_tokens(text)).values()
    except Refusal:
        return []
    return [table for table in found if numbered_lists or not table.is_list]


def tables_among(tokens: Sequence[Token]) -> dict[int, RandomTable]:
    """Return the random tables, by the index of the token that opens each."""
    found, heading = {}, ""
    for at, token in enumerate(tokens):
        if token.type == "heading_open":
            heading = without_links(tokens[at + 1].content)[:300]
        elif token.type == "table_open":
            found[at] = _from_table(list(_inside(tokens, at)), heading)
        elif token.type == "ordered_list_open" and token.level == 0:
            found[at] = _from_list(list(_inside(tokens, at)), heading)
    return {at: table for at, table in found.items() if table}


def _inside(tokens: Sequence[Token], opening: int) -> Iterator[Token]:
    at = opening + 1
    while tokens[at].level > tokens[opening].level:
        yield tokens[at]
        at += 1


def _from_table(tokens: list[Token], heading: str) -> RandomTable | None:
    lines = groupby((token for token in tokens if token.type == "inline"), lambda cell: cell.map)
    (first, *columns), *body = ([cell.content for cell in cells] for _, cells in lines)
    die = _die_in(first)
    if not (columns and body and (die or _plain(first) in _UNNAMED_DIE_HEADERS)):
        return None
    labelled = [(label, tuple(results)) for label, *results in body]
    warnings = []
    if die is None:
        die = _guess([label for label, _ in labelled])
        if die is None:
            return None
        warnings.append(f"The first column names no die, so {die} was guessed.")
    rows, problems = _rows(die, labelled)
    if not rows:
        return None
    return RandomTable(die, rows, (*warnings, *problems), heading)


def _from_list(tokens: list[Token], heading: str) -> RandomTable | None:
    items = [at for at, t in enumerate(tokens) if t.type == "list_item_open" and t.level == 1]
    numbers = [int(tokens[at].attrs["value"]) for at in items]
    if len(items) < 2 or not 2 <= max(numbers) <= MOST_SIDES:
        return None
    die = _summed(min(numbers), max(numbers)) or Die(1, max(numbers))
    labelled = [
        (str(number), ("\n".join(t.content for t in _inside(tokens, at) if t.content),))
        for number, at in zip(numbers, items, strict=True)
    ]
    return RandomTable(die, *_rows(die, labelled), heading, is_list=True)


def _plain(cell: str) -> str:
    return " ".join(cell[:200].translate(_PLAINER).lower().split())


def _die_in(header: str) -> Die | None:
    """Return the die that a table's first header cell names."""
    found = _DIE_HEADER.fullmatch(_plain(header))
    if found is None:
        return None
    count, plus = int(found["count"] or 1), int((found["plus"] or "0").replace(" ", ""))
    sides = 100 if found["sides"] in ("%", "00") else int(found["sides"])
    if count == 1 and not plus and sides in _DIGIT_DICE:
        return Die(*_DIGIT_DICE[sides], digits=True)
    fits = 1 <= count <= MOST_DICE and sides >= 2 and count * sides <= MOST_SIDES
    return Die(count, sides, plus) if fits else None


def _summed(low: int, high: int) -> Die | None:
    """Return the dice whose sum runs from `low` to `high`, such as 2d6 for 2 to 12."""
    fits = 2 <= low <= 4 and high % low == 0 and high // low in _USUAL_SIDES[1:]
    return Die(low, high // low) if fits else None


def _guess(labels: list[str]) -> Die | None:
    typed = [each for label in labels for each in re.findall("[0-9]+", _plain(label))]
    numbers = [int(each) or 10 ** len(each) for each in typed]
    if not numbers or max(numbers) > MOST_SIDES:
        return None
    low, high = min(numbers), max(numbers)
    if (low, high) == (11, 66):
        return Die(2, 6, digits=True)
    return _summed(low, high) or Die(1, next(each for each in _USUAL_SIDES if each >= high))


def _ranges(label: str, die: Die, least: int, most: int) -> list[tuple[int, int]]:
    """Return the ranges in a row's first cell, or none if it can't be read."""

    def number(typed: str) -> int:
        zero_is_highest = die.count == 1 and not die.plus and die.sides in (10, 100, 1000)
        return int(typed) or (die.sides if zero_is_highest else 0)

    ranges: list[tuple[int, int]] = []
    for part in _plain(label).split(",", _MOST_RANGES - 1):
        found = _RANGE.fullmatch(part.strip())
        if found is None:
            return []
        if found["at_least"]:
            low = number(found["at_least"])
            high = max(low, most)
        elif found["at_most"]:
            high = number(found["at_most"])
            low = min(high, least)
        else:
            low, high = number(found["low"]), number(found["high"] or found["low"])
            if low > high and int(found["low"]) == 0:  # 00-09, in a table that ends at 99
                ranges.append((low, low))
                low = 1
        if low > high:
            return []
        if ranges and ranges[-1][1] + 1 == low:
            low = ranges.pop()[0]
        ranges.append((low, high))
    return ranges


def _rows(
    die: Die, labelled: Sequence[tuple[str, tuple[str, ...]]]
) -> tuple[tuple[Row, ...], tuple[str, ...]]:
    """Return the rows that can be read, and warnings about the table as a whole."""
    results = die.results
    rows, unread, beyond = [], [], []
    for position, (label, cells) in enumerate(labelled):
        ranges = _ranges(label, die, results[0], results[-1])
        rows += [Row(low, high, cells, position) for low, high in ranges]
        if not ranges:
            unread.append(f"“{label[:20]}”")
        elif any(end not in results for each in ranges for end in each):
            beyond.append(f"“{label[:20]}”")
    gaps, overlaps = _gaps_and_overlaps(results, rows)
    problems = {
        "Nothing for {}.": gaps,
        "More than one row for {}.": overlaps,
        f"{die} can’t roll all of {{}}.": beyond,
        "Not a number or a range: {}.": unread,
    }
    return tuple(rows), tuple(say.format(_listed(each)) for say, each in problems.items() if each)


def _gaps_and_overlaps(results: Sequence[int], rows: list[Row]) -> tuple[list[str], list[str]]:
    """Return the ranges of results that no row covers, and those that several do."""
    # How the number of covering rows changes, at each index of the results.
    changes = Counter(bisect_left(results, row.low) for row in rows)
    changes.subtract(bisect_right(results, row.high) for row in rows)
    edges = {0, len(results), *(at for at, change in changes.items() if change)}
    gaps: list[str] = []
    overlaps: list[str] = []
    covering = 0
    for start, end in pairwise(sorted(edges)):
        covering += changes[start]
        if covering != 1:
            low, high = results[start], results[end - 1]
            words = f"{low}\N{EN DASH}{high}" if low < high else str(low)
            (overlaps if covering else gaps).append(words)
    return gaps, overlaps


def _listed(items: list[str]) -> str:
    more = len(items) - _MOST_LISTED
    return ", ".join(items[:_MOST_LISTED]) + (f" and {more} more" if more > 0 else "")
