"""What is installed on which machine, and running without PostgreSQL's driver."""

import subprocess
import sys
import tomllib

import pytest
from packaging.requirements import Requirement

from tests.support.servers.server import PATIENCE, ROOT


def declarations_of(name):
    lines = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
    for pins in ("requirements.txt", "requirements-dev.txt"):
        lines += (ROOT / pins).read_text().splitlines()
    return [Requirement(line) for line in lines if line.startswith(name)]


@pytest.mark.parametrize(
    ("system", "machine", "release", "has_a_wheel"),
    [
        ("linux", "x86_64", "6.1.0-18-amd64", True),
        ("linux", "aarch64", "6.8.0-1008-aws", True),
        ("darwin", "arm64", "24.1.0", True),
        ("win32", "AMD64", "11", True),
        ("win32", "ARM64", "11", False),
        ("win32", "x86", "10", False),
        ("linux", "armv7l", "6.6.31+rpt-rpi-v7", False),
        ("linux", "aarch64", "6.6.31+rpt-rpi-v8", False),  # the system may be a 32-bit one
        ("freebsd14", "amd64", "14.1-RELEASE", False),
    ],
)
def test_psycopg_binary_is_asked_for_only_where_it_has_a_wheel(
    system, machine, release, has_a_wheel
):
    there = {"sys_platform": system, "platform_machine": machine, "platform_release": release}
    there["os_name"] = "nt" if system == "win32" else "posix"
    asked = [each.marker.evaluate(there) for each in declarations_of("psycopg-binary")]
    assert asked == [has_a_wheel] * 3


@pytest.fixture
def without_psycopg(server, tmp_path):
    """A server on which importing psycopg fails, as it does where libpq is missing."""
    (tmp_path / "psycopg.py").write_text("raise ImportError('no pq wrapper available')")
    server.environment["PYTHONPATH"] = str(tmp_path)
    server.environment.pop("DATABASE_URL", None)
    return server


def run(server, *arguments):
    command = [sys.executable, "-m", "toughluck", *arguments, "--data", server.data]
    options = {"cwd": ROOT, "env": server.environment, "timeout": PATIENCE}
    return subprocess.run(command, capture_output=True, text=True, **options)


@pytest.mark.slow
def test_on_sqlite_the_server_and_the_hosts_commands_need_no_psycopg(without_psycopg, tmp_path):
    without_psycopg.start()
    assert run(without_psycopg, "backup", tmp_path / "games.zip").returncode == 0


def test_on_postgresql_a_missing_driver_gets_one_line_that_says_what_to_install(without_psycopg):
    without_psycopg.environment["DATABASE_URL"] = "postgres://gm@127.0.0.1/games"
    (said,) = run(without_psycopg, "serve", "--port", "0").stderr.splitlines()
    assert "apt install libpq5" in said
