"""Sign-in lockout with django-axes: the form, the username callback and the lockout page."""

from collections.abc import Mapping

from axes.handlers.proxy import AxesProxyHandler
from django.conf import settings
from django.contrib.auth.forms import AuthenticationForm
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaigns.web.throttle import count_password

LONGEST_NAME = 255  # the length of axes' username column


class SignInForm(AuthenticationForm):
    """A sign-in form that checks the lockout itself.

    Using axes' authentication backend would break the stored sessions or `with_perm`.
    """

    def clean(self) -> dict[str, object]:
        credentials = {"username": self.cleaned_data.get("username")}
        if not AxesProxyHandler.is_allowed(self.request, credentials):
            self.request.axes_locked_out = True  # type: ignore[union-attr]
            raise ValidationError("Too many tries.")
        assert self.request
        count_password(self.request)  # or one address could try a password on every name
        typed = super().clean()
        if self.get_user():
            count_password(self.request, -1)
        return typed


def attempted_username(request: HttpRequest, credentials: Mapping[str, str | None] | None) -> str:
    return ((credentials or {}).get("username") or "")[:LONGEST_NAME]


def locked_out(request: HttpRequest, *_: object) -> HttpResponse:
    seconds = int(settings.AXES_COOLOFF_TIME.total_seconds())
    page = render(request, "accounts/locked.html", {"minutes": seconds // 60}, status=429)
    page["Retry-After"] = seconds
    return page


def unlock(username: str) -> None:
    AxesProxyHandler.reset_attempts(username=username)
