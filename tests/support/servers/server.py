"""The real server as a child process on loopback, with a folder and a database of its own."""

import os
import re
import shutil
import signal
import subprocess
import sys
import threading
import uuid
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit

import psycopg

ROOT = Path(__file__).resolve().parents[3]
PATIENCE = 60


@contextmanager
def own_database(like=None):
    """Environment for a database of its own: a new one on PostgreSQL, if the tests run on that.

    It is empty, or a copy of that of the environment `like`.
    """
    url = os.environ.get("DATABASE_URL")
    if not url:
        yield {}
        return
    name = f"toughluck_test_{uuid.uuid4().hex}"
    with psycopg.connect(url, autocommit=True) as admin:
        template = urlsplit(like["DATABASE_URL"]).path[1:] if like else "DEFAULT"
        admin.execute(f"CREATE DATABASE {name} TEMPLATE {template}")
        try:
            yield {"DATABASE_URL": urlsplit(url)._replace(path=f"/{name}").geturl()}
        finally:
            admin.execute(f"DROP DATABASE {name} WITH (FORCE)")


@contextmanager
def own_server(folder, like=None):
    """A server that is not started yet, perhaps with a copy of what a stopped one holds.

    It must end without having logged a traceback.
    """
    with own_database(like and like.environment) as environment:
        server = Server(folder, environment)
        if like:
            shutil.copytree(like.data, server.data)
        yield server
        server.stop()
    assert not server.process or "Traceback" not in server.errors, server.errors


class Server:
    def __init__(self, folder, environment):
        self.data = folder / "data"
        self.module = "tests.support.servers.rigged"
        self.port = 0
        self.process = None
        self.output = ""
        self._dice = folder / "dice"
        self._errors = folder / "errors"
        self.environment = os.environ | environment | {"RIGGED_DICE": str(self._dice)}

    def start(self, *flags):
        """Start, or start again on the same port, and wait for the links to be printed."""
        command = ["serve", "--data", str(self.data), "--port", str(self.port), *flags]
        with self._errors.open("a") as errors:
            self.process = subprocess.Popen(
                [sys.executable, "-m", self.module, *command],
                cwd=ROOT,
                env=self.environment,
                stdout=subprocess.PIPE,
                stderr=errors,
                text=True,
            )
        watchdog = threading.Timer(PATIENCE, self.process.kill)
        watchdog.start()
        self.output = ""
        for line in self.process.stdout:
            self.output += line
            if "Ctrl-C" in line:
                break
        watchdog.cancel()
        assert "Ctrl-C" in self.output, self.output + self.errors
        listening = self.output.split("Listening on ")[-1]  # said only beside a public address
        self.url = re.search(r"http://[^/\s]+", listening)[0]
        self.port = urlsplit(self.url).port
        return self

    def stop(self, how=signal.SIGINT):
        if self.process:
            self.process.send_signal(how)
            try:
                self.process.wait(PATIENCE)
            finally:
                self.process.kill()
                self.process.stdout.close()

    def kill(self):
        self.stop(signal.SIGKILL)

    def will_roll(self, *faces):
        self._dice.write_text(" ".join(map(str, faces)))

    def links(self, label):
        return re.findall(rf"^{label}.*: (http\S+)$", self.output, re.MULTILINE)

    @property
    def errors(self):
        return self._errors.read_text()


def run(server, *command):
    return subprocess.run(
        [sys.executable, "-m", "toughluck", *command, "--data", str(server.data)],
        cwd=ROOT,
        env=server.environment,
        capture_output=True,
        text=True,
        timeout=PATIENCE,
    )
