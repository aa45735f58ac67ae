"""The regions that show the scene and the NPCs in it, with what their pages add."""

from collections.abc import Mapping

from rules.audience import Actor
from rules.names import goes_by
from rules.parts import Character
from rules.table import Table
from table.render.games import for_character, for_games, npc_folders
from table.render.regions import inputs
from table.render.regions.play import DASHBOARD, PLAYERS_PAGES, SHEET
from table.render.regions.region import Context, Input, Region, Shared
from table.render.screens import LivePage
from table.render.stage import Offer, PersonInfo, Script


def _stage(field: str) -> Input:
    return lambda sources, target: getattr(sources.documents.stage, field)


def _scene(table: Table, script: Script | None) -> Context:
    return for_games(table) | {"script": script}


def _npcs(
    table: Table, viewer: Actor, people: Mapping[int, PersonInfo], offers: list[Offer]
) -> Context:
    here = {people[npc.id].id for npc in table.npcs if npc.id in people}
    return {
        "npcs": [_npc(table, viewer, npc, people.get(npc.id)) for npc in table.npcs],
        "hidden": sum(npc.hidden for npc in table.npcs),
        "folders": npc_folders(table),
        "offers": [each for each in offers if each.is_type or each.id not in here],
    }


def _foes(table: Table, viewer: Actor, people: Mapping[int, PersonInfo]) -> Context:
    npcs = []
    for npc in table.npcs:
        context, person = _npc(table, viewer, npc, people.get(npc.id)), None
        found = context.pop("person")
        if found and found.public and (not npc.copy or goes_by(npc.name, found.title)):
            person = {"id": found.id, "text": found.text}
        npcs.append(context | {"person": person})
    return {"npcs": npcs}


def _npc(table: Table, viewer: Actor, npc: Character, person: PersonInfo | None) -> Context:
    return for_character(table, viewer, npc.id, {}) | {
        "person": person,
        "own_words": npc.copy or person is None,
        "never_fights": bool(person and person.never_fights),
    }


_NPCS = {"table": inputs.table_with_npcs, "viewer": inputs.viewer, "people": _stage("people")}

REGIONS = [
    Region("scene", DASHBOARD, {"table": inputs.outline(), "script": _stage("script")}, _scene),
    Region(
        "onward",
        DASHBOARD,
        {"scenes": _stage("next_scenes"), "has_scenes": _stage("has_scenes")},
    ),
    Region("npcs", DASHBOARD, _NPCS | {"offers": _stage("offers")}, _npcs),
    Region("foes", PLAYERS_PAGES, _NPCS, _foes, Shared.BY_ALL),
    Region("setting", SHEET, {"setting": _stage("setting")}, shared=Shared.BY_ALL),
    Region(
        "stage",
        [LivePage.WATCH],
        {"table": inputs.outline(), "setting": _stage("setting")},
        shared=Shared.BY_ALL,
    ),
]
