"""What is measured at tables that are seated. Times are in milliseconds."""

import asyncio
import re
from collections.abc import Awaitable, Callable, Mapping, Sequence
from statistics import median
from time import perf_counter
from urllib.parse import urljoin

from benchmarks.tables import Person, Table
from benchmarks.wire import Browser

IN_A_ROW = 10
BREATH = 0.01  # between two, so that neither meets the other's tail
ROLL_EVERY = 5.0

Trial = Callable[[], Awaitable[float | None]]


async def medians(trials: Mapping[str, Trial], count: int) -> dict[str, float]:
    """They take turns, so that whatever else slows the machine slows each alike."""
    times: dict[str, list[float]] = {name: [] for name in trials}
    in_a_row = min(count, IN_A_ROW)
    for _ in range(count // in_a_row + 1):
        for name, trial in trials.items():
            for _ in range(in_a_row):
                await asyncio.sleep(BREATH)
                if (seconds := await trial()) is None:
                    raise RuntimeError(f"A roll was lost, in measuring {name}.")
                times[name].append(1000 * seconds)
    return {name: median(each[in_a_row:]) for name, each in times.items()}


def opening(person: Person, path: str, after: Trial | None = None) -> Trial:
    """With `after`, each load follows a roll: so none finds the table as the last one left it."""

    async def trial() -> float:
        if after:
            await after()
            await asyncio.sleep(BREATH)
        began = perf_counter()
        await person.browser.get(path)
        return perf_counter() - began

    return trial


async def busy_evening(tables: Sequence[Table], seconds: float) -> dict[str, float]:
    """Each table rolls every five seconds by the clock, however late its last roll was."""

    async def roll_at(table: Table, moment: float) -> float | None:
        await asyncio.sleep(moment - perf_counter())
        try:
            return await table.roll()
        except (OSError, EOFError, RuntimeError):
            return None

    began, gap = perf_counter() + 1, ROLL_EVERY / len(tables)
    turns = range(round(seconds / gap))
    rolls = await asyncio.gather(
        *(roll_at(tables[n % len(tables)], began + n * gap) for n in turns)
    )
    times = sorted(1000 * each for each in rolls if each is not None)
    return {
        "p50_ms": median(times),
        "p95_ms": times[int(0.95 * len(times))],
        "rolls": len(rolls),
        "lost": len(rolls) - len(times),
    }


async def rolls_a_second(tables: Sequence[Table], seconds: float) -> float:
    """Each table rolls again as soon as all six have seen its last."""
    began = perf_counter()

    async def play(table: Table) -> int:
        rolls = 0
        while perf_counter() - began < seconds:
            rolls += await table.roll() is not None
        return rolls

    return sum(await asyncio.gather(*map(play, tables))) / (perf_counter() - began)


_NAMED = re.compile(
    r"""<link [^>]*href="([^"]+)"|<script [^>]*src="([^"]+)"|^import [^"]*"([^"]+)";"""
    r"""|url\("([^"]*-latin-600[^"]*)"\)""",
    re.MULTILINE,
)


async def first_load(person: Person) -> float:
    """The kilobytes of a page and of all that it names, with their headers: for a Latin text."""
    browser = Browser(person.browser.port, person.browser.cookies)
    wanted, weight = [person.page], 0
    for path in wanted:
        reply = await browser.get(path)
        weight += reply.on_the_wire
        for found in _NAMED.finditer(reply.body.decode(errors="ignore")):
            if (named := urljoin(path, found[found.lastindex or 0])) not in wanted:
                wanted.append(named)
    browser.close()
    return weight / 1000
