"""Views for signing in, resetting a password and creating an account."""

from collections.abc import Callable
from typing import Any, Self

from django.contrib.auth import login
from django.contrib.auth.forms import UserCreationForm
from django.contrib.auth.models import User
from django.contrib.auth.views import LoginView, PasswordResetConfirmView
from django.contrib.contenttypes.models import ContentType
from django.core.exceptions import PermissionDenied
from django.db import IntegrityError, transaction
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse, reverse_lazy
from django.utils.crypto import constant_time_compare, salted_hmac
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_http_methods

from campaigns.services import seats as seat_services
from campaigns.web import seat_holders, throttle
from campaigns.web.auth import as_seat, seat_at
from campaigns.web.pages import render_page
from rules.refusal import Reason, Refusal
from toughluck.accounts import lockout
from toughluck.accounts import services as account_services


class AccountForm(UserCreationForm):  # type: ignore[type-arg]
    @classmethod
    def from_request(cls, request: HttpRequest) -> Self:
        form = cls(request.POST if request.method == "POST" else None)
        form.fields["username"].help_text = "Letters and digits, with no spaces. Others see it."
        form.fields["password1"].help_text = "At least 8 characters, and not a common one."
        form.fields["password2"].help_text = ""
        return form


class SignIn(LoginView):
    template_name = "accounts/sign_in.html"
    form_class = lockout.SignInForm
    extra_context = {"sign_up_open": account_services.sign_up_is_open}


class ResetPassword(PasswordResetConfirmView):
    template_name = "accounts/reset.html"
    post_reset_login = True
    success_url = reverse_lazy("front")

    @transaction.atomic
    def form_valid(self, form: Any) -> HttpResponse:
        seat_holders.end_account_streams(form.user)
        response = super().form_valid(form)
        lockout.unlock(form.user.username)
        return response


def _render_form(
    request: HttpRequest, template: str, form: AccountForm, **context: object
) -> HttpResponse:
    return render(request, template, {"form": form, **context}, status=422 if form.errors else 200)


def _create(form: AccountForm, then: Callable[[User], None]) -> User | None:
    """Create the account and call `then`, in one transaction.

    On failure, add the error to the form and return None.
    """
    if not form.is_valid():
        return None
    try:
        with transaction.atomic():
            user: User = form.save()
            then(user)
    except IntegrityError:
        form.add_error("username", "Somebody has just taken that name.")
    except Refusal as refusal:
        form.add_error(None, str(refusal))
    else:
        return user
    return None


def first_account_path() -> str | None:
    """Return the path that creates the host's account, or None if there is a host.

    Only the server's terminal shows it.
    """
    return None if _hosts().exists() else reverse("first-account", args=[_token()])


def _hosts() -> QuerySet[User]:
    return User.objects.filter(is_superuser=True)


def _token() -> str:
    return salted_hmac("toughluck.first-account", "", algorithm="sha256").hexdigest()[:32]


@require_http_methods(["GET", "HEAD", "POST"])
@sensitive_post_parameters()
@never_cache
@seat_holders.changes_login
def first_account(request: HttpRequest, token: str) -> HttpResponse:
    if not constant_time_compare(token, _token()):
        raise Http404
    if _hosts().exists():
        return render(request, "accounts/claimed.html", status=410)
    form = AccountForm.from_request(request)
    if not form.is_valid():
        return _render_form(request, "accounts/first.html", form)
    user = form.save(commit=False)
    user.is_superuser = True
    try:
        with transaction.atomic():
            # There is no account to lock yet, so concurrent requests lock a row that always exists.
            ContentType.objects.select_for_update().get(app_label="auth", model="user")
            user.save()
            if _hosts().count() > 1:
                raise IntegrityError("Another request made the first account meanwhile.")
    except IntegrityError:
        return render(request, "accounts/claimed.html", status=410)
    login(request, user)
    return redirect("new-campaign")


@require_http_methods(["GET", "HEAD", "POST"])
@sensitive_post_parameters()
@never_cache
@seat_holders.changes_login
def gm_invitation(request: HttpRequest, token: str) -> HttpResponse:
    """Accept a GM invitation. Only a POST uses it up, since chat apps fetch links for previews."""
    invitation = account_services.open_invitations().filter(token=token)
    if not invitation.exists():
        return render(request, "accounts/spent.html", status=410)

    def accept(user: User) -> None:
        if not invitation.delete()[0]:
            raise Refusal(Reason.OUTDATED, "This invitation has just been used.")
        account_services.let_run_games(user)

    if request.method == "POST" and isinstance(request.user, User):
        with transaction.atomic():
            accept(request.user)
        return redirect("new-campaign")
    return _new_gm(request, accept, invited=True)


@require_http_methods(["GET", "HEAD", "POST"])
@sensitive_post_parameters()
@never_cache
@seat_holders.changes_login
def sign_up(request: HttpRequest) -> HttpResponse:
    if not account_services.sign_up_is_open():
        return render(request, "accounts/closed.html", status=403)
    if request.method == "POST":
        throttle.count_password(request)
    return _new_gm(request, account_services.let_run_games, invited=False)


def _new_gm(request: HttpRequest, then: Callable[[User], None], *, invited: bool) -> HttpResponse:
    form = AccountForm.from_request(request)
    if user := _create(form, then):
        login(request, user)
        return redirect("new-campaign")
    return _render_form(request, "accounts/new_gm.html", form, invited=invited)


@require_http_methods(["GET", "HEAD", "POST"])
@sensitive_post_parameters()
@never_cache
@seat_holders.changes_login
def keep_seat(request: HttpRequest, campaign_id: int) -> HttpResponse:
    """Attach a seat to the signed-in account, or to a new account that can only play."""
    seat = seat_at(request, campaign_id)
    if seat.watcher:
        raise PermissionDenied("A watch-only seat is for a shared screen, and takes no account.")
    at_the_table = redirect(as_seat(seat, seat.campaign.get_absolute_url()))
    if seat.user_id:
        return at_the_table
    form, problem = AccountForm.from_request(request), ""
    if request.method == "POST" and isinstance(request.user, User):
        try:
            seat_services.attach(seat, request.user)
        except Refusal as refusal:
            problem = str(refusal)
        else:
            return at_the_table
    elif user := _create(form, lambda user: seat_services.attach(seat, user)):
        login(request, user)
        return at_the_table
    context, status = {"form": form, "problem": problem}, 422 if form.is_bound else 200
    return render_page(request, seat, "accounts/keep_seat.html", context, status)
