"""Eight clients spend a character's last luck point at the same moment."""

import json
from contextlib import nullcontext
from http.client import HTTPResponse

from tests.support.servers.wire import database_of, get


def luck_of(server, player):
    with database_of(server) as database:
        query = f"SELECT sheets FROM characters_character WHERE id = {player.character}"
        (sheets,) = database.execute(query).fetchone()
    return (json.loads(sheets) if isinstance(sheets, str) else sheets)["lucky6"]["luck"]


def race_for_the_last_point(server, gm, player, doors=(nullcontext,)):
    """Each of the `doors` is a context, inside which its share of the clients connect."""
    if amount := 1 - luck_of(server, player):
        gm.move("lucky6.adjust-luck", character=player.character, amount=amount)
    # Luck can't better a 6, and with three hindrances only one roll in 1,296 is that.
    hindrances = {"disadvantage": ["typed:fog", "typed:dark", "typed:cold"]}
    rolls = (player.move("lucky6.roll", character=player.character, **hindrances) for _ in range(5))
    roll = next(each for each in rolls if f'id="spend-{each}"' in player.http.get(player.url).text)

    url, lines = player.table.join("moves/lucky6.spend-luck/"), []
    for door in doors:
        with door():
            for _ in range(8 // len(doors)):
                form = f"roll={roll}&key=tap-{roll}-{len(lines)}-".encode()
                lines.append((player, gm)[len(lines) % 2].begin_post(url, len(form), form[:-1]))
            get(f"{server.url}/healthz")  # once this is answered, those before it are accepted
    for line in lines[::2] + lines[1::2]:
        line.sendall(b"-")
    replies = [HTTPResponse(line) for line in lines]
    for reply in replies:
        with reply:
            reply.begin()

    assert sorted(reply.status for reply in replies) == [204] + [409] * 7
    assert luck_of(server, player) == 0
    assert player.roll() == roll + 2
