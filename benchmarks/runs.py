"""Each part of the benchmark: what it stages, what it starts, and the figures that it gives."""

import asyncio
import re
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from time import perf_counter
from typing import Any

from benchmarks import cast, heaviest, servers, world
from benchmarks.browsing import tap_to_screen
from benchmarks.measures import (
    Trial,
    busy_evening,
    first_load,
    medians,
    opening,
    play_alone,
    rolls_a_second,
)
from benchmarks.neighbours import TAIL_SECONDS, flood, slowest_roll_during
from benchmarks.orders import Order, Staged
from benchmarks.tables import Person, Table, at_the_floor, sit_down
from rules.registry import GAMES

Figures = dict[str, Any]

TABLES = 300
BUSY_SECONDS = 30
FLAT_OUT_TABLES, FLAT_OUT_SECONDS = 8, 10
ROLLS = 160
IMPORTED_NOTES, WORDS_IN_A_NOTE = 600, 800  # 4 MB
ACTIONS = ("roll", "hindered", "award", "end")
OTHER_TABLES = {key: (key,) for key in GAMES if key != "lucky6"} | {"all_four": tuple(GAMES)}


async def _seated(port: int, staged: Sequence[Staged]) -> list[Table]:
    return [await (await sit_down(port, each)).listen() for each in staged]


def _own_pages(people: Sequence[Person]) -> list[tuple[Person, str]]:
    return [(each, each.page) for each in people]


def _leave(tables: Sequence[Table]) -> None:
    for table in tables:
        table.leave()


async def _backed_up(data: Path) -> None:
    """A server takes the day's backup soon after it starts, which is no part of any measure."""
    async with asyncio.timeout(servers.PATIENCE):
        while not list(data.glob("backups/daily-*.zip")):
            await asyncio.sleep(0.1)


async def one_table(folder: Path) -> Figures:
    data = folder / "one"
    parties = (Order(f"of_{size}", players=size, rolls=12) for size in (2, 12))
    staged = servers.fill(data, [Order("table"), *parties])
    with servers.floor(folder) as floor, servers.product(data) as (server, start):
        unseen = await sit_down(server.port, staged["of_2"][0])  # so that templates are loaded
        place, player = staged["table"][0].places[1], unseen.players[0]
        player.browser.cookies["toughluck_seats"] += "." + place.link.split("/")[-2]
        cold = await opening([(player, place.page)])()
        (table,) = await _seated(server.port, staged["table"])
        bare = await at_the_floor(floor.port, 0).listen()
        gm, player = table.people[:2]
        weights = [await first_load(each) for each in (player, gm)]
        await _backed_up(data)
        trials = {name: partial(table.repeat, name) for name in ACTIONS}
        ms = await medians({"floor": bare.roll, **trials}, ROLLS // 2)
        mix = await play_alone(table, 8 * len(cast.MIX))
        pages = {"sheet": _own_pages(table.players), "dashboard": _own_pages([gm])}
        ms |= await medians({name: opening(p, table.play) for name, p in pages.items()}, ROLLS // 4)
        _leave([table, bare, unseen])
    assert cold
    return {
        "floor_p50_ms": ms["floor"],
        **{f"{name}_p50_ms": ms[name] for name in ACTIONS},
        **{f"{name}_p50_ratio": ms[name] / ms["floor"] for name in ACTIONS},
        **{f"mix_{name}": figure for name, figure in mix.items()},
        "autosave_regions": staged["table"][0].autosave_regions,
        "sheet_ms": ms["sheet"],
        "sheet_ratio": ms["sheet"] / ms["floor"],
        "sheet_cold_ms": 1000 * cold,
        "sheet_queries": staged["table"][0].queries["sheet"],
        "dashboard_ms": ms["dashboard"],
        "dashboard_queries_2": staged["of_2"][0].queries["dashboard"],
        "dashboard_queries_12": staged["of_12"][0].queries["dashboard"],
        "first_load_kb": weights[0],
        "first_load_dashboard_kb": weights[1],
        "start_s": start,
    }


async def other_games(folder: Path) -> Figures:
    data = folder / "games"
    orders = [Order(name, games) for name, games in OTHER_TABLES.items()]
    staged = servers.fill(data, [*orders, Order("browser")])
    with servers.floor(folder) as floor, servers.product(data) as (server, _):
        tables = await _seated(server.port, [staged[name][0] for name in OTHER_TABLES])
        bare = await at_the_floor(floor.port, 0).listen()
        trials: dict[str, Trial] = dict(zip(OTHER_TABLES, (t.roll for t in tables), strict=True))
        await _backed_up(data)
        ms = await medians({"floor": bare.roll, **trials}, ROLLS // 2)
        _leave([*tables, bare])
        tap = await asyncio.to_thread(tap_to_screen, server.port, staged["browser"][0], 15)
    ratios = {f"roll_{name}_ratio": ms[name] / ms["floor"] for name in OTHER_TABLES}
    return {**{f"roll_{name}_ms": ms[name] for name in OTHER_TABLES}, **ratios, "tap_ms": tap}


async def many_tables(folder: Path) -> Figures:
    """A quarter of them play each game."""
    data = folder / "many"
    staged = servers.fill(data, [Order(key, (key,), copies=TABLES // len(GAMES)) for key in GAMES])
    in_turn = [each for group in zip(*staged.values(), strict=True) for each in group]
    with servers.floor(folder) as floor:
        tables = [await at_the_floor(floor.port, number).listen() for number in range(TABLES)]
        bare = await busy_evening([each.roll for each in tables], 20, BUSY_SECONDS)
        bare_memory = floor.megabytes()
        _leave(tables)
    with servers.product(data) as (server, _):
        await _backed_up(data)
        tables = await _seated(server.port, in_turn)
        flat_out = await rolls_a_second(tables[:FLAT_OUT_TABLES], FLAT_OUT_SECONDS)
        plays = [each.play for each in tables]
        busy, memory = await busy_evening(plays, 20, BUSY_SECONDS), server.megabytes()
        rush = await busy_evening(plays, 60, BUSY_SECONDS / 2)
        _leave(tables)
    return {
        **{f"busy_{name}": figure for name, figure in busy.items()},
        **{f"rush_{name}": figure for name, figure in rush.items()},
        "busy_floor_p95_ms": bare["p95_ms"],
        "busy_p95_ratio": busy["p95_ms"] / bare["p95_ms"],
        "rush_p95_ratio": rush["p95_ms"] / bare["p95_ms"],
        "busy_memory_mb": memory,
        "busy_floor_memory_mb": bare_memory,
        "rolls_a_second": flat_out,
    }


async def large_campaign(folder: Path) -> Figures:
    data, names = folder / "large", ("roll", "hindered", "award")
    orders = [Order("usual"), Order("large", large=True), Order("waiting", complications=200)]
    staged = servers.fill(data, orders)
    with servers.product(data) as (server, _):
        await _backed_up(data)
        usual, large, waiting = await _seated(server.port, [each[0] for each in staged.values()])
        trials = {f"usual_{name}": partial(usual.repeat, name) for name in names}
        trials |= {name: partial(large.repeat, name) for name in names}
        ms = await medians(trials, ROLLS // 4)
        gms_stream, most = waiting.streams[0], dict.fromkeys(("roll", "hindered"), 0)
        for name in [*most] * 20:
            before = gms_stream.received
            await waiting.act(name)
            most[name] = max(most[name], gms_stream.received - before)
        _leave([usual, large, waiting])
    return {
        **{f"large_{name}_ms": ms[name] for name in names},
        **{f"large_{name}_ratio": ms[name] / ms[f"usual_{name}"] for name in names},
        **{f"complications_{name}_kb": size / 1000 for name, size in most.items()},
    }


async def long_campaigns(folder: Path) -> Figures:
    data, sizes = folder / "long", (1_000, 10_000, 100_000)
    staged = servers.fill(data, [Order(str(size), rolls=size) for size in sizes])
    figures: Figures = {}
    with servers.product(data) as (server, _):
        await _backed_up(data)
        young, grown, old = await _seated(server.port, [staged[str(size)][0] for size in sizes])

        def page(table: Table, path: str) -> Trial:
            return opening([(table.people[0], table.people[0].page + path)])

        def sheet(table: Table) -> Trial:
            return opening(_own_pages(table.players), table.roll)

        pairs = {
            "history": (page(young, "rolls/"), page(old, "rolls/"), 50),
            "statistics": (page(grown, "rolls/statistics/"), page(old, "rolls/statistics/"), 5),
            "fairness": (page(grown, "rolls/fairness/"), page(old, "rolls/fairness/"), 5),
            "roll": (young.roll, old.roll, 100),
            "sheet": (sheet(young), sheet(old), 50),
        }
        for name, (small, large, count) in pairs.items():
            await small()
            before = server.megabytes()
            ms = await medians({"small": small, "large": large}, count)
            after = server.megabytes()
            figures[f"long_{name}_ms"] = ms["large"]
            figures[f"long_{name}_ratio"] = ms["large"] / ms["small"]
            if name == "statistics":
                figures["long_statistics_growth_mb"] = before and after and after - before
        _leave([young, grown, old])
    return figures


async def notebook(folder: Path) -> Figures:
    """Compare a notebook of 2,000 pages with one of 20 and with none, and then import notes."""
    data, figures = folder / "notebook", dict[str, float]()
    staged = servers.fill(data, [Order(str(n), rolls=12, pages=n) for n in (0, 20, 2_000)])
    with servers.product(data) as (server, _):
        await _backed_up(data)
        none, small, large = await _seated(server.port, [each[0] for each in staged.values()])

        def reading(table: Table, size: str, person: Person) -> dict[str, Trial]:
            home, page = table.people[0].page, staged[size][0].pages[world.title(10)]
            paths = {
                "page": f"notebook/{page}/",
                "completion": "notebook/complete/?q=da",
                "search": f"search/?q={world.COMMON_WORD}",
            }
            return {name: opening([(person, home + path)]) for name, path in paths.items()}

        pairs: dict[str, tuple[Trial, Trial]] = {"roll": (none.roll, large.roll)}
        for at, whose in enumerate(("", "_player")):
            few = reading(small, "20", small.people[at])
            many = reading(large, "2000", large.people[at])
            pairs |= {name + whose: (few[name], many[name]) for name in few}
        for name, (fewer, more) in pairs.items():
            ms = await medians({"fewer": fewer, "more": more}, ROLLS if name == "roll" else 30)
            figures[f"notebook_{name}_ms"] = ms["more"]
            figures[f"notebook_{name}_ratio"] = ms["more"] / ms["fewer"]

        usual = (await medians({"roll": small.roll}, ROLLS // 4))["roll"]
        vault = world.vault(world.notes(IMPORTED_NOTES, WORDS_IN_A_NOTE))
        with heaviest.client() as http:
            home = http.get(f"http://127.0.0.1:{server.port}{staged['0'][0].places[0].link}").url
            began, work = (
                perf_counter(),
                asyncio.to_thread(heaviest.import_notes, http, home, vault),
            )
            _, slowest = await slowest_roll_during(work, small)
            figures["notebook_import_s"] = perf_counter() - began - TAIL_SECONDS
            figures["notebook_import_delay_ms"] = slowest - usual
            heaviest.demand_imported(http, home, world.title(IMPORTED_NOTES - 1))
        _leave([none, small, large])
    return figures


async def neighbours(folder: Path) -> Figures:
    """One table plays on while another floods the server, or sends its heaviest requests."""
    data = folder / "neighbours"
    staged = servers.fill(data, [Order("quiet"), Order("flooded"), Order("heavy")])
    with servers.product(data) as (server, _):
        server.cap_memory(10**9)
        await _backed_up(data)
        quiet, flooded, heavy = await _seated(server.port, [each[0] for each in staged.values()])
        usual = (await medians({"roll": quiet.roll}, ROLLS // 4))["roll"]
        answers, slowest = await slowest_roll_during(flood(flooded), quiet)
        figures: Figures = {**answers, "flood_delay_ms": slowest - usual}
        welcome = re.findall(r"http\S+/welcome/\S+", server.printed)[0]
        link = f"http://127.0.0.1:{server.port}{staged['heavy'][0].places[0].link}"
        for name, request in heaviest.requests(welcome, link, staged["heavy"][0].pages):
            _, slowest = await slowest_roll_during(asyncio.to_thread(request), quiet)
            figures[f"heavy_{name}_delay_ms"] = slowest - usual
        delays = (delay for name, delay in figures.items() if name.startswith("heavy_"))
        figures["heavy_delay_ms"] = max(delays)
        figures["heavy_memory_mb"] = server.megabytes(peak=True)
        _leave([quiet, flooded, heavy])
    return figures


async def on_postgres(folder: Path) -> Figures:
    data, figures = folder / "postgres", {}
    with servers.postgres() as url:
        if not url:
            return {}
        orders = [Order(key, (key,), copies=FLAT_OUT_TABLES // len(GAMES)) for key in GAMES]
        for workers in (1, 2):
            parties = [each for made in servers.fill(data, orders, url).values() for each in made]
            with servers.product(data, url, workers) as (server, _):
                await _backed_up(data)
                tables = await _seated(server.port, parties)
                ms = await medians({"roll": tables[0].roll}, ROLLS // 2)
                figures[f"postgres_{workers}_roll_p50_ms"] = ms["roll"]
                flat_out = await rolls_a_second(tables, FLAT_OUT_SECONDS)
                figures[f"postgres_{workers}_rolls_a_second"] = flat_out
                _leave(tables)
    return figures


PARTS = {
    "table": one_table,
    "games": other_games,
    "many": many_tables,
    "large": large_campaign,
    "long": long_campaigns,
    "notebook": notebook,
    "neighbours": neighbours,
    "postgres": on_postgres,
}
