"""Creating a campaign and changing its settings, with each game's options."""

from contextlib import suppress

from django.contrib.auth.decorators import login_required
from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods
from msgspec import structs

from campaigns import services
from campaigns.forms import CampaignForm
from campaigns.journal import Repeat
from campaigns.models import Campaign
from campaigns.seats import gm_seat_at
from characters.games import pages_for
from rules.registry import GAMES
from table import playing


class SetupForms:
    """The campaign's own form, and one for each game, whether it is on or not."""

    def __init__(self, request: HttpRequest, campaign: Campaign) -> None:
        posted = request.POST if request.method == "POST" else None
        initial = {"name": campaign.name, **structs.asdict(campaign.house_rules)}
        self.campaign = CampaignForm(posted, initial=initial)
        offered = list(GAMES.values())
        self.chosen = list(campaign.games_on) or offered[:1]
        if posted is not None:
            picked = (game for game in offered if game.key in posted.getlist("game"))
            self.chosen = sorted(picked, key=lambda game: game.key != posted.get("main"))
        self.games = {}
        for game in offered:
            form = pages_for(game).options_form
            initial = form.initial_for(campaign.options_for(game))
            sent = posted if game in self.chosen else None
            self.games[game] = form(sent, initial=initial, prefix=game.key)

    def setup(self) -> services.Setup | None:
        """What was chosen, once it has been sent and is valid."""
        games = {game.key: self.games[game] for game in self.chosen}
        if not (games and all(form.is_valid() for form in (self.campaign, *games.values()))):
            return None
        options = {key: form.options() for key, form in games.items()}
        return services.Setup(
            self.campaign.cleaned_data["name"], self.campaign.house_rules(), options
        )


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@login_required
def new_campaign(request: HttpRequest) -> HttpResponse:
    assert isinstance(request.user, User)
    forms = SetupForms(request, Campaign(games=[]))
    if setup := forms.setup():
        key = forms.campaign.cleaned_data["key"]
        return redirect(services.found_campaign(setup, request.user, key=key).campaign)
    return _show(request, forms, None)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def campaign_settings(request: HttpRequest, campaign_id: int) -> HttpResponse:
    gm = gm_seat_at(request, campaign_id)
    forms = SetupForms(request, gm.campaign)
    if setup := forms.setup():
        with suppress(Repeat):
            playing.change_setup(gm, setup, forms.campaign.cleaned_data["key"])
        return redirect(gm.campaign)
    return _show(request, forms, gm.campaign)


def _show(request: HttpRequest, forms: SetupForms, campaign: Campaign | None) -> HttpResponse:
    status = 422 if forms.campaign.is_bound else 200
    return render(
        request, "table/setup.html", {"forms": forms, "campaign": campaign}, status=status
    )
