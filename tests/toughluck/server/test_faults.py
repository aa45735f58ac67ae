"""Six clients play on while the server is killed twenty times."""

import json
import random
import sys
import threading
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from itertools import count, cycle, islice
from urllib.parse import urlsplit

import httpx
import msgspec
import pytest

from rules.changes import Add, Change, Lasting, Set, apply, value_at
from rules.lucky6.sheet import GAME, Sheet
from rules.places import Kind
from tests.support.servers.lives import AFTER_COMMIT, BEFORE_COMMIT, FROM_OUTSIDE, lives_of
from tests.support.servers.server import PATIENCE, own_server
from tests.support.servers.wire import database_of

KILLS = 20
DEMO = f"(SELECT id FROM campaigns_campaign WHERE demo = '{GAME}')"

pytestmark = [
    pytest.mark.slow,
    pytest.mark.postgres,
    pytest.mark.skipif(sys.platform != "linux", reason="forks, and reserves a port"),
]


class Evening:
    """What the clients share: which life the server is in, and every answer that they have had."""

    def __init__(self):
        self.news = threading.Condition()
        self.life = 0
        self.over = False
        self.answers = {}
        self.unanswered = set()

    def wait_until(self, condition):
        with self.news:
            assert self.news.wait_for(condition, PATIENCE)

    def next_life(self, last=False):
        with self.news:
            self.life, self.over = self.life + 1, last
            self.news.notify_all()

    def wait_for_answers(self, more):
        enough = len(self.answers) + more
        self.wait_until(lambda: len(self.answers) >= enough)

    def tap(self, visitor, path, key, form):
        """Send an action, with the same key, until it is answered."""
        while True:
            life = self.life
            try:
                reply = visitor.http.post(visitor.table.join(path), data=form | {"key": key})
            except httpx.TransportError:
                self.unanswered.add((life, key))
                self.wait_until(lambda life=life: self.life > life)
                continue
            with self.news:
                self.answers[key] = reply
                self.news.notify_all()
            return int(reply.headers.get("Entry", 0))


def a_players_actions(character, chance):
    for turn in count():
        roll = yield "moves/lucky6.roll/", {"character": character, "advantage": "typed:a torch"}
        yield "moves/lucky6.spend-luck/", {"roll": roll}
        if chance.random() < 0.5:
            yield "moves/lucky6.add-gear/", {"character": character, "name": f"flare {turn}"}


def the_gms_actions(party, chance):
    while True:
        who = {"character": chance.choice(party)}
        yield "moves/lucky6.adjust-luck/", who | {"amount": chance.choice([-1, 1, 2, 3])}
        harm = yield "moves/lucky6.harm/", who | {"severity": "light", "name": "bruised"}
        yield f"entries/{harm}/undo/", {}


def play(evening, name, visitor, actions):
    entry = None
    for tap in count():
        if evening.over:
            return
        path, form = actions.send(entry)
        entry = evening.tap(visitor, path, f"{name}-{tap}", form)


def rows(server, query):
    with database_of(server) as database:
        return database.execute(query).fetchall()


def from_json(column):
    return json.loads(column) if isinstance(column, str) else column  # SQLite's is text


def sheets_of(server):
    query = f"SELECT id, sheets FROM characters_character WHERE campaign_id = {DEMO} AND NOT npc"
    return {pk: msgspec.convert(from_json(kept)[GAME], Sheet) for pk, kept in rows(server, query)}


def replayed(sheets, changes):
    sheets = dict(sheets)
    for change in changes:
        place = change.place
        if place.kind is Kind.SHEET and not isinstance(change, Lasting):
            if isinstance(change, Set):
                assert value_at(sheets[place.id], place.path) == change.old
            sheets[place.id] = apply(sheets[place.id], change)
    return sheets


@pytest.fixture
def server(tmp_path, staged):
    with own_server(tmp_path, staged) as server:
        yield server


def test_twenty_kills_lose_nothing_double_nothing_and_leave_sheets_true_to_the_journal(
    server, staged, visit, tmp_path
):
    before = sheets_of(server)
    evening, chance = Evening(), random.Random(0)
    with (
        ThreadPoolExecutor(6) as threads,
        (tmp_path / "log").open("w") as errors,
        lives_of(server, errors) as lives,
    ):
        lives.begin()
        links = [*staged.links("Player.*Lucky 6"), *staged.links("GM .Lucky 6") * 3]
        visitors = [visit(lives.url + urlsplit(link).path) for link in links]
        scripts = [a_players_actions(each.character, random.Random(1)) for each in visitors[:3]]
        scripts += [the_gms_actions(list(before), random.Random(seed)) for seed in range(3)]
        clients = [
            threads.submit(play, evening, name, visitor, script)
            for name, visitor, script in zip("abcdef", visitors, scripts, strict=True)
        ]
        deaths = list(islice(cycle([FROM_OUTSIDE, BEFORE_COMMIT, AFTER_COMMIT]), KILLS))
        try:
            for life, death in enumerate(deaths):
                if life:
                    lives.begin(death, 0 if death == FROM_OUTSIDE else chance.randint(3, 9))
                    evening.next_life()
                if death == FROM_OUTSIDE:
                    evening.wait_for_answers(chance.randint(3, 9))
                    lives.kill()
                lives.wait_for_death()
            lives.begin()
        finally:
            evening.next_life(last=True)
        for client in clients:
            client.result()
    assert (tmp_path / "log").read_text() == ""

    start = visitors[0].cursor
    journal = rows(
        server,
        "SELECT number, key, kind, stored_changes FROM campaigns_entry "
        f"WHERE campaign_id = {DEMO} AND number > {start} ORDER BY number",
    )
    numbers = [number for number, *_ in journal]
    ((last_entry,),) = rows(server, f"SELECT last_entry FROM campaigns_campaign WHERE id = {DEMO}")
    assert numbers == list(range(start + 1, last_entry + 1))

    # Each action was taken or refused, and the journal holds just those that were taken.
    assert {reply.status_code for reply in evening.answers.values()} <= {204, 404, 409}
    taken = {key: reply for key, reply in evening.answers.items() if reply.status_code == 204}
    acknowledged = sorted((int(reply.headers["Entry"]), key) for key, reply in taken.items())
    assert [number for number, _ in acknowledged] == numbers, "An action was lost or doubled."
    assert acknowledged == [(number, key) for number, key, *_ in journal]

    changes = [
        change
        for *_, kept in journal
        for change in msgspec.convert(from_json(kept), tuple[Change, ...])
    ]
    assert sheets_of(server) == replayed(before, changes) != before
    tallies = rows(
        server,
        "SELECT character_id, amount FROM characters_tally JOIN campaigns_entry AS entry "
        f"ON entry.id = entry_id WHERE campaign_id = {DEMO} AND number > {start}",
    )
    counted = (each for each in changes if isinstance(each, Add) and each.place.kind is Kind.SHEET)
    assert Counter(tallies) == Counter((each.place.id, each.amount) for each in counted)
    rolls = f"SELECT number FROM rolls_roll WHERE campaign_id = {DEMO} AND number > {start}"
    thrown = [(number,) for number, _, kind, _ in journal if kind == "lucky6.roll"]
    assert sorted(rows(server, rolls)) == thrown

    # Or the run would show nothing: every kill cut somebody off, and some after their commit.
    assert {life for life, _ in evening.unanswered} == set(range(KILLS))
    repeats = sum("Repeat" in reply.headers for reply in taken.values())
    assert repeats >= deaths.count(AFTER_COMMIT)
    print(f"{len(taken)} actions, {len(evening.unanswered)} retries, {repeats} already done")
