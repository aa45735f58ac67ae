"""What earlier versions wrote still opens, with all that it held."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.table.files.cast import archive_of, brought_in, file_of, imported, unzipped
from tests.toughluck.wire import Visitor

SAMPLES = sorted(path for path in (Path(__file__).parent / "samples").iterdir() if path.is_dir())

pytestmark = pytest.mark.parametrize("sample", SAMPLES, ids=lambda path: path.name)


def assert_holds(now, then, path="the file"):
    """A later version may add to what was there, and has a number of its own."""
    if isinstance(then, dict):
        for name in then.keys() - {"version"}:
            assert_holds(now[name], then[name], f"{path}, {name}")
    elif isinstance(then, list):
        for index, pair in enumerate(zip(now, then, strict=True)):
            assert_holds(*pair, f"{path}[{index}]")
    else:
        assert now == then, path


def assert_serves(server, sample):
    server.start()
    gm, player = (
        Visitor(f"{server.url}/seat/the-sample-seat-of-{who}/") for who in ("the-gm", "a-player")
    )
    archive = gm.http.get(gm.table.join("export.zip")).raise_for_status().content
    assert_holds(unzipped(archive), unzipped((sample / "campaign.zip").read_bytes()))
    for page in ("home/", "rolls/", "rolls/statistics/", "handouts/"):
        assert "The Night Ferry" in player.http.get(player.table.join(page)).raise_for_status().text
    player.roll("Does it still play?")
    assert "Does it still play?" in gm.log()
    gm.leave()
    player.leave()


def test_a_data_folder_is_served(sample, server):
    server.environment.pop("DATABASE_URL", None)
    shutil.unpack_archive(sample / "folder.zip", server.data)
    assert_serves(server, sample)


def test_a_backup_is_restored_and_served(sample, server):
    command = ["-m", "toughluck", "restore", sample / "backup.zip", "--data", server.data]
    subprocess.run([sys.executable, *command], env=server.environment, check=True)
    assert_serves(server, sample)


def test_an_archive_is_imported(sample, cast, settings, tmp_path):
    settings.DATA_FOLDER = tmp_path
    archive = (sample / "campaign.zip").read_bytes()
    assert_holds(unzipped(archive_of(imported(cast.gm, archive))), unzipped(archive))


def test_a_character_is_imported(sample, cast, settings, tmp_path):
    settings.DATA_FOLDER = tmp_path
    then = json.loads((sample / "character.json").read_bytes())
    for field in then["fields"]:
        counter = {"counter": "yes"} if field["count"] is not None else {}
        cast.gm.do("add-field", name=field["name"], **counter)
    now = file_of(cast.gm, brought_in(cast.gm, then))
    assert_holds(json.loads(now), then)
