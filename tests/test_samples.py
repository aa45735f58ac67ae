"""What earlier versions wrote still opens, with all that it held."""

import json
import re
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from tests.support import adventures, notes
from tests.support.servers.wire import Visitor, database_of
from tests.support.transfer import (
    JOURNAL,
    MANIFEST,
    archive_of,
    brought_in,
    file_of,
    imported,
    send_archive,
    unzipped,
)

SAMPLES = sorted(path for path in (Path(__file__).parent / "samples").iterdir() if path.is_dir())
UNDOABLE = {"1": 36, "2": 44}  # entries, in each data folder

pytestmark = [pytest.mark.slow, pytest.mark.postgres]


def samples_with(name):
    """Return a mark that runs a test on each folder that holds this file."""
    found = [sample for sample in SAMPLES if (sample / name).exists()]
    assert found, name
    return pytest.mark.parametrize("sample", found, ids=lambda path: path.name)


@pytest.fixture
def gm(cast, settings, tmp_path):
    settings.DATA_FOLDER = tmp_path
    return cast.gm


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


# What the handouts, prepared scenes, NPCs and notes of version 1 become, with their readers.
FIRST_PAGES = [
    ("handout", "The ferry's chart", "It shows *no* coast", "", [None]),
    ("clue", "A ferry ticket", "", "", [2]),
    ("handout", "The last page", "", "", []),
    ("person", "Stoker", "", "Lies", []),
    ("person", "Purser", "", "", [None]),
    ("scene", "The bridge", "", "Nobody steers", []),
    ("person", "Captain", "", "", []),
    ("scene", "The hold", "", "", []),
    ("note", "GM's notes", "", "The captain is the ferry", []),
    ("note", "Notes on Ines", "", "Her papers are forged", []),
    ("note", "Private notes", "Buy crisps", "", []),
    ("note", "Party notes", "Trust no ferry purser", "", [None]),
]


def assert_same_campaign(archive, sample_archive):
    now, then = unzipped(archive), unzipped(sample_archive)
    if (manifest := then[MANIFEST])["version"] == 1:
        del manifest["handouts"], manifest["plans"]
        manifest["premise"] = manifest.pop("notes")[0]["text"]
        assert [
            (p["kind"], p["title"], p["text"], p["secret"], [s["seat"] for s in p["showings"]])
            for p in now[MANIFEST]["pages"]
        ] == FIRST_PAGES
        for line in (line for entry in then[JOURNAL] for line in entry.get("lines", ())):
            if line.get("link", "").startswith("handouts/"):
                line["page"] = int(line.pop("link").rpartition("-")[2])
    assert_holds(now, then)


def assert_serves(server, sample):
    server.start()
    gm, player = (
        Visitor(f"{server.url}/seat/the-sample-seat-of-{who}/") for who in ("the-gm", "a-player")
    )
    archive = gm.http.get(gm.table.join("export.zip")).raise_for_status().content
    assert_same_campaign(archive, (sample / "campaign.zip").read_bytes())
    history = gm.http.get(gm.table.join("rolls/export.json")).json()
    assert_holds(history, json.loads((sample / "rolls.json").read_bytes()))
    assert "ferry ticket" in player.http.get(player.table.join("search/?q=ticket")).text
    for page in ("home/", "rolls/", "rolls/statistics/", "notebook/"):
        assert "The Night Ferry" in player.http.get(player.table.join(page)).raise_for_status().text
    player.roll("Does it still play?")
    assert "Does it still play?" in gm.log()
    gm.leave()
    player.leave()


@samples_with("folder.zip")
def test_a_data_folder_is_served(sample, server):
    server.environment.pop("DATABASE_URL", None)
    shutil.unpack_archive(sample / "folder.zip", server.data)
    assert_serves(server, sample)


@samples_with("folder.zip")
def test_c7_every_entry_of_the_last_two_scenes_is_undone_in_all_four_games(sample, server):
    server.environment.pop("DATABASE_URL", None)
    shutil.unpack_archive(sample / "folder.zip", server.data)
    gm = Visitor(f"{server.start().url}/seat/the-sample-seat-of-the-gm/")
    with database_of(server) as database:
        undoable = "SELECT number FROM campaigns_entry WHERE undoable AND undone_by IS NULL"
        numbers = sorted(number for (number,) in database.execute(undoable))
    assert len(numbers) == UNDOABLE[sample.name]
    for number in reversed(numbers):
        reply = gm.http.post(gm.table.join(f"entries/{number}/undo/"))
        assert reply.status_code == 204, (number, reply.text)
    campaign = unzipped(gm.http.get(gm.table.join("export.zip")).content)["campaign.json"]
    gm.leave()
    as_created = {
        "lucky6": {"luck": 0, "gear": [], "afflictions": []},
        "horror": {"marks": [], "episodes": [], "equipment": [], "rerolls": 0},
        "fortune": {"nature": None, "link": None},
        "karma": {"story_luck": 3, "karma": 0, "resources": [], "proposals": []},
    }
    assert_holds(campaign["characters"][0]["sheets"], as_created)
    emptied = {"requests": {"requests": []}, "trackers": {"trackers": []}}
    assert_holds(campaign, {"scene": 1, "shared": emptied})


@samples_with("backup.zip")
def test_a_backup_is_restored_and_served(sample, server):
    command = ["-m", "toughluck", "restore", sample / "backup.zip", "--data", server.data]
    subprocess.run([sys.executable, *command], env=server.environment, check=True)
    assert_serves(server, sample)


@samples_with("campaign.zip")
def test_an_archive_is_imported(sample, gm):
    archive = (sample / "campaign.zip").read_bytes()
    assert_same_campaign(archive_of(imported(gm, archive)), archive)


@samples_with("character.json")
def test_a_character_is_imported(sample, gm):
    then = json.loads((sample / "character.json").read_bytes())
    for field in then["fields"]:
        counter = {"counter": "yes"} if field["count"] is not None else {}
        gm.do("add-field", name=field["name"], **counter)
    now = file_of(gm, brought_in(gm, then))
    assert_holds(json.loads(now), then)


def without_seats(files):
    """Return a notebook's files without their authors and comments, which an import leaves out."""
    about_seats = re.compile(rb"^(author: .*|comments:(\n- .*)+)\n", re.MULTILINE)
    return {name: about_seats.sub(b"", content) for name, content in files.items()}


@samples_with("notebook.zip")
def test_a_notebook_is_imported(sample, gm):
    then = unzipped((sample / "notebook.zip").read_bytes())
    notes.import_files(gm, then)
    assert without_seats(notes.exported(gm)) == without_seats(then)


@samples_with("adventure.zip")
def test_an_adventure_is_started(sample, gm):
    adventure = (sample / "adventure.zip").read_bytes()
    other = gm.cast.elsewhere  # who has no campaign of the same name
    started = adventures.at(other, send_archive(other, adventure))
    assert_holds(unzipped(adventures.download(started)), unzipped(adventure))


@samples_with("game.toml")
def test_a_game_is_uploaded_and_saved(sample, gm):
    then = (sample / "game.toml").read_bytes()
    draft = gm.post("upload-game", file=SimpleUploadedFile("game.toml", then)).json()["draft"]
    base = gm.get("edit-game").context["saved"]["base"]
    assert "saved" in gm.post("save-game", draft=json.dumps(draft), base=base).json()
    assert_holds(tomllib.loads(gm.get("download-game").text), tomllib.loads(then.decode()))
