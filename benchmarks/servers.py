"""The processes that are measured. Each listens on loopback, and ends with its block."""

import os
import re
import resource
import shutil
import socket
import subprocess
import sys
import tempfile
import threading
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from time import perf_counter
from urllib.request import ProxyHandler, build_opener

import msgspec

from benchmarks.orders import Order, Staged

ROOT = Path(__file__).resolve().parent.parent
PATIENCE = 120
STAGING_PATIENCE = 900


def _environment(database: str) -> dict[str, str]:
    """None of the settings of a real installation, whose data this must never touch."""
    own = ("TOUGHLUCK_", "DATABASE_URL", "PYTHONDONTWRITEBYTECODE")
    kept = {name: value for name, value in os.environ.items() if not name.startswith(own)}
    return kept | ({"DATABASE_URL": database} if database else {})


@dataclass
class Server:
    port: int
    pid: int
    began: float
    printed: str

    def megabytes(self, *, peak: bool = False) -> float | None:
        """Resident memory, where Linux's /proc is there to tell."""
        status, field = Path(f"/proc/{self.pid}/status"), "VmHWM" if peak else "VmRSS"
        found = status.exists() and re.search(f"{field}:(.*)kB", status.read_text())
        return int(found[1]) * 1024 / 1e6 if found else None

    def cap_memory(self, most_bytes: int) -> None:
        """Limit its address space, as `ulimit -v` would. Only Linux can."""
        if sys.platform == "linux":
            resource.prlimit(self.pid, resource.RLIMIT_AS, (most_bytes, most_bytes))


@contextmanager
def _running(arguments: Sequence[object], environment: Mapping[str, str]) -> Iterator[Server]:
    command, began = [sys.executable, "-m", *map(str, arguments)], perf_counter()
    with subprocess.Popen(
        command, cwd=ROOT, env=environment, stdout=subprocess.PIPE, text=True
    ) as process:
        watchdog = threading.Timer(PATIENCE, process.kill)
        watchdog.start()
        try:
            assert process.stdout
            said = ""
            while "Ctrl-C" not in said and (line := process.stdout.readline()):
                said += line
            watchdog.cancel()
            if not (address := re.search(r"http://127.0.0.1:(\d+)", said)):
                raise RuntimeError(f"{' '.join(command)} did not start.")
            yield Server(int(address[1]), process.pid, began, said)
        finally:
            watchdog.cancel()
            process.terminate()
            with suppress(subprocess.TimeoutExpired):
                process.wait(3)
            process.kill()  # its workers, if it has any, end with it


@contextmanager
def floor(folder: Path) -> Iterator[Server]:
    with _running(["benchmarks.floor", tempfile.mkdtemp(dir=folder)], _environment("")) as server:
        yield server


def fill(data: Path, orders: Sequence[Order], database: str = "") -> dict[str, list[Staged]]:
    done = subprocess.run(
        [sys.executable, "-m", "benchmarks.stagehand", data],
        input=msgspec.json.encode(orders),
        cwd=ROOT,
        env=_environment(database),
        stdout=subprocess.PIPE,
        timeout=STAGING_PATIENCE,
        check=True,
    )
    return msgspec.json.decode(done.stdout, type=dict[str, list[Staged]])


@contextmanager
def product(data: Path, database: str = "", workers: int = 1) -> Iterator[tuple[Server, float]]:
    """Also yields the seconds from its start until it answered."""
    command = ["toughluck", "serve", "--data", data, "--port", 0, "--workers", workers]
    with _running(command, _environment(database)) as server:
        health = f"http://127.0.0.1:{server.port}/healthz"
        build_opener(ProxyHandler({})).open(health, timeout=PATIENCE).close()
        yield server, perf_counter() - server.began


@contextmanager
def postgres() -> Iterator[str]:
    """The URL of a throw-away cluster with durable commits; or nothing, without its programs."""
    found = [shutil.which("initdb"), *sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))[-1:]]
    if not (initdb := next(filter(None, found), None)):
        yield ""
        return
    user = "nobody" if os.geteuid() == 0 else None  # they refuse to run as root
    password = os.urandom(16).hex()
    with tempfile.TemporaryDirectory(prefix="toughluck-bench-") as folder, socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
        probe.close()
        (Path(folder) / "password").write_text(password)
        for path in (folder, Path(folder) / "password"):
            if user:
                shutil.chown(path, user)

        def run(program: str, line: str, *more: str) -> None:
            command = [
                str(Path(initdb).with_name(program)),
                "--pgdata",
                "data",
                *line.split(),
                *more,
            ]
            subprocess.run(command, cwd=folder, user=user, stdout=subprocess.DEVNULL, check=True)

        run("initdb", "-U bench --pwfile password --auth scram-sha-256 -E UTF8 --no-locale")
        options = f"-c listen_addresses=127.0.0.1 -c port={port} -c unix_socket_directories=''"
        run("pg_ctl", "start --wait --log log --options", options)
        try:
            yield f"postgres://bench:{password}@127.0.0.1:{port}/postgres"
        finally:
            run("pg_ctl", "stop --mode immediate")
