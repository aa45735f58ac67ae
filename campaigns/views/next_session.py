"""Planning the next session, replying to it, and its calendar file."""

from datetime import UTC

from django import forms
from django.http import Http404, HttpRequest, HttpResponse
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from campaigns.forms import LineField, idempotency_key
from campaigns.models import LONGEST_PLACE
from campaigns.rights import demand_participant
from campaigns.services import sessions
from campaigns.views.sessions import DateForm, today_of
from campaigns.web.auth import gm_seat_at, seat_at
from campaigns.web.fields import MESSAGES, read_form
from campaigns.web.responses import as_download, done
from campaigns.web.time_zone import zone_of
from rules.refusal import Reason, Refusal


class ScheduleForm(DateForm):
    time = forms.TimeField(
        input_formats=["%H:%M", "%H:%M:%S"],
        required=False,
        error_messages={"invalid": "Give the time as hours and minutes, such as 19:30."},
    )
    place = LineField(max_length=LONGEST_PLACE, required=False, error_messages=MESSAGES)


class ReplyForm(forms.Form):
    when = forms.CharField(error_messages=MESSAGES)
    coming = forms.ChoiceField(choices=[("yes", "yes"), ("no", "no")], error_messages=MESSAGES)


@require_POST
def schedule(request: HttpRequest, campaign_id: int) -> HttpResponse:
    gm = gm_seat_at(request, campaign_id)
    sent, today = read_form(ScheduleForm(request.POST)), today_of(request)
    if sent["date"] and today and sent["date"] < today:
        raise Refusal(Reason.INVALID, "That day has passed. Choose today or later.")
    sessions.schedule(
        gm,
        sent["date"],
        idempotency_key(request),
        clock=sent["time"],
        zone=zone_of(request),
        place=sent["place"] if "place" in request.POST else None,
    )
    return done()


@require_POST
def reply(request: HttpRequest, campaign_id: int) -> HttpResponse:
    seat = seat_at(request, campaign_id)
    demand_participant(seat)
    sent = read_form(ReplyForm(request.POST))
    sessions.reply(seat, sent["when"], coming=sent["coming"] == "yes", key=idempotency_key(request))
    return done()


@require_safe
@never_cache
def calendar_file(request: HttpRequest, campaign_id: int) -> HttpResponse:
    """Return the next session as an iCalendar event. One without a time lasts all day."""
    import icalendar  # it takes 3 MB, which a server that is never asked for one can spare

    campaign = seat_at(request, campaign_id).campaign
    upcoming = campaign.upcoming
    if upcoming is None:
        raise Http404
    number = campaign.sessions.count() + 1
    event = icalendar.Event()
    # With the same id and a higher sequence number, a session that was moved replaces the old one.
    event.add("uid", f"{campaign.created:%Y%m%d%H%M%S%f}-{campaign.pk}-{number}@toughluck")
    event.add("sequence", campaign.last_entry)
    event.add("dtstamp", timezone.now())
    event.add("summary", f"{campaign.name}, session {number}")
    if upcoming.at:
        start = upcoming.at.astimezone(UTC)
        event.add("dtstart", start)
        event.add("dtend", start + sessions.USUAL_LENGTH)
    else:
        event.add("dtstart", upcoming.day)
    if upcoming.place:
        event.add("location", upcoming.place)
    event.add("url", request.build_absolute_uri(campaign.get_absolute_url()))
    calendar = icalendar.Calendar()
    calendar.add("prodid", "-//Tough Luck//EN")
    calendar.add("version", "2.0")
    calendar.add_component(event)
    return HttpResponse(
        calendar.to_ical(),
        content_type="text/calendar; charset=utf-8",
        headers=as_download(f"{campaign.name} session {number}", ".ics"),
    )
