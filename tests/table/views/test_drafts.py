"""The server names an accepted form, and publishing a recap saves the rest of its page."""

from datetime import date

from campaigns.web.responses import COOKIE
from tests.support.cast import KEY


def test_only_an_accepted_form_has_its_key_named(cast):
    url = cast.gm.url("campaign-settings")
    refused = cast.gm.submit(url, {"name": "", "key": KEY})
    assert (refused.status_code, COOKIE in refused.cookies) == (422, False)
    accepted = cast.gm.submit(url, {"name": "Renamed", "key": KEY})
    assert (accepted.status_code, accepted.cookies[COOKIE].value) == (302, KEY)


def test_publishing_saves_date_and_attendance_only_if_they_are_sent_and_valid(cast):
    def stored():
        session = cast.campaign.sessions.get()
        return session.published, session.date, {seat.pk for seat in session.attendance.all()}

    cast.gm.post("start-session")
    cast.gm.post("end-session")
    before, player = stored(), cast.player.seat.pk
    reply = cast.gm.post("publish-recap", 1, published="yes", date="soon", seats=player)
    assert (reply.status_code, stored()) == (422, before)
    cast.gm.post("publish-recap", 1, published="yes", date="2024-02-29", seats=player)
    assert stored() == (True, date(2024, 2, 29), {player})
    cast.gm.post("publish-recap", 1)
    assert stored() == (False, date(2024, 2, 29), {player})
