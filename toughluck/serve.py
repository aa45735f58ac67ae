"""`toughluck serve`: from an empty folder to a server that says where it is."""

import errno
import os
import socket
import sys
import threading
from collections.abc import Callable
from pathlib import Path
from urllib.parse import urlsplit

import django
import segno
import uvicorn
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.db import Error, connection, connections

from toughluck import folder, network, upkeep

GRACE_SECONDS = 1.0
URL_ADVICE = "Write it as postgres://user:password@host:5432/name, or unset it to use SQLite."


class CannotStart(Exception):
    """Its text is one line: what is wrong, and what to do."""


class Server(uvicorn.Server):
    def __init__(self, config: uvicorn.Config, announce: Callable[[], None]) -> None:
        super().__init__(config)
        self._announce = announce

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        # By now Ctrl-C is handled, while connections still wait in the socket's queue.
        self._announce()
        await super().startup(sockets)

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        from table.hub import hub

        # uvicorn's own timeout prints a traceback for each stalled upload, and can't end a thread
        # that waits for the database. Leaving loses nothing: what was acknowledged is committed.
        backstop = threading.Timer(GRACE_SECONDS, os._exit, [0])
        backstop.daemon = True
        backstop.start()
        hub.close()  # uvicorn waits for replies to end, and a stream never would
        await super().shutdown(sockets)


def serve(
    data: Path | None, host: str | None, port: int, *, lan: bool, demo: bool, workers: int = 1
) -> None:
    host = host or ("0.0.0.0" if lan else "127.0.0.1")
    with _listen(host, port) as listener:
        set_up_django(data)
        origin = _take_address(host, listener.getsockname()[1])
        try:
            upkeep.migrate()
            links = _links(demo)
        except (Error, ImproperlyConfigured) as error:
            raise unusable_database(error) from error
        connections.close_all()
        (settings.DATA_FOLDER / folder.ADDRESS).write_text(origin)
        upkeep.keep_daily_backups()

        from toughluck.asgi import application

        config = uvicorn.Config(
            application,
            log_level="warning",
            access_log=False,  # paths hold tokens
            lifespan="off",
            ws="none",
            proxy_headers=False,
            server_header=False,
        )
        Server(config, lambda: _announce(origin, links, lan=lan)).run([listener])


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    # "::" means every address, and the ones that are printed for it are IPv4.
    both = host == "::" and socket.has_dualstack_ipv6()
    try:
        listener = socket.create_server(
            (host, port), family=family, backlog=2048, dualstack_ipv6=both
        )
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise CannotStart(
                f"Port {port} is already in use. Choose another with --port."
            ) from error
        raise CannotStart(
            f"Can't listen on {host}, port {port}: {error.strerror}. Check --host and --port."
        ) from error
    # Accepted sockets inherit this. Without it, each small reply waits 40 ms for an ACK.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def set_up_django(data: Path | None) -> None:
    os.umask(0o077)  # the database holds every seat's link, and the folder may be an open one
    if data:
        os.environ["TOUGHLUCK_DATA"] = str(data)
    try:
        folder.prepare(folder.data_folder())
    except OSError as error:
        raise CannotStart(
            f"Can't write to the data folder {folder.data_folder()}: {error.strerror}. "
            "Choose another with --data."
        ) from error
    os.environ["DJANGO_SETTINGS_MODULE"] = "toughluck.settings"
    try:
        django.setup()
    except ValueError as error:
        raise CannotStart(f"DATABASE_URL can't be read. {URL_ADVICE}") from error
    except (ImportError, ImproperlyConfigured) as error:
        if not os.environ.get("DATABASE_URL"):
            raise
        raise unusable_database(error) from error
    if connection.vendor == "sqlite" and connection.settings_dict["NAME"] == ":memory:":
        raise CannotStart(f"DATABASE_URL names no file to keep the games in. {URL_ADVICE}")


def unusable_database(error: Exception) -> CannotStart:
    reason = " ".join(str(error).split()).rstrip(".")
    if os.environ.get("DATABASE_URL"):
        return CannotStart(f"The database in DATABASE_URL can't be used ({reason}). {URL_ADVICE}")
    return CannotStart(
        f"The database {connection.settings_dict['NAME']} can't be used ({reason}). "
        "Put back a good copy, or choose another folder with --data."
    )


def _take_address(host: str, port: int) -> str:
    """Let Django answer at this address, and return the origin to print."""
    if not network.is_everywhere(host):
        settings.ALLOWED_HOSTS.append(network.in_url(host))
        return f"http://{network.in_url(host)}:{port}"
    settings.ALLOWED_HOSTS += network.own_names()
    if addresses := network.lan_addresses():
        settings.LAN_ORIGIN = f"http://{addresses[0]}:{port}"
    return settings.LAN_ORIGIN or f"http://127.0.0.1:{port}"


def _links(demo: bool) -> list[tuple[str, str]]:
    """Each link to print, as a label and a path."""
    from toughluck.accounts import first_account_path
    from toughluck.demo import demo_links

    path = first_account_path()
    first_account = [("Create the first account (the link works once)", path)] if path else []
    return [*first_account, *(demo_links() if demo else [])]


def _announce(origin: str, links: list[tuple[str, str]], *, lan: bool) -> None:
    print(f"Tough Luck is at {origin}/")
    print(f"Data folder: {settings.DATA_FOLDER}")
    if os.environ.get("DATABASE_URL"):  # it may be left over from another project
        print(f"Database: {connection.settings_dict['NAME']}, from DATABASE_URL")
    if network.is_loopback(urlsplit(origin).hostname or ""):
        advice = "Check its network and --host." if lan else "Add --lan to let phones in."
        print(f"Only this computer can connect. {advice}")
    elif lan:
        # The compact code needs block characters, which not every terminal's encoding has.
        segno.make_qr(f"{origin}/").terminal(compact="utf" in sys.stdout.encoding.lower())
    if links:
        print("", *(f"{label}: {origin}{path}" for label, path in links), sep="\n")
    print("\nPress Ctrl-C to stop.", flush=True)
