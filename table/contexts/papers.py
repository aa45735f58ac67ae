"""What templates are told of the campaign around the game."""

from campaigns import claims, sessions
from campaigns.models import Session
from campaigns.papers import character_topic, private_topic
from rules.audience import Circle
from rules.parts import Retirement
from rules.standing import standing_of
from table import library
from table.recap import RecapPart, as_markdown
from table.screens import Region
from table.view import Context, View


def context(view: View, region: Region) -> Context:
    campaign, shelf, viewer = view.campaign, view.shelf, view.viewer
    match region.name:
        case "notice":
            return {"paused": campaign.paused, "archived": campaign.archived}
        case "masthead":
            last = next((each for each in shelf.sessions if each.ended), None)
            draft = last if last and not last.published else None
            return {
                "name": campaign.name,
                "session": campaign.session,
                "draft": draft,
                "invitation": campaign.invitation_open and campaign.invitation,
            }
        case "waiting":
            return {"claims": _claims(view) if campaign.invitation_open else []}
        case "whisper":
            others = [s for s in view.seats.values() if viewer.gm and not (s.founder or s.watcher)]
            return {"others": others}
        case "notes":
            topics = {"gm": "gm"} if viewer.gm else {}
            topics |= {"party": "party", "private": private_topic(viewer.seat)}
            return {"notes": {k: (t, shelf.note(t, viewer)) for k, t in topics.items()}}
        case "card" if region.character:
            topic = character_topic(region.character)
            return {"gm_note": (topic, shelf.note(topic, viewer))}
        case "handouts":
            return library.at_hand(view)
        case "library":
            return library.page(view, first=region.session)
        case "scene":
            plans = shelf.plans(viewer)
            return {
                "plans": [plan for plan in plans if not plan.played],
                "playing": [plan for plan in plans if plan.played and plan.scene == campaign.scene],
            }
        case "prep":
            return {"plans": shelf.plans(viewer)}
        case "safety":
            return dict(shelf.boundaries)
        case "seating":
            return _seating(view)
        case "home":
            return _home(view)
        case "session":
            return _session(view, next(s for s in shelf.sessions if s.number == region.session))
    return {}


def _claims(view: View) -> list[Context]:
    waiting = claims.waiting(view.campaign.pk)
    return [
        {
            "id": claim.pk,
            "name": claim.seat.name,
            "code": claim.code,
            "contested": sum(each.seat_id == claim.seat_id for each in waiting) > 1,
        }
        for claim in waiting
    ]


def _seating(view: View) -> Context:
    table, own = view.table, view.viewer.seat
    return {
        "seats": [
            {
                "id": seat.pk,
                "name": seat.name,
                "role": seat.role,
                "account": bool(seat.user_id),
                "connected": seat.pk in view.present,
                "mine": seat.pk == own,
                "fixed": seat.founder or seat.pk == own,
            }
            for seat in view.seats.values()
            if not seat.removed
        ],
        "takers": [seat for seat in view.seats.values() if not (seat.watcher or seat.removed)],
        "characters": [*table.characters, *table.ready_made],
    }


def _home(view: View) -> Context:
    table, past = view.table, [each for each in view.shelf.sessions if each.ended]
    last = next((each for each in past if each.published), None)
    cast = [
        (who, view.seats[who.seat].name if who.seat else "", standing_of(table, who))
        for who in table.characters
    ]
    fell = (Retirement.DEAD, Retirement.LOST)
    return {
        "name": view.campaign.name,
        "premise": view.shelf.note("premise", view.viewer),
        "next_session": view.campaign.next_session,
        "under_way": view.campaign.session,
        "past": past,
        "last": last and _session(view, last),
        "living": [each for each in cast if not each[0].retired],
        "fallen": [each for each in cast if each[0].retired in fell],
    }


def _session(view: View, session: Session) -> Context:
    parts = []
    for recap in sessions.recaps_for(view.campaign, view.viewer).filter(session=session):
        seat = view.seats.get(recap.confidant_id or 0)
        public = recap.circle == Circle.EVERYONE
        whose = "" if public else seat.name if seat else "the GM"
        parts.append(RecapPart(recap.pk, recap.text, whose))

    written = [part for part in parts if part.text]
    came = set(session.attendance.values_list("pk", flat=True))
    people = (s for s in view.seats.values() if s.pk in came or not (s.watcher or s.removed))
    return {
        "session": session,
        "next_session": view.campaign.next_session,
        "parts": parts,
        "public_markdown": as_markdown(session, (part for part in written if not part.only_for)),
        "whole_markdown": as_markdown(session, written),
        "has_secrets": any(part.only_for for part in written),
        "people": [(seat.pk, seat.name, seat.pk in came) for seat in people],
        "came": [seat.name for seat in view.seats.values() if seat.pk in came],
    }
