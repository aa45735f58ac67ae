"""Taking a seat: by invitation, by personal link, or by asking the GM."""

from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from campaigns.forms import ClaimForm, JoinForm, LineField
from campaigns.models import Campaign, Seat, SeatClaim, new_token
from campaigns.services import claims, safety
from campaigns.services import seats as seat_services
from campaigns.web import seat_holders, throttle
from campaigns.web.auth import as_seat, browser_id, gm_seat_at, identify_browser, seats_at
from rules.refusal import Reason, Refusal


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def join(request: HttpRequest, token: str) -> HttpResponse:
    campaign = get_object_or_404(Campaign, invitation=token)
    if seat := next((seat for seat in seats_at(request, campaign.pk) if seat.plays), None):
        return _enter_seat(request, seat)
    if campaign.archived or not campaign.invitation_open:
        return render(request, "campaigns/closed.html", status=410)
    user = request.user if isinstance(request.user, User) else None
    form = JoinForm(request.POST if request.method == "POST" else None)
    if not form.is_valid():
        return _join_page(request, campaign, form)
    try:
        with throttle.count_join(request, token):
            seat = seat_services.join(campaign, user=user, **form.cleaned_data)
    except (throttle.Throttled, Refusal) as error:
        form.add_error("name" if isinstance(error, Refusal) else None, str(error))
        return _join_page(request, campaign, form, error)
    return _enter_seat(request, seat)


def _join_page(
    request: HttpRequest, campaign: Campaign, form: JoinForm, error: Exception | None = None
) -> HttpResponse:
    """Render the invitation. With an `error`, an unbound form means that a claim was refused."""
    # Focus scrolls the page, which must not carry a newcomer past the premise.
    form.fields["name"].widget.attrs["autofocus"] = form.is_bound or not campaign.premise
    name = LineField().to_python(form.data["name"]) if error and form.is_bound else ""
    seats = campaign.seats.filter(removed=False) if name else ()
    context = {
        "campaign": campaign,
        "form": form,
        "namesake": next(
            (seat for seat in seats if seat_services.same_name(seat.name, name)), None
        ),
        "claimable": list(claims.claimable(campaign)),
        "claim_problem": "" if form.is_bound else error,
        "is_gm": any(seat.gm for seat in seats_at(request, campaign.pk)),
        **safety.boundaries_of(campaign),
    }
    status = 422 if error or form.errors else 200
    page = render(request, "campaigns/join.html", context, status=status)
    if isinstance(error, throttle.Throttled):
        page.status_code, page["Retry-After"] = 429, error.seconds
    identify_browser(request, page)  # before any claim, so that one sent twice counts once
    return page


@require_POST
@never_cache
def ask_for_seat(request: HttpRequest, token: str) -> HttpResponse:
    campaign = get_object_or_404(Campaign, invitation=token)
    if campaign.archived or not campaign.invitation_open:
        return render(request, "campaigns/closed.html", status=410)
    form, browser = ClaimForm(request.POST), browser_id(request) or new_token()
    try:
        if not form.is_valid():
            raise Refusal(Reason.INVALID, "Choose your name from the list.")
        with throttle.count_join(request, token):
            claim = claims.ask(campaign, form.cleaned_data["seat"], browser)
    except (throttle.Throttled, Refusal) as error:
        return _join_page(request, campaign, JoinForm(), error)
    response = redirect("seat-claim", token, claim.pk)
    identify_browser(request, response, browser)
    return response


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def seat_claim(request: HttpRequest, token: str, claim_id: int) -> HttpResponse:
    """Show the browser that asked how its claim stands: 202 while it waits. A POST withdraws it."""
    own = SeatClaim.objects.filter(id=claim_id, browser=browser_id(request))
    claim = own.select_related("seat__campaign").first()
    invitation = reverse("join", args=[token])
    if claim and request.method == "POST":
        claims.withdraw(claim)
        return redirect(invitation)
    state = claim.state if claim and claim.valid else None
    if claim and state == SeatClaim.State.APPROVED:
        return _enter_seat(request, claim.seat)
    context = {"claim": claim, "state": state, "invitation": invitation}
    status = 202 if state == SeatClaim.State.WAITING else 410 if claim else 404
    return render(request, "campaigns/claim.html", context, status=status)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def take_seat(request: HttpRequest, token: str) -> HttpResponse:
    """Open a personal link, asking first if the browser has another seat at that table.

    The link is reusable, so a chat app that fetches a preview does not use it up.
    """
    seat = get_object_or_404(Seat, token=token, user=None, removed=False)
    others = [s for s in seats_at(request, seat.campaign_id) if s != seat and not s.watcher]
    if others and not seat.watcher and request.method != "POST":
        return render(request, "campaigns/confirm_seat.html", {"offered": seat, "own": others[0]})
    return _enter_seat(request, seat)


@require_POST
def open_shared_screen(request: HttpRequest, campaign_id: int) -> HttpResponse:
    """Give a GM's browser the shared screen's seat as well, and open that."""
    return _enter_seat(request, seat_services.shared_screen(gm_seat_at(request, campaign_id)))


def _enter_seat(request: HttpRequest, seat: Seat) -> HttpResponse:
    table = seat.campaign.get_absolute_url()
    alone = seats_at(request, seat.campaign_id) in ([], [seat])
    response = redirect(as_seat(seat, table) if alone else f"{table}?seat={seat.pk}")
    seat_holders.take(request, response, seat)
    return response
