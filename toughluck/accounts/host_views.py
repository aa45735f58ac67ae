"""The host's page: accounts, invitations for GMs, and sign-up."""

from django.contrib.auth.decorators import login_required
from django.contrib.auth.models import User
from django.core.exceptions import BadRequest, PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from campaigns.services.lifecycle import MAY_RUN_GAMES
from campaigns.web.links import shared
from toughluck.accounts import services as account_services


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@login_required
def host(request: HttpRequest) -> HttpResponse:
    if not request.user.is_superuser:
        raise PermissionDenied("Only the host has that page.")
    made = _run_action(request) if request.method == "POST" else {}
    if request.method == "POST" and not made:
        return redirect("host")
    gms = set(User.objects.with_perm(MAY_RUN_GAMES).values_list("pk", flat=True))
    context = {
        "accounts": [(user, user.pk in gms) for user in User.objects.order_by("username")],
        "sign_up_open": account_services.sign_up_is_open(),
        "unused": account_services.open_invitations().count(),
    }
    return render(request, "accounts/host.html", context | made)


def _run_action(request: HttpRequest) -> dict[str, object]:
    """Run the posted action, and return template context for any link that it created."""
    match request.POST.get("do", "").split(" ", 1):
        case ["invite"]:
            return {"link": shared(request, account_services.invite_gm())}
        case ["withdraw"]:
            account_services.open_invitations().delete()
        case [("open" | "close") as verb]:
            account_services.set_sign_up(is_open=verb == "open")
        case [("reset" | "allow" | "forbid") as verb, name] if name.isprintable():
            user = get_object_or_404(User, username=name)
            if verb == "reset":
                return {"link": shared(request, account_services.reset_path(user)), "account": user}
            account_services.let_run_games(user, allowed=verb == "allow")
        case _:
            raise BadRequest("That is nothing that the host can do.")
    return {}
