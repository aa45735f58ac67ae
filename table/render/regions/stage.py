"""The regions that show the scene and the NPCs in it, with what their pages add."""

from collections.abc import Mapping

from rules.audience import Actor
from rules.names import goes_by, grouped, unnumbered
from rules.parts import Character
from rules.table import Table
from table.render.games import for_character, for_games, for_new_npc
from table.render.regions import inputs
from table.render.regions.dashboard import DASHBOARD
from table.render.regions.region import Context, Region, Shared
from table.render.screens import PLAYERS_PAGES, LivePage
from table.render.stage import Offer, PersonInfo, Script

People = Mapping[int, PersonInfo]


def _scene(table: Table, script: Script | None, public: object) -> Context:
    return for_games(table) | {"script": script, "public": bool(public)}


def _npc(table: Table, viewer: Actor, npc: Character, person: PersonInfo | None) -> Context:
    context = for_character(table, viewer, npc.id, {}) | {
        "own_words": npc.copy or person is None,
        "never_fights": bool(person and person.never_fights),
    }
    if person and not viewer.gm:
        readable = person.public and (not npc.copy or goes_by(npc.name, person.title))
        return context | {"person": {"id": person.id, "text": person.text} if readable else None}
    return context | {"person": person}


def _row(table: Table, viewer: Actor, group: list[Character], people: People) -> Context:
    """Return the context of a group's first NPC, with that of all its `members`."""
    members = [_npc(table, viewer, each, people.get(each.id)) for each in group]
    lost = sum(each["standing"].lost for each in members)
    return members[0] | {
        "members": members,
        "name": unnumbered(group[0].name) if group[1:] else group[0].name,
        "lost": lost,
        "all_lost": lost == len(members),
    }


def _rows(table: Table, viewer: Actor, people: People) -> Context:
    return {"rows": [_row(table, viewer, group, people) for group in grouped(table.npcs)]}


def _opponents(table: Table, viewer: Actor) -> Context:
    return _rows(table, viewer, {}) if table.fighting else {}


def _row_of(table: Table, viewer: Actor, people: People, character: int) -> Context:
    group = next(each for each in grouped(table.npcs) if table.character(character) in each)
    return _row(table, viewer, group, people)


def _on_stage(table: Table) -> list[int]:
    return [npc.id for npc in table.npcs]


def _npcs(table: Table, viewer: Actor, people: People, offers: list[Offer]) -> Context:
    here = {people[npc.id].id for npc in table.npcs if npc.id in people}
    rows = _rows(table, viewer, people)["rows"]
    return {
        "rows": rows,
        "several_hidden": sum(row["who"].hidden for row in rows) > 1,
        **for_new_npc(table),
        "offers": [each for each in offers if each.is_type or each.id not in here],
        "procedures": [(game, game.start_combat.key) for game in table.games if game.start_combat],
    }


_NPCS = {"table": inputs.outline(), "viewer": inputs.viewer, "people": inputs.stage("people")}
_ONE_ROW = _NPCS | {"table": inputs.table_with_npcs, "character": inputs.subject}
_SETTING = {"setting": inputs.stage("setting")}

REGIONS = [
    Region(
        "scene",
        DASHBOARD,
        {
            "table": inputs.outline(),
            "script": inputs.stage("script"),
            "public": inputs.stage("setting"),
        },
        _scene,
    ),
    Region(
        "onward",
        DASHBOARD,
        {"scenes": inputs.stage("next_scenes"), "has_scenes": inputs.stage("has_scenes")},
    ),
    Region("npcs", DASHBOARD, _NPCS | {"offers": inputs.stage("offers")}, _npcs),
    Region("npc-details", DASHBOARD, _ONE_ROW, _row_of, drawer=_on_stage),
    Region("npc-harm", DASHBOARD, _ONE_ROW, _row_of, drawer=_on_stage),
    Region("speaker", DASHBOARD, {"table": inputs.outline()}),
    Region("foes", PLAYERS_PAGES, _NPCS, _rows, Shared.BY_ALL),
    Region(
        "opponents",
        [LivePage.WATCH],
        {"table": inputs.outline(), "viewer": inputs.viewer},
        _opponents,
        Shared.BY_ALL,
    ),
    Region(
        "setting", [LivePage.SHEET], _SETTING | {"table": inputs.outline()}, None, Shared.BY_ALL
    ),
]
