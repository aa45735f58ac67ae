"""The host's commands. All but `restore` work on a data folder while its server is running."""

import os
import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path

from django.conf import settings
from django.db import Error, connection

from rules.refusal import Reason, Refusal
from toughluck.backups import archive, full_disk, restoring, taking
from toughluck.backups.progress import Progress
from toughluck.config import data_dir
from toughluck.database import locks, recovery, schema
from toughluck.errors import CommandError
from toughluck.server import serve


@contextmanager
def _django(data: Path | None) -> Iterator[None]:
    serve.set_up_django(data)
    try:
        yield
    except Error as error:
        raise serve.unusable_database(error) from error


@contextmanager
def _open_data(data: Path | None, marker: str, scratch: Path | None = None) -> Iterator[None]:
    """Set up Django on an existing data folder, and hold its shared lock.

    `marker` is a file that must exist there, which catches a mistyped path. A read-only command
    passes a `scratch` folder, to use if the data's own disk is full.
    """
    folder = data_dir.data_folder(data)
    if not os.path.isfile(folder / marker):  # noqa: PTH113 (Path.is_file raises without permission)
        raise CommandError(
            f"No server has used {folder}. Start one there, or name its folder with --data."
        )
    with (
        _django(data),
        locks.shared_access(),
        full_disk.readable(scratch) if scratch else nullcontext(),
    ):
        recovery.refuse_lost_database()
        if not schema.exists():
            raise CommandError(
                f"No server has used the database {connection.settings_dict['NAME']}. "
                "Give this command the same --data and DATABASE_URL as the server."
            )
        schema.refuse_newer()
        yield


@contextmanager
def _link_builder(data: Path | None) -> Iterator[Callable[[str], str]]:
    """Open the data, and yield a function that makes a path a URL at the last served address."""
    with _open_data(data, data_dir.ADDRESS):
        address = (data_dir.data_folder(data) / data_dir.ADDRESS).read_text().strip()
        yield lambda path: address + path.removeprefix(settings.SUB_PATH)


def back_up(data: Path | None, file: Path) -> str:
    with (
        _open_data(data, data_dir.SECRET_KEY, scratch=file.absolute().parent),
        locks.held(locks.Lock.SCHEMA, shared=True),
        Progress.on_terminal() as progress,
    ):
        try:
            manifest = taking.back_up(file, progress)
        except taking.Unreadable:
            recovery.refuse_damaged_database()
            raise
    return f"Backed up {_contents(manifest)} from {_location()} to {file}"


def restore(data: Path | None, file: Path, *, force: bool) -> str:
    folder = data_dir.data_folder(data)
    with Progress.on_terminal() as progress, archive.opened(file) as backup:
        backup.check(progress)
        is_new = not os.path.lexists(folder)
        with _django(data), locks.exclusive_access():
            # Another restore may have filled it since, and what that made is not ours to remove.
            is_new = is_new and not ((kept_in := schema.sqlite_file()) and kept_in.exists())
            try:
                kept = restoring.restore(backup, progress, force=force)
            except BaseException:
                if is_new:
                    shutil.rmtree(folder, ignore_errors=True)
                raise
    done = (
        f"Restored {_contents(backup.manifest)}, as of {backup.manifest.taken:%Y-%m-%d %H:%M} UTC, "
        f"to {_location()}"
    )
    return f"{done}\nWhat was there before is kept in {kept}" if kept else done


def _contents(manifest: archive.Manifest) -> str:
    pictures = "1 picture" if manifest.pictures == 1 else f"{manifest.pictures:,} pictures"
    return f"{manifest.rows:,} rows, {pictures} and the secret key"


def _location() -> str:
    if file := schema.sqlite_file():
        return f"{data_dir.data_folder()} (SQLite, {file.name})"
    return f"{data_dir.data_folder()} (PostgreSQL, {connection.settings_dict['NAME']})"


def invite_gm(data: Path | None) -> str:
    with _link_builder(data) as link_to:
        from toughluck.accounts import services as account_services

        return link_to(account_services.invite_gm())


def reset_password(data: Path | None, username: str) -> str:
    with _link_builder(data) as link_to:
        from django.contrib.auth.models import User

        from toughluck.accounts import services as account_services

        if user := User.objects.filter(username__iexact=username).first():
            return link_to(account_services.reset_path(user))
        names = ", ".join(User.objects.order_by("username").values_list("username", flat=True)[:20])
        known = f"There is: {names}." if names else "There are none yet."
        raise Refusal(Reason.MISSING, f"No account is called {username}. {known}")


def set_sign_up(data: Path | None, *, is_open: bool) -> str:
    with _link_builder(data) as link_to:
        from django.urls import reverse

        from toughluck.accounts import services as account_services

        account_services.set_sign_up(is_open=is_open)
        return (
            f"Sign-up is open at {link_to(reverse('sign-up'))}" if is_open else "Sign-up is closed."
        )
