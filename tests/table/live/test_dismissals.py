"""Streams that the real server ends, because their seat or their campaign is gone."""

import re

import pytest

pytestmark = pytest.mark.postgres


def test_an_open_stream_ends_with_the_reason_and_with_nothing_that_was_said_since(shared, visit):
    gm = visit(shared.links("GM .Lucky 6")[0])
    players = [visit(link) for link in shared.links("Player.*Lucky 6")]
    removed, reissued, last = (player.listen() for player in players)

    def post(path, **form):
        return gm.http.post(gm.table.join(path), data=form).raise_for_status()

    post(f"seats/{players[0].seat}/remove/")
    post(f"seats/{players[1].seat}/link/")
    said = int(post("say/", text="The purser did it").headers["Entry"])
    assert last.read_to(said)[-1] == said
    for stream, why in ((removed, "has removed you"), (reissued, "has a new link")):
        rest = stream.rest()
        assert re.search(f"event: goodbye\ndata: .*{why}", rest)
        assert "The purser did it" not in rest

    name = re.search(r'name="name" value="([^"]+)"', gm.http.get(gm.table.join("settings/")).text)
    post("delete/", name=name[1])
    assert 'event: goodbye\ndata: "This campaign has been deleted."' in last.rest()
