"""The real `serve`, again and again: a launcher loads the code once, and forks it for each life.

Each line that the launcher reads says when the next life is to kill itself, if at all.
"""

import gc
import os
import signal
import socket
import subprocess
import sys
import threading
import traceback
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

from tests.support.servers.server import PATIENCE, ROOT

BEFORE_COMMIT, AFTER_COMMIT, FROM_OUTSIDE = "before-commit", "after-commit", "from-outside"


class Lives:
    def __init__(self, launcher, port):
        self._launcher = launcher
        self.url = f"http://127.0.0.1:{port}"

    def begin(self, death=FROM_OUTSIDE, at_entry=0):
        self._launcher.stdin.write(f"{death} {at_entry}\n")
        self._launcher.stdin.flush()
        self._pid = int(self._line_after("Life "))
        self._line_after("Press Ctrl-C")

    def kill(self):
        os.kill(self._pid, signal.SIGKILL)

    def wait_for_death(self):
        assert int(self._line_after("Ended ")) == -signal.SIGKILL

    def _line_after(self, start):
        for line in self._launcher.stdout:
            if line.startswith(start):
                return line.removeprefix(start)
            assert not line.startswith("Ended "), line
        raise AssertionError(f"The launcher never said {start!r}.")


@contextmanager
def lives_of(server, errors):
    with socket.socket() as reservation:
        # While nothing listens, this keeps the port from going to anybody else.
        reservation.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        reservation.bind(("127.0.0.1", 0))
        port = reservation.getsockname()[1]
        with subprocess.Popen(
            [sys.executable, "-m", __name__, str(server.data), str(port)],
            cwd=ROOT,
            env=server.environment,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=errors,
            text=True,
            process_group=0,
        ) as launcher:
            watchdog = threading.Timer(5 * PATIENCE, os.killpg, [launcher.pid, signal.SIGKILL])
            watchdog.start()
            try:
                yield Lives(launcher, port)
            finally:
                watchdog.cancel()
                with suppress(ProcessLookupError):
                    os.killpg(launcher.pid, signal.SIGKILL)


def load(data):
    from toughluck.server.serve import set_up_django

    set_up_django(Path(data))

    from django.core.management import call_command
    from django.db import connection
    from django.urls import reverse

    import toughluck.server.process  # noqa: F401

    if connection.vendor == "postgresql":
        import table.live.relay  # noqa: F401
    call_command("migrate", verbosity=0)
    connection.close()
    reverse("front")
    assert threading.active_count() == 1
    gc.disable()  # no life lasts long enough to need it


def arrange(death, at_entry):
    from django.db import transaction

    from campaigns import journal

    announce, entries = journal._announce, count(1)

    def die():
        os.kill(os.getpid(), signal.SIGKILL)

    def announce_or_die(campaign_id, number):
        if next(entries) == at_entry:
            # The entry is written and the sheet is not; or both are committed, and unanswered.
            die() if death == BEFORE_COMMIT else transaction.on_commit(die)
        announce(campaign_id, number)

    journal._announce = announce_or_die


def launch(data, port):
    from toughluck.cli import main

    load(data)
    for line in sys.stdin:
        death, at_entry = line.split()
        if not (life := os.fork()):
            try:
                print(f"Life {os.getpid()}", flush=True)
                arrange(death, int(at_entry))
                main(["serve", "--data", data, "--port", port])
            except BaseException:
                traceback.print_exc()
            os._exit(1)
        print(f"Ended {os.waitstatus_to_exitcode(os.waitpid(life, 0)[1])}", flush=True)


if __name__ == "__main__":
    launch(*sys.argv[1:])
