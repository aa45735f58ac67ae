"""Backing up and restoring a real server's data."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.homes import rows_in
from tests.support.servers.server import PATIENCE, run
from tests.support.servers.wire import client
from toughluck.backups import schedule
from toughluck.backups.snapshot import Snapshot
from toughluck.errors import CommandError

pytestmark = [pytest.mark.slow, pytest.mark.postgres]


def test_a_backup_taken_during_play_brings_back_the_table_its_seats_and_its_sign_ins(
    demo, visit, new_home, file, monkeypatch
):
    home, link = new_home(of=demo), demo.links("Player")[0]
    player = visit(link)
    with client() as host:
        (first_account,) = demo.links("Create the first account")
        host.get(first_account)
        form = dict.fromkeys(["password1", "password2"], "fog on the car deck")
        form |= {"username": "mara", "csrfmiddlewaretoken": host.cookies["toughluck_csrf"]}
        host.post(first_account, data=form)

        acknowledged, write, done = player.roll(), Snapshot.write, threading.Event()
        rolled = threading.Semaphore(0)

        def play():
            while not done.is_set():
                player.roll()
                rolled.release()

        def write_after_a_roll(snapshot, table, *arguments):
            if table == "rolls_roll":
                while rolled.acquire(blocking=False):
                    pass
                assert all(rolled.acquire(timeout=PATIENCE) for _ in range(2))
            return write(snapshot, table, *arguments)

        monkeypatch.setattr(Snapshot, "write", write_after_a_roll)
        with ThreadPoolExecutor() as pool:
            playing = pool.submit(play)
            try:
                home.do(f"backup {file}")
            finally:
                done.set()
            playing.result()
        monkeypatch.setattr(Snapshot, "write", write)

        (campaign,) = (row for row in rows_in(file, "campaigns_campaign") if row["id"] == 1)
        last = campaign["last_entry"]
        assert acknowledged <= last < player.roll() - 1
        for table in ("campaigns_entry", "rolls_roll"):
            numbers = [row["number"] for row in rows_in(file, table) if row["campaign_id"] == 1]
            assert max(numbers) == last

        assert "Stop it, and restore again" in home.complaint(f"restore {file} --force")
        demo.kill()
        (demo.data / "secret-key").write_text("not the key that signed anybody in")
        home.enter()  # which lets go of the database
        restored = run(demo, "restore", str(file), "--force")
        assert restored.returncode == 0, restored.stderr
        demo.start()

        assert host.get(f"{demo.url}/campaigns/new/").url.path == "/campaigns/new/"
    assert player.roll() == last + 1
    assert visit(link).cursor == last + 1


def test_only_postgresql_takes_a_second_server_and_a_restore_sees_it_from_any_folder(
    home, new_home, backup
):
    schedule.migrate()
    if not home.url:
        with pytest.raises(CommandError, match=r"Another server is using .* on SQLite"):
            schedule.migrate()
        return
    schedule.migrate()
    elsewhere = new_home(sqlite=True)
    elsewhere.url = home.url
    assert "A server with another data folder" in elsewhere.complaint(f"restore {backup} --force")
