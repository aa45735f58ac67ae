"""A GM and their players at a running server, or six listeners at the floor."""

import asyncio
import html
import re
import secrets
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import count, cycle
from time import perf_counter
from urllib.parse import urlencode

from benchmarks import cast
from benchmarks.orders import ROLLS_A_SCENE, Action, Place, Staged
from benchmarks.wire import Browser, Refused, Reply, Stream

LOST_AFTER = 10.0

_starts = count()  # each table starts at another point of the mix


@dataclass
class Person:
    browser: Browser
    page: str = ""
    stream: str = ""
    actions: dict[str, Action] = field(default_factory=dict)
    headers: dict[str, str] = field(default_factory=dict)
    signs: Iterator[str] = field(default_factory=lambda: cycle("-+"))


@dataclass
class Table:
    people: list[Person]
    scene: int = 0  # the floor has none
    streams: list[Stream] = field(default_factory=list)
    _turn: int = 0
    _played: int = field(default_factory=lambda: next(_starts))

    @property
    def players(self) -> list[Person]:
        return self.people[1:]

    async def listen(self) -> "Table":
        self.streams = [await Stream.open(each.browser, each.stream) for each in self.people]
        return self

    async def play(self) -> float | None:
        """Take the next action of the mix, and return its seconds as `act` does."""
        self._played += 1
        return await self.act(cast.MIX[self._played % len(cast.MIX)])

    async def act(self, name: str) -> float | None:
        """Return the seconds from an action's POST until every stream has it; None if it is lost.

        The players take turns.
        """
        self._turn += 1
        gm, player = self.people[0], self.players[self._turn % len(self.players)]
        sender, action = player, Action(f"{gm.page}say/", [("text", cast.PROSE)])
        if name == "end":
            sender, action = gm, Action(f"{gm.page}moves/end-scene/", [("scene", str(self.scene))])
        elif name != "talk":
            action = player.actions[name]
            sender = player if action.is_roll else gm
        try:
            began, reply = await _send(sender, action, player.signs)
        except Refused as refusal:
            if refusal.status != 409 or not any("{sign}" in value for _, value in action.fields):
                raise
            # The dice had set that level already, so set the other.
            began, reply = await _send(sender, action, player.signs)
        self.scene += name == "end"
        arrivals = [stream.reaching(int(reply.header("entry"))) for stream in self.streams]
        _, missing = await asyncio.wait(arrivals, timeout=LOST_AFTER)
        return None if missing else max(each.result() for each in arrivals) - began

    async def repeat(self, name: str) -> float | None:
        """Time an action. A scene ends now and then, untimed, so that nothing piles up."""
        self._played += 1
        if self.scene and self._played % ROLLS_A_SCENE == 0:
            await self.act("end")
        return await self.act(name)

    async def roll(self) -> float | None:
        return await self.repeat("roll")

    def leave(self) -> None:
        for stream in self.streams:
            stream.close()
        for person in self.people:
            person.browser.close()


async def _send(sender: Person, action: Action, signs: Iterator[str]) -> tuple[float, Reply]:
    """Post an action, and return when it was sent and the reply."""
    question = [("question", "Does it hold?")] if action.is_roll else []
    fields = [(k, v.format(sign=next(signs)) if "{sign}" in v else v) for k, v in action.fields]
    body = urlencode([*fields, *question, ("key", secrets.token_hex(12))]).encode()
    return perf_counter(), await sender.browser.post(action.path, body, sender.headers)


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
    return Person(browser, place.page, stream, place.actions, headers)


def at_the_floor(port: int, number: int) -> Table:
    room = f"/{number}"
    return Table(
        [
            Person(Browser(port), stream=room, actions={"roll": Action(room, [], True)})
            for _ in range(6)
        ]
    )
