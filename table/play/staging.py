"""Prepared scenes: giving one its NPCs, and playing it."""

import json
from collections.abc import Mapping

from django.http import QueryDict

from campaigns import journal, limits
from campaigns.models import Entry, PlannedNpc, Seat
from campaigns.services.plans import plan_in
from campaigns.web.fields import LARGEST_ID
from characters import limits as character_limits
from rules.changes import plain
from rules.moves import play
from rules.npcs import names_for
from rules.parts import LONGEST_NAME, MOST_ITEMS, Character
from rules.refusal import Reason, Refusal
from rules.story import EndScene, SetScene
from rules.table import Table
from table.play.casting import Steps, arrival
from table.play.forms import npc_steps
from table.play.moves import fair_dice, play_in
from table.play.store import load_table


def _steps(table: Table, fields: Mapping[str, str]) -> Steps:
    posted = QueryDict(mutable=True)
    posted.update(fields)
    return npc_steps(table.games, posted)


def _with_stand_in(table: Table, name: str) -> tuple[Table, Character]:
    who = Character(id=LARGEST_ID - len(table.npcs), seat=None, name=name, npc=True)
    return table.with_part(who.place, who), who


def plan_npc(
    gm: Seat, plan_id: int, name: str, notes: str, posted: Mapping[str, str], key: str = ""
) -> None:
    """Its sheets are tried out now, so that a mistake doesn't wait for the evening."""
    with journal.gm_action(gm, key) as action:
        plan, table = plan_in(action.campaign, plan_id), load_table(action.campaign)
        if len(plan.npcs) >= MOST_ITEMS:
            raise Refusal(Reason.LIMIT, f"A prepared scene holds {MOST_ITEMS} kinds of NPC.")
        creators = (game.create_npc for game in table.games if game.create_npc)
        asked = {field for create in creators for field in create.__struct_fields__}
        fields = {field: posted[field] for field in sorted(asked) if field in posted}
        table, who = _with_stand_in(table, names_for(table, name)[0])
        for step in _steps(table, fields):
            play(table, step(who.id), gm.actor, fair_dice)
        npc = PlannedNpc(action.campaign.last_entry, name, notes, fields)
        limits.demand_room_for_text(
            action.campaign.plans.all(),
            "stored_npcs",
            len(json.dumps(plain(npc))),
            limits.MOST_TEXT_IN_PLANNED_NPCS,
            "The NPCs of prepared scenes",
        )
        plan.stored_npcs = plain([*plan.npcs, npc])
        plan.save()
        action.record_quietly("prepare-scene")


def play_plan(gm: Seat, plan_id: int, scene: int, *, ending: bool, key: str = "") -> Entry:
    """Dress the `scene` that the GM was looking at; or, with `ending`, the one after it."""
    with journal.gm_action(gm, key) as action:
        plan, table = plan_in(action.campaign, plan_id), load_table(action.campaign)
        if table.scene.id != scene:
            raise Refusal(Reason.OUTDATED, "That scene is no longer the one being played.")
        for trait in plan.trait_names:
            if len(trait) > LONGEST_NAME:
                raise Refusal(
                    Reason.INVALID, f"Keep each trait to {LONGEST_NAME} characters: “{trait[:30]}…”"
                )
        groups = []
        for npc in plan.npcs:
            names = names_for(table, npc.name)
            groups.append((names, _steps(table, npc.fields), npc.notes))
            for name in names:  # so that a later group is numbered on from these
                table, _ = _with_stand_in(table, name)
        character_limits.demand_room(
            action.campaign,
            npcs=sum(len(names) for names, _, _ in groups),
            text=sum(len(names) * len(notes) for names, _, notes in groups),
        )
        move = SetScene(
            title=plan.title,
            traits=plan.trait_names,
            arrivals=tuple(arrival(action, *group) for group in groups),
            ending=EndScene(scene=scene) if ending else None,
        )
        plan.entry = entry = play_in(action, gm, move)
        plan.scene = action.campaign.scene
        plan.save()
        return entry
