"""Changing a campaign's settings and ending a session, on which the games get their say."""

from collections.abc import Collection

from campaigns import journal, services, sessions
from campaigns.models import Entry, Seat
from rules.occasions import ChangeSetup, EndSession
from table import recap
from table.playing import play_in


def change_setup(gm: Seat, setup: services.Setup, key: str = "") -> Entry:
    with journal.action(gm.campaign_id, gm, key) as action:
        switched_on = tuple(game for game in setup.options if game not in action.campaign.games)
        services.set_up(action.campaign, setup)
        return play_in(action, gm, ChangeSetup(switched_on=switched_on))


def end_session(gm: Seat, key: str = "", present: Collection[int] = ()) -> Entry:
    with (
        journal.action(gm.campaign_id, gm, key) as action,
        sessions.ending(action.campaign, present) as session,
    ):
        recap.draft(session)
        return play_in(action, gm, EndSession(session=str(session)))
