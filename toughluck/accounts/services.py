"""Account administration, shared by the host's page and the command line."""

from datetime import timedelta

from django.contrib.auth.models import Permission, User
from django.contrib.auth.tokens import default_token_generator
from django.db.models import QuerySet
from django.urls import reverse
from django.utils import timezone
from django.utils.http import urlsafe_base64_encode

from campaigns.services.lifecycle import MAY_RUN_GAMES
from toughluck.models import GmInvitation, SiteSettings

INVITATION_LIFE = timedelta(days=7)


def sign_up_is_open() -> bool:
    return SiteSettings.objects.filter(sign_up_open=True).exists()


def set_sign_up(*, is_open: bool) -> None:
    SiteSettings.objects.update_or_create({"sign_up_open": is_open}, pk=1)


def invite_gm() -> str:
    return reverse("gm-invitation", args=[GmInvitation.objects.create().token])


def open_invitations() -> QuerySet[GmInvitation]:
    return GmInvitation.objects.filter(created__gt=timezone.now() - INVITATION_LIFE)


def reset_path(user: User) -> str:
    """Return a password reset path.

    It expires when the password changes, the account signs in, or three days pass.
    """
    uid = urlsafe_base64_encode(str(user.pk).encode())
    return reverse("reset-password", args=[uid, default_token_generator.make_token(user)])


def let_run_games(user: User, *, allowed: bool = True) -> None:
    app, _, codename = MAY_RUN_GAMES.partition(".")
    permission = Permission.objects.get(content_type__app_label=app, codename=codename)
    if allowed:
        user.user_permissions.add(permission)
    else:
        user.user_permissions.remove(permission)
