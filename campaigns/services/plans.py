"""Scenes that the GM prepares ahead."""

from campaigns import journal, limits
from campaigns.models import Campaign, Plan, Seat
from rules.changes import plain
from rules.refusal import Reason, Refusal


def plan_in(campaign: Campaign, plan_id: int) -> Plan:
    plan = campaign.plans.filter(id=plan_id).first()
    if plan is None:
        raise Refusal(Reason.MISSING, "There is no such prepared scene.")
    return plan


def prepare(gm: Seat, title: str, key: str = "") -> Plan:
    with journal.gm_action(gm, key) as action:
        limits.demand_room(action.campaign.plans.all(), limits.MOST_PLANS, "prepared scenes")
        action.record_quietly("prepare-scene")
        return action.campaign.plans.create(title=title)


def drop_npc(gm: Seat, plan_id: int, npc: int, key: str = "") -> None:
    with journal.gm_action(gm, key) as action:
        plan = plan_in(action.campaign, plan_id)
        plan.stored_npcs = plain([each for each in plan.npcs if each.id != npc])
        plan.save()
        action.record_quietly("prepare-scene")


def delete(gm: Seat, plan_id: int, key: str = "") -> None:
    with journal.gm_action(gm, key) as action:
        plan_in(action.campaign, plan_id).delete()
        action.record_quietly("delete-plan")
