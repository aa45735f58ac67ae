"""`toughluck serve`: prepares the data, starts the server and prints its URL."""

import errno
import os
import socket
import sqlite3
from functools import partial
from pathlib import Path
from urllib.parse import urlsplit

import django
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.db import Error, connection, connections

from toughluck.backups import schedule
from toughluck.config import data_dir, network
from toughluck.database import recovery
from toughluck.errors import CommandError, reason
from toughluck.server import terminal
from toughluck.server.workers import supervise

URL_ADVICE = "Write it as postgres://user:password@host:5432/name, or unset it to use SQLite."
NO_DRIVER = (
    "DATABASE_URL names PostgreSQL, but its driver can't be loaded. It needs the Python package "
    "psycopg and PostgreSQL's client library, libpq. On Debian, Ubuntu or a Raspberry Pi, run "
    "`sudo apt install libpq5`; on Windows, put PostgreSQL's bin folder on the PATH."
)


def serve(
    data: Path | None, host: str | None, port: int, *, lan: bool, demo: bool, workers: int = 1
) -> None:
    host = host or ("0.0.0.0" if lan else "127.0.0.1")
    with _listen(host, port) as listener:
        set_up_django(data)
        _check_workers(workers)
        own = _configure_hosts(host, listener.getsockname()[1], lan=lan)
        try:
            schedule.migrate()
            links = _links(demo)
            from toughluck.server.process import run_server
        except Error as error:
            raise unusable_database(error) from error
        except ImproperlyConfigured as error:
            raise CommandError(f"{reason(error)}.") from error
        connections.close_all()
        _mark_as_used(settings.PUBLIC_URL or own)
        schedule.keep_daily_backups()

        announce = partial(_announce, own, links, lan=lan)
        if workers == 1:
            run_server(listener, announce)
        else:
            supervise(listener, workers, announce)


def _mark_as_used(address: str) -> None:
    try:
        recovery.record_database()
        (settings.DATA_FOLDER / data_dir.ADDRESS).write_text(address)
    except OSError as error:
        raise _unwritable_folder(error) from error


def _unwritable_folder(error: OSError) -> CommandError:
    return CommandError(
        f"Can't write to the data folder {data_dir.data_folder()}: {error.strerror}. "
        "Put that right, or choose another with --data."
    )


def _check_workers(workers: int) -> None:
    if workers > 1 and connection.vendor != "postgresql":
        raise CommandError(
            "More than one worker needs PostgreSQL, because SQLite can't tell one process of "
            "another's rolls. Set DATABASE_URL, or leave out --workers."
        )
    if workers > 1 and os.name != "posix":
        raise CommandError(
            "Workers can't share a port on Windows. Start several servers, each with its --port."
        )


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    # "::" must accept IPv4 too, because the addresses printed for it are IPv4.
    both = host == "::" and socket.has_dualstack_ipv6()
    try:
        listener = socket.create_server(
            (host, port), family=family, backlog=2048, dualstack_ipv6=both
        )
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise CommandError(
                f"Port {port} is already in use. Choose another with --port."
            ) from error
        raise CommandError(
            f"Can't listen on {host}, port {port}: {error.strerror}. Check --host and --port."
        ) from error
    # Accepted sockets inherit this. Without it, each small reply waits 40 ms for an ACK.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def set_up_django(data: Path | None) -> None:
    os.umask(0o077)  # the database holds seats' links, and others may be able to read the folder
    if data:
        os.environ["TOUGHLUCK_DATA"] = str(data)
    try:
        data_dir.prepare(data_dir.data_folder())
    except OSError as error:
        raise _unwritable_folder(error) from error
    os.environ["DJANGO_SETTINGS_MODULE"] = "toughluck.settings"
    try:
        _load_settings()
        _load_database_driver()
        django.setup()
    except ImproperlyConfigured as error:
        raise CommandError(f"{reason(error)}.") from error
    if connection.vendor == "sqlite" and connection.settings_dict["NAME"] == ":memory:":
        raise CommandError(f"DATABASE_URL names no file to keep the games in. {URL_ADVICE}")


def _load_settings() -> None:
    try:
        settings.DATABASES  # noqa: B018 (reading one setting loads them all)
    except ValueError as error:
        if not os.environ.get("DATABASE_URL"):
            raise
        raise CommandError(f"DATABASE_URL can't be read. {URL_ADVICE}") from error


def _load_database_driver() -> None:
    """Load the driver before `django.setup`, so that only its errors are blamed on the database."""
    try:
        connection.get_connection_params()
    except (ImportError, ImproperlyConfigured) as error:
        if not os.environ.get("DATABASE_URL"):
            raise
        if "psycopg" in str(error):
            raise CommandError(NO_DRIVER) from error
        raise unusable_database(error) from error


def unusable_database(error: Exception) -> CommandError:
    if not os.environ.get("DATABASE_URL") or isinstance(error.__cause__, sqlite3.Error):
        return recovery.unusable_sqlite(error)
    return CommandError(
        f"The database in DATABASE_URL can't be used ({reason(error)}). {URL_ADVICE}"
    )


def _configure_hosts(host: str, port: int, *, lan: bool) -> str:
    """Add the listening address to Django's settings, and return it as an origin."""
    from campaigns.web.links import chosen_origin

    listening = f"http://{network.in_url(host)}:{port}"
    names = network.own_names() if network.is_wildcard(host) else [network.in_url(host)]
    settings.ALLOWED_HOSTS += names
    if settings.PUBLIC_URL:
        if not lan:
            return listening
        settings.LAN_HOSTS = [*network.LOOPBACK_NAMES, *names, *settings.OTHER_HOSTS]
        settings.SECURE_SSL_REDIRECT = False  # AddressMiddleware refuses all other plain HTTP
        settings.LAN_ORIGIN = "" if network.is_wildcard(host) else listening
    if not network.is_wildcard(host):
        return listening
    settings.LAN_ORIGINS = {f"http://{each.ip}:{port}": each.label for each in network.addresses()}
    settings.LAN_ORIGIN = next(iter(settings.LAN_ORIGINS), "")
    return chosen_origin() or settings.LAN_ORIGIN or f"http://127.0.0.1:{port}"


def _origin(own: str) -> str:
    """Return the scheme and host for links. Paths already include the public URL's sub-path.

    It is the local one if both work, so that the GM's screen doesn't depend on a tunnel.
    """
    address = urlsplit(own if settings.LAN_HOSTS else settings.PUBLIC_URL or own)
    return f"{address.scheme}://{address.netloc}"


def _links(demo: bool) -> list[tuple[str, str]]:
    """Return the links to print at startup, each as a label and a path."""
    from toughluck.accounts.views import first_account_path
    from toughluck.demo.links import demo_links

    path = first_account_path()
    first_account = [("Create the first account (the link works once)", path)] if path else []
    return [*first_account, *(demo_links() if demo else [])]


def _announce(own: str, links: list[tuple[str, str]], *, lan: bool) -> None:
    address, origin = f"{settings.PUBLIC_URL or own}/", _origin(own)
    print(f"Tough Luck is at {address}")
    if settings.LAN_HOSTS:
        address = f"{own}{settings.SUB_PATH}/"
        print(f"On this network, it is also at {address}")
    elif settings.PUBLIC_URL:
        print(f"Listening on {own}")
    print(f"Data folder: {settings.DATA_FOLDER}")
    if os.environ.get("DATABASE_URL"):  # it may be left over from another project
        print(f"Database: {connection.settings_dict['NAME']}, from DATABASE_URL")
    if not settings.PUBLIC_URL and network.is_loopback(urlsplit(own).hostname or ""):
        advice = "Check its network and --host." if lan else "Add --lan to let phones in."
        print(f"Only this computer can connect. {advice}")
    elif lan:
        terminal.print_qr_code(address)
        if len(settings.LAN_ORIGINS) > 1:
            print("If phones can't open it, choose another address beside the invitation.")
    if links:
        print("", *(f"{label}: {origin}{path}" for label, path in links), sep="\n")
    print("\nPress Ctrl-C to stop.", flush=True)
