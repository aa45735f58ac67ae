"""What a phone has to fetch before it can play."""

import asyncio

import pytest

from benchmarks.measures import first_load
from benchmarks.tables import Person
from benchmarks.wire import Browser


@pytest.mark.parametrize("who", ["GM", "Player"])
def test_a_first_load_of_any_game_weighs_under_150_kb(shared, who):
    async def weigh(link):
        return await first_load(Person(Browser(shared.port), link.removeprefix(shared.url)))

    weights = [asyncio.run(weigh(link)) for link in shared.links(who)[:: 1 if who == "GM" else 3]]
    assert len(weights) == 4
    assert all(60 < weight < 150 for weight in weights), weights
