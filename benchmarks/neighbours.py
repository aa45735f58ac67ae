"""How much one table's heaviest requests, or its flood of rolls, delay a roll at another table."""

import asyncio
import secrets
from collections.abc import Awaitable
from time import perf_counter
from typing import TypeVar
from urllib.parse import urlencode

from benchmarks.tables import LOST_AFTER, Table
from benchmarks.wire import Refused

T = TypeVar("T")

GAP_SECONDS = 0.05
TAIL_SECONDS = 0.5  # screens are redrawn after the reply
FLOOD_ROLLS, FLOOD_SECONDS = 900, 6.0


async def slowest_roll_during(work: Awaitable[T], neighbour: Table) -> tuple[T, float]:
    """Return the work's result, and the milliseconds of the neighbour's slowest roll meanwhile."""

    async def with_tail() -> T:
        result = await work
        await asyncio.sleep(TAIL_SECONDS)
        return result

    task, slowest = asyncio.create_task(with_tail()), 0.0
    while not task.done():
        slowest = max(slowest, await neighbour.roll() or LOST_AFTER)
        await asyncio.sleep(GAP_SECONDS)
    return task.result(), 1000 * slowest


async def flood(table: Table) -> dict[str, float]:
    """Send more rolls than the server can take, and press Pause in the middle of them."""
    began = perf_counter()

    async def roll(number: int) -> tuple[bool, float]:
        await asyncio.sleep(began + number * FLOOD_SECONDS / FLOOD_ROLLS - perf_counter())
        player, sent = table.players[number % len(table.players)], perf_counter()
        action = player.actions["roll"]
        form = urlencode([*action.fields, ("key", secrets.token_hex(12))]).encode()
        try:
            await player.browser.post(action.path, form, player.headers)
        except Refused as refused:
            if refused.status != 503:
                raise
            return False, perf_counter() - sent
        return True, perf_counter() - sent

    async def pause() -> float:
        await asyncio.sleep(FLOOD_SECONDS / 2)
        gm, sent = table.people[0], perf_counter()
        banners = [stream.arrival(b"is paused") for stream in table.streams]
        await gm.browser.post(f"{gm.page}pause/", b"", gm.headers)
        return max(await asyncio.wait_for(asyncio.gather(*banners), LOST_AFTER)) - sent

    pausing = asyncio.create_task(pause())
    answers = await asyncio.gather(*map(roll, range(FLOOD_ROLLS)))
    return {
        "flood_rolls": FLOOD_ROLLS,
        "flood_refused": sum(not served for served, _ in answers),
        "flood_slowest_answer_ms": 1000 * max(seconds for _, seconds in answers),
        "flood_pause_ms": 1000 * await pausing,
    }
