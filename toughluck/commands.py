"""The host's commands, which work on a data folder whether or not its server is running."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.db import Error

from rules.refusal import Reason, Refusal
from toughluck import folder, serve


@contextmanager
def _opened(data: Path | None) -> Iterator[str]:
    """Yield the address at which the folder was last served."""
    address = folder.data_folder(data) / folder.ADDRESS
    if not address.is_file():
        raise serve.CannotStart(
            f"No server has used {address.parent}. Start one there, or name its folder with --data."
        )
    serve.set_up_django(data)
    try:
        yield address.read_text().strip()
    except Error as error:
        raise serve.unusable_database(error) from error


def invite_gm(data: Path | None) -> str:
    with _opened(data) as origin:
        from toughluck import hosting

        return origin + hosting.invite_gm()


def reset_password(data: Path | None, username: str) -> str:
    with _opened(data) as origin:
        from django.contrib.auth.models import User

        from toughluck import hosting

        if user := User.objects.filter(username__iexact=username).first():
            return origin + hosting.reset_path(user)
        names = ", ".join(User.objects.order_by("username").values_list("username", flat=True)[:20])
        raise Refusal(
            Reason.MISSING, f"No account is called {username}. There is: {names or 'none'}."
        )


def set_sign_up(data: Path | None, *, is_open: bool) -> str:
    with _opened(data) as origin:
        from django.urls import reverse

        from toughluck import hosting

        hosting.set_sign_up(is_open=is_open)
        return (
            f"Sign-up is open at {origin}{reverse('sign-up')}" if is_open else "Sign-up is closed."
        )
