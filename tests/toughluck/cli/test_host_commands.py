"""`toughluck invite-gm`, `reset-password` and `sign-up`, beside a running server."""

import pytest

from tests.support.servers.server import run
from tests.support.servers.wire import client, get

pytestmark = pytest.mark.slow


def printed(server, *command):
    ended = run(server, *command)
    assert (ended.returncode, ended.stderr) == (0, "")
    return ended.stdout.strip()


def fill_in(link, **form):
    with client() as visitor:
        page = visitor.get(link).raise_for_status()
        token = {"csrfmiddlewaretoken": visitor.cookies["toughluck_csrf"]}
        return visitor.post(page.url, data=form | token)


def test_the_printed_links_make_a_gms_account_and_then_reset_its_password(shared):
    invitation = printed(shared, "invite-gm")
    assert invitation.startswith(f"{shared.url}/invited/")
    made = fill_in(invitation, username="mara", password1="x y z 1 2 3", password2="x y z 1 2 3")
    assert (made.status_code, made.url.path) == (200, "/campaigns/new/")
    assert get(invitation).status_code == 410

    mistyped = run(shared, "reset-password", "maria")
    assert (mistyped.returncode, mistyped.stdout) == (2, "")
    assert mistyped.stderr == "toughluck: No account is called maria. There is: mara.\n"

    new = "fog on the car deck"
    fill_in(printed(shared, "reset-password", "Mara"), new_password1=new, new_password2=new)
    assert fill_in(f"{shared.url}/sign-in/", username="mara", password=new).url.path == "/"


def test_sign_up_opens_and_closes_without_a_restart(shared):
    address = f"{shared.url}/sign-up/"
    assert get(address).status_code == 403
    assert printed(shared, "sign-up", "open") == f"Sign-up is open at {address}"
    assert get(address).status_code == 200
    assert printed(shared, "sign-up", "closed") == "Sign-up is closed."
    assert get(address).status_code == 403


def test_a_folder_that_no_server_has_used_gets_one_line_and_is_not_made(toughluck, tmp_path):
    for command in ("invite-gm", "reset-password mara", "sign-up open"):
        ended = toughluck(f"{command} --data {tmp_path / 'typo'}")
        assert (ended.returncode, ended.stdout) == (1, "")
        assert f"No server has used {tmp_path / 'typo'}" in ended.stderr
    assert not list(tmp_path.iterdir())
