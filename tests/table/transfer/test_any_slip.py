"""A file with any one value changed is refused in our words, or makes a table that works."""

import json
from collections import defaultdict
from itertools import islice
from random import Random

import pytest

from tests.support.cast import Person, rehearsal
from tests.support.transfer import (
    JOURNAL,
    REFUSED,
    archive_of,
    arrived_at,
    complaint,
    file_of,
    gm_after,
    send_archive,
    send_character,
    unzipped,
    with_all_games,
    zipped,
)

pytestmark = [pytest.mark.slow, pytest.mark.postgres]

LEFT_OUT = object()
ODD = (None, LEFT_OUT, "x", [], {})
NEAR = {
    bool: (True, False),
    int: (0, 1, 2, 3, 7, -1, 1000, 2**30, 2**31, 2**63, 10**30),
    str: ("", " ", "x", "0", "2", "x" * 300, "a.b/c"),
    type(None): (0, 1, 6, 99, -1, 2**40, "x"),
    list: ([], [None], [{}], [0]),
    dict: ({},),
}


def places_in(node, path=()):
    inner = node.items() if isinstance(node, dict) else enumerate(node)
    for step, value in inner:
        yield (*path, step), value
        if isinstance(value, dict | list):
            yield from places_in(value, (*path, step))


def slips_in(node, seed):
    """Without end: a path, and another value for it. Each field is as likely as any other."""
    random, by_field = Random(seed), defaultdict(list)
    for path, value in places_in(node):
        if not isinstance(value, bytes):
            by_field[tuple(step for step in path if isinstance(step, str))].append((path, value))
    while True:
        alike = random.choice(list(by_field.values()))
        path, old = random.choice(alike)
        others = [*NEAR[type(old)], random.choice(ODD), random.choice(alike)[1]]
        new = random.choice([*others, old * 2] if isinstance(old, list) else others)
        if new != old:
            yield path, new


def changed(node, path, new):
    copy, step = node.copy(), path[0]
    if path[1:]:
        copy[step] = changed(node[step], path[1:], new)
    elif new is LEFT_OUT:
        del copy[step]
    else:
        copy[step] = new
    return copy


def assert_opens(person, route, *args, **query):
    response = person.get(route, *args, **query)
    assert response.status_code < 500, route
    assert not response.streaming or response.getvalue()


def assert_sheet_works(gm, character):
    for route in ("sheet", "print-character", "export-character"):
        assert_opens(gm, route, character)
    assert_opens(gm, "counter-history", character, "lucky6", "luck")
    for move in ("lucky6.roll", "horror.test", "fortune.roll", "karma.roll"):
        assert gm.attempt(move, character=character).status_code < 500, move


def assert_table_works(gm, entry=None):
    """`entry` is the number of the one that was changed, if any was."""
    campaign = gm.campaign
    seat = campaign.seats.filter(characters__isnull=False).first()
    player = Person(gm.cast, campaign, seat).sit_down()
    assert_opens(gm, "log", before=(entry or campaign.last_entry) + 1)
    for route in (
        "table",
        "history",
        "statistics",
        "fairness",
        "rolls-csv",
        "home",
        "sheet-fields",
    ):
        assert_opens(gm, route)
    for route in ("notebook", "seating", "campaign-settings", "print-party"):
        assert_opens(gm, route)
    assert_opens(gm, "session", 1)
    assert_opens(gm, "search", q="e")
    assert_opens(player, "sheet", seat.characters.first().pk)
    if entry:
        assert_opens(gm, "roll", entry)
        with rehearsal():
            assert gm.post("undo", entry).status_code < 500
    assert_sheet_works(gm, seat.characters.first().pk)
    assert gm.attempt("lucky6.end-round", round=1).status_code < 500
    assert gm.attempt("end-adventure", scene=campaign.scene).status_code < 500
    assert gm.post("end-session").status_code < 500
    assert archive_of(gm)


def try_character(cast, node, path, new):
    response = send_character(cast.gm, changed(node, path, new))
    if response.status_code != 302:
        assert complaint(response).startswith(f"{REFUSED}In ines.json")
        return False
    character = arrived_at(response)["character_id"]
    cast.gm.post("reassign", character, seat=cast.other.seat.pk)
    assert_sheet_works(cast.gm, character)
    assert_opens(cast.gm, "table")
    assert cast.gm.attempt("end-adventure", scene=1).status_code < 500
    assert file_of(cast.gm, character)
    return True


def try_archive(cast, members, path, new):
    response = send_archive(cast.gm, zipped(changed(members, path, new)))
    if response.status_code != 302:
        assert complaint(response).startswith(f"{REFUSED}In ferry.zip")
        return False
    in_entry = path[0] == JOURNAL and path[1:]
    entry = members[JOURNAL][path[1]]["number"] if in_entry else None
    assert_table_works(gm_after(cast.gm, response), entry)
    return True


@with_all_games
@pytest.mark.parametrize(
    ("attempt", "times"), [(try_character, 8), (try_archive, 3)], ids=["character", "archive"]
)
def test_no_slip_in_a_file_breaks_a_page(story, cast, attempt, times):
    node = unzipped(story.archive) if attempt is try_archive else json.loads(story.character)
    accepted = set()
    for tried, slip in enumerate(islice(slips_in(node, seed=0), 5 * times), 1):
        print(slip)
        with rehearsal():
            accepted.add(attempt(cast, node, *slip))
        # A new field changes which slips the seed draws, so go on until both ends were reached.
        if tried >= times and len(accepted) == 2:
            break
    assert accepted == {True, False}
