"""The regions that show the campaign around the game: its home, sessions and seats."""

from collections.abc import Collection, Mapping
from operator import attrgetter

from django.db.models import Max

from campaigns.models import Session
from campaigns.services import sessions
from campaigns.text.recap_text import excerpt
from campaigns.web.covers import cover_of
from campaigns.web.pages import SeatInfo
from rolls.recap import RecapPart, as_markdown
from rules.audience import Actor, Circle
from rules.parts import Retirement
from rules.places import FIELDS
from rules.standing import standing_of
from rules.table import Table
from table.render import page_links
from table.render.discoveries import discoveries
from table.render.documents import SessionInfo
from table.render.regions import inputs
from table.render.regions.region import Context, Region, Shared, Target
from table.render.screens import LivePage
from table.render.sources import Sources

Seats = Mapping[int, SeatInfo]

MOST_MISSED_RECAPS = 5
WITH_A_LOG = [page for page in LivePage if page.has_log]
WITH_A_VOICE = [page for page in WITH_A_LOG if page is not LivePage.WATCH]


def _masthead(table: Table, sessions: list[SessionInfo], invitation: str) -> Context:
    return {"session": _under_way(sessions), "draft": _draft(sessions), "invitation": invitation}


def _draft(sessions: list[SessionInfo]) -> SessionInfo | None:
    """Return the last session that ended, if its recap is not published."""
    last = next((each for each in sessions if each.ended), None)
    return last if last and not last.published else None


def _under_way(sessions: list[SessionInfo]) -> SessionInfo | None:
    return next((each for each in sessions if not each.ended), None)


def _whisper(viewer: Actor, seats: Seats) -> Context:
    return {"others": [s for s in seats.values() if viewer.gm and not (s.founder or s.watcher)]}


def _sheet_fields(table: Table) -> Context:
    return {"fields_place": FIELDS}


def _seating(table: Table, viewer: Actor, seats: Seats, present: Collection[int]) -> Context:
    return {
        "seats": [
            {
                "id": seat.pk,
                "name": seat.name,
                "role": seat.role,
                "account": seat.account,
                "connected": seat.pk in present,
                "mine": seat.pk == viewer.seat,
                "fixed": seat.founder or seat.pk == viewer.seat,
            }
            for seat in seats.values()
            if not seat.removed
        ],
        "takers": [seat for seat in seats.values() if not (seat.watcher or seat.removed)],
        "ready_made": table.ready_made,
    }


def _next_session(sources: Sources, target: Target) -> Context:
    campaign, own = sources.campaign, sources.seats.get(target.viewer.seat)
    players = [seat for seat in sources.seats.values() if seat.plays]
    answers = {"In": True, "Out": False, "No reply yet": None}
    return {
        "upcoming": campaign.upcoming,
        "place": campaign.meeting_place,
        "archived": campaign.archived,
        "under_way": _under_way(sources.documents.sessions),
        "replies": [
            (words, [seat.name for seat in players if seat.coming is answer])
            for words, answer in answers.items()
        ],
        "player": own if own and own.plays else None,
    }


def _recap(sources: Sources, viewer: Actor, session: SessionInfo, brief: bool = False) -> Context:
    """Return a session's context, with the parts of its recap that the viewer may read."""
    parts, seats = [], sources.seats
    for recap in sessions.recaps_for(sources.campaign, viewer).filter(session=session.pk):
        seat = seats.get(recap.confidant_id or 0)
        whose = "" if recap.circle == Circle.EVERYONE else seat.name if seat else "the GM"
        text = excerpt(recap.text) if brief else recap.text
        html = page_links.markdown_html(sources, text, viewer)
        parts.append(RecapPart(recap.pk, recap.text, whose, html))
    written = [part for part in parts if part.text]
    attendance = Session.attendance.through.objects.filter(session=session.pk)
    came = set(attendance.values_list("seat", flat=True))
    people = (s for s in seats.values() if s.pk in came or not (s.watcher or s.removed))
    return {
        "session": session,
        "parts": parts,
        "public_markdown": as_markdown(
            session.heading, (part for part in written if not part.only_for)
        ),
        "whole_markdown": as_markdown(session.heading, written),
        "has_secrets": any(part.only_for for part in written),
        "people": [(seat.pk, seat.name, seat.pk in came) for seat in people],
        "came": [seat.name for seat in seats.values() if seat.pk in came],
    }


def _own_recap(sources: Sources, target: Target) -> Context:
    session = next(each for each in sources.documents.sessions if each.number == target.subject)
    return _recap(sources, target.viewer, session)


def _last_recap(sources: Sources, target: Target) -> Context | None:
    last = next((each for each in sources.documents.sessions if each.published), None)
    return _recap(sources, target.viewer, last, brief=True) if last else None


def _missed(sources: Sources, target: Target) -> list[SessionInfo]:
    """Return the published sessions since the viewer last came, except the latest, in order."""
    came = sources.campaign.sessions.filter(attendance=target.viewer.seat)
    last_came = came.aggregate(last=Max("number", default=0))["last"]
    published = [each for each in sources.documents.sessions if each.published]
    return [each for each in published[1 : 1 + MOST_MISSED_RECAPS] if each.number > last_came][::-1]


def _premise_html(sources: Sources, target: Target) -> str:
    return page_links.markdown_html(sources, sources.campaign.premise, target.viewer)


def _home(
    table: Table,
    name: str,
    premise: str,
    premise_html: str,
    sessions: list[SessionInfo],
    seat_names: Mapping[int, str],
    **news: object,
) -> Context:
    cast = [(w, seat_names.get(w.seat or 0, ""), standing_of(table, w)) for w in table.characters]
    return {
        **news,
        "name": name,
        "premise": premise,
        "premise_html": premise_html,
        "past": [each for each in sessions if each.ended],
        "living": [each for each in cast if not each[0].retired],
        "fallen": [each for each in cast if each[0].retired in (Retirement.DEAD, Retirement.LOST)],
    }


def _first_steps(sources: Sources, target: Target) -> Context | None:
    """Return which first steps are done, or None once the campaign is no longer blank."""
    documents = sources.documents
    if documents.sessions or documents.stage.has_scenes or sources.campaign.scene > 1:
        return None
    return {
        "invited": any(seat.plays for seat in sources.seats.values()),
        "named": bool(sources.table.scene.title),
    }


# What Home and the page for a returning player both show.
_NEWS = {
    "cover": lambda sources, target: cover_of(sources.campaign),
    "last": _last_recap,
    "known": lambda sources, target: discoveries(sources, target.viewer),
    "next": _next_session,
}

REGIONS = [
    Region(
        "notice",
        list(LivePage),
        {"paused": inputs.campaign("paused"), "archived": inputs.campaign("archived")},
        shared=Shared.BY_PLAYERS,
    ),
    Region(
        "masthead",
        [LivePage.DASHBOARD],
        {
            "table": inputs.outline(),
            "sessions": inputs.documents("sessions"),
            "invitation": inputs.invitation,
        },
        _masthead,
    ),
    Region("first-steps", [LivePage.DASHBOARD], {"steps": _first_steps}),
    Region("whisper", WITH_A_VOICE, {"viewer": inputs.viewer, "seats": inputs.seats}, _whisper),
    Region("sheet-fields", [LivePage.FIELDS], {"table": inputs.outline()}, _sheet_fields),
    Region(
        "safety", [LivePage.SAFETY], {"lists": inputs.documents("boundaries")}, lambda lists: lists
    ),
    Region(
        "seating",
        [LivePage.SEATING],
        {
            "table": inputs.outline(),
            "viewer": inputs.viewer,
            "seats": inputs.seats,
            "present": inputs.present,
        },
        _seating,
    ),
    Region(
        "session",
        [LivePage.SESSION],
        {"recap": _own_recap, "next": _next_session},
        lambda recap, **others: recap | others,
        subject=attrgetter("session"),
    ),
    Region(
        "home",
        [LivePage.HOME],
        {
            "table": inputs.table_with_party,
            "name": inputs.campaign("name"),
            "premise": inputs.campaign("premise"),
            "premise_html": _premise_html,
            "sessions": inputs.documents("sessions"),
            **_NEWS,
            "seat_names": inputs.seat_names,
        },
        _home,
    ),
    Region(
        "since",
        [LivePage.SINCE],
        {
            **_NEWS,
            "missed": _missed,
            "draft": lambda sources, target: _draft(sources.documents.sessions),
        },
    ),
]
