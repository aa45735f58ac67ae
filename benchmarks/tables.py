"""A GM and their players at a running server, or six listeners at the floor."""

import asyncio
import html
import re
import secrets
from dataclasses import dataclass, field
from time import perf_counter
from urllib.parse import urlencode

from benchmarks.orders import ROLLS_A_SCENE, Place, Staged
from benchmarks.wire import Browser, Stream

LOST_AFTER = 10.0


@dataclass
class Person:
    browser: Browser
    page: str = ""
    stream: str = ""
    roll: str = ""
    fields: list[tuple[str, str]] = field(default_factory=list)
    headers: dict[str, str] = field(default_factory=dict)


@dataclass
class Table:
    people: list[Person]
    scene: int = 0  # the floor has none
    streams: list[Stream] = field(default_factory=list)
    _turn: int = 0

    @property
    def players(self) -> list[Person]:
        return self.people[1:]

    async def listen(self) -> "Table":
        self.streams = [await Stream.open(each.browser, each.stream) for each in self.people]
        return self

    async def roll(self) -> float | None:
        """Seconds from the next player's POST until every stream has the card; None if lost."""
        self._turn += 1
        if self.scene and self._turn % ROLLS_A_SCENE == 0:
            await self._end_scene()
        player, mark = self.players[self._turn % len(self.players)], secrets.token_hex(8)
        form = [
            *player.fields,
            ("question", f"Does it hold? {mark}"),
            ("key", secrets.token_hex(12)),
        ]
        body = urlencode(form).encode()
        arrivals = [stream.arrival(mark.encode()) for stream in self.streams]
        began = perf_counter()
        await player.browser.post(player.roll, body, player.headers)
        _, missing = await asyncio.wait(arrivals, timeout=LOST_AFTER)
        return None if missing else max(each.result() for each in arrivals) - began

    async def _end_scene(self) -> None:
        gm, ended = self.people[0], [each.arrival(b"ends") for each in self.streams]
        path, form = f"{gm.page}moves/end-scene/", f"scene={self.scene}".encode()
        self.scene += 1
        await gm.browser.post(path, form, gm.headers)
        await asyncio.wait(ended, timeout=LOST_AFTER)

    def leave(self) -> None:
        for stream in self.streams:
            stream.close()
        for person in self.people:
            person.browser.close()


async def sit_down(port: int, staged: Staged) -> Table:
    """Each opens their personal link, and takes from the page what its scripts would."""
    return Table([await _arrive(Browser(port), place) for place in staged.places], staged.scene)


async def _arrive(browser: Browser, place: Place) -> Person:
    page = (await browser.get(place.link)).body.decode()
    said = dict(re.findall(r'data-(stream|cursor|seat)="(.*?)"', page))
    headers = {
        "X-CSRFToken": browser.cookies["toughluck_csrf"],
        "Origin": f"http://127.0.0.1:{browser.port}",
        "Seat": said["seat"],
        "HX-Request": "true",
    }
    stream = f"{html.unescape(said['stream'])}&cursor={said['cursor']}"
    return Person(browser, place.page, stream, place.roll, place.fields, headers)


def at_the_floor(port: int, number: int) -> Table:
    room = f"/{number}"
    return Table([Person(Browser(port), stream=room, roll=room) for _ in range(6)])
