"""What `toughluck serve` prints and makes, and what it says when it can't start."""

import re
import socket
import stat
import subprocess
import sys

import pytest

from rules.registry import GAMES
from tests.support.servers.server import PATIENCE, ROOT, own_server
from tests.support.servers.wire import client, database_of, get

pytestmark = [pytest.mark.slow, pytest.mark.postgres]

FIRST_ACCOUNT = "Create the first account"


def all_links(server):
    return [*server.links(FIRST_ACCOUNT), *server.links("GM"), *server.links("Player")]


def complaint(server, *flags):
    """The one line that a server prints as it fails to start."""
    command = ["toughluck", "serve", "--data", str(server.data), "--port", "0", *flags]
    ended = subprocess.run(
        [sys.executable, "-m", *command],
        cwd=ROOT,
        env=server.environment,
        capture_output=True,
        text=True,
        timeout=PATIENCE,
    )
    assert (ended.returncode, ended.stdout) == (1, "")
    assert re.fullmatch(r"toughluck: .*\n", ended.stderr), ended.stderr
    return ended.stderr


def test_the_banner_gives_the_address_and_the_data_folder(shared):
    assert f"Tough Luck is at http://127.0.0.1:{shared.port}/\n" in shared.output
    assert f"Data folder: {shared.data}\n" in shared.output
    assert "Only this computer can connect. Add --lan" in shared.output


def test_the_banner_names_the_database_only_when_the_environment_chose_it(shared):
    assert ("from DATABASE_URL" in shared.output) == ("DATABASE_URL" in shared.environment)
    assert "postgres://" not in shared.output


def test_there_is_a_demo_for_each_game_and_lucky_6_comes_first(shared):
    titles = re.findall(r"^GM \((.*)\): http", shared.output, re.MULTILINE)
    assert titles == [game.title for game in GAMES.values()]
    assert (len(titles), titles[0]) == (4, "Lucky 6")


@pytest.mark.parametrize("title", ["Lucky 6", "Horror", "Fortune", "Karma"])
def test_the_demo_links_open_the_dashboard_and_the_sheets_by_a_plain_get(shared, title):
    (gm,) = shared.links(f"GM .*{title}")
    dashboard = get(gm).raise_for_status()
    assert "page=dashboard" in dashboard.text
    sheets = [get(link).raise_for_status() for link in shared.links(f"Player .*{title}")]
    assert all("page=sheet" in sheet.text for sheet in sheets)
    assert len({sheet.url.path for sheet in sheets}) == 3


def test_the_demos_gm_cannot_create_campaigns(shared, visit):
    gm = visit(shared.links("GM")[0])
    assert gm.http.get(f"{shared.url}/campaigns/new/").url.path == "/sign-in/"


def test_debug_is_off(shared):
    missing = get(f"{shared.url}/no-such-page/")
    assert missing.status_code == 404
    assert "URLconf" not in missing.text
    misnamed = get(shared.url, headers={"Host": "elsewhere.invalid"})
    assert misnamed.status_code == 400
    assert "Traceback" not in misnamed.text


def test_static_files_are_served_with_no_step_to_collect_them(shared):
    assert "javascript" in get(f"{shared.url}/static/js/table.js").headers["Content-Type"]


def test_only_its_owner_can_read_the_data_folder_or_anything_in_it(shared):
    assert len((shared.data / "secret-key").read_text()) >= 50
    for path in (shared.data, *shared.data.iterdir()):
        assert not stat.S_IMODE(path.stat().st_mode) & 0o077, path


def test_each_install_has_a_key_and_links_of_its_own_and_keeps_them(shared, server, visit):
    demo = server.start("--demo")

    def tokens(server):
        return {link.split("/")[-2] for link in all_links(server)}

    assert len(tokens(demo)) == len(tokens(shared)) == 17
    assert not tokens(demo) & tokens(shared)
    key, links = (demo.data / "secret-key").read_text(), all_links(demo)
    assert key != (shared.data / "secret-key").read_text()
    history = visit(demo.links("GM")[0]).cursor

    demo.stop()
    demo.start("--demo")

    assert (demo.data / "secret-key").read_text() == key
    assert all_links(demo) == links
    assert visit(demo.links("GM")[0]).cursor == history


def test_the_first_accounts_link_is_printed_until_it_has_been_used(server):
    server.start()
    assert not server.links("GM")
    (link,) = server.links(FIRST_ACCOUNT)
    with client() as host:
        host.get(link).raise_for_status()
        form = dict.fromkeys(["password1", "password2"], "fog on the car deck")
        form |= {"username": "mara", "csrfmiddlewaretoken": host.cookies["toughluck_csrf"]}
        assert host.post(link, data=form).url.path == "/campaigns/new/"

        server.stop()
        server.start()

        assert not server.links(FIRST_ACCOUNT)
        assert host.get(f"{server.url}/campaigns/new/").url.path == "/campaigns/new/"


def test_healthz_is_well_from_the_banner_on_and_for_as_long_as_the_database_answers(server):
    server.start()
    assert get(f"{server.url}/healthz").status_code == 200
    with database_of(server) as database:
        database.execute("ALTER TABLE campaigns_campaign RENAME TO mislaid")
        assert get(f"{server.url}/healthz").status_code == 503
        database.execute("ALTER TABLE mislaid RENAME TO campaigns_campaign")
    assert get(f"{server.url}/healthz").status_code == 200


def test_a_port_in_use_gets_one_line_and_no_data_folder(server, shared):
    said = complaint(server, "--port", str(shared.port))
    assert f"Port {shared.port} is already in use. Choose another with --port." in said
    assert not server.data.exists()


def test_a_folder_that_cannot_be_written_gets_one_line(server, tmp_path):
    # Permissions would not stop root, but a file in the way stops anybody.
    (tmp_path / "file").touch()
    server.data = tmp_path / "file" / "data"
    said = complaint(server)
    assert f"Can't write to the data folder {server.data}" in said
    assert "--data" in said


@pytest.mark.parametrize(
    "url",
    [
        "nonsense",
        "postgres://gm:hunter2@127.0.0.1:port/games",
        "postgres://gm:hunter2@127.0.0.1:{port}/games",
        "postgres://gm:hunter2@127.0.0.1:{port}",
        "mysql://gm:hunter2@127.0.0.1:{port}/games",
        "sqlite://:memory:",
    ],
)
def test_a_bad_database_url_gets_one_line_without_its_password(server, url):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))  # held but not listening, so that nothing can answer there
        server.environment["DATABASE_URL"] = url.format(port=deaf.getsockname()[1])
        said = complaint(server)
    assert "DATABASE_URL" in said
    assert "hunter2" not in said


def test_more_than_one_worker_on_sqlite_is_refused_with_the_reason(server):
    server.environment.pop("DATABASE_URL", None)
    said = complaint(server, "--workers", "2")
    assert "needs PostgreSQL, because SQLite can't tell one process of another's rolls" in said


def test_a_bad_setting_gets_its_own_line_and_the_database_is_not_blamed(server):
    server.environment["TOUGHLUCK_PUBLIC_URL"] = "club.example"
    said = complaint(server)
    assert "TOUGHLUCK_PUBLIC_URL" in said
    assert "DATABASE_URL" not in said


def test_a_public_address_is_in_every_printed_link_with_its_sub_path_once(tmp_path, staged):
    with own_server(tmp_path, staged) as server:
        server.environment["TOUGHLUCK_PUBLIC_URL"] = "https://club.example/game/"
        server.start("--demo")
    assert "Tough Luck is at https://club.example/game/\n" in server.output
    assert f"Listening on http://127.0.0.1:{server.port}\n" in server.output
    assert "Only this computer" not in server.output
    assert len(all_links(server)) == 17
    for link in all_links(server):
        assert re.fullmatch(r"https://club\.example/game/(?!game/)[\w-]+/[\w-]+/", link)
    assert (server.data / "address").read_text() == "https://club.example/game"


def test_a_corrupt_database_gets_one_line_and_is_left_as_it_was(server):
    server.environment.pop("DATABASE_URL", None)
    server.data.mkdir()
    database = server.data / "toughluck.sqlite3"
    database.write_bytes(b"not a database" * 500)
    assert f"The database {database} can't be used" in complaint(server)
    assert database.read_bytes() == b"not a database" * 500
