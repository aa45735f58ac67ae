"""What open pages do when a seat changes under them."""

import pytest
from django.test import Client
from django.urls import reverse

from campaigns.services.seats import Role
from table.live.updates import Dismissal
from tests.support.desk import handout, seated, show
from tests.support.markup import read
from toughluck.accounts import services as account_services


def test_a_shared_screen_in_the_gms_browser_never_turns_into_the_dashboard(cast):
    telly = seated(cast, "Telly", Role.WATCHER).seat
    cast.gm.client.get(reverse("take-seat", args=[telly.token]))
    assert read(cast.gm.get("table", seat=telly.pk)).by_id("stage")
    cast.gm.post("reissue", telly.pk)
    assert cast.gm.get("table", seat=telly.pk).status_code == 404
    assert cast.gm.get("stream", seat=telly.pk, page="watch", cursor=0).status_code == 404


def test_a_link_that_names_another_players_seat_opens_in_ones_own(cast):
    assert cast.player.get("home", seat=cast.other.seat.pk).status_code == 200


def test_a_whisper_to_a_player_who_has_just_left_is_refused_and_not_said_aloud(cast):
    gone = cast.player.seat.pk
    cast.gm.post("remove-seat", gone)
    assert "hidden" in cast.gm.page().by_id(f"whisper-{gone}").attributes
    assert "no longer at the table" in cast.gm.post("say", text="Run", to=gone).text


def test_a_new_password_ends_the_streams_of_the_old_one(cast):
    stranger, cursor = Client(), cast.cursor
    form = stranger.get(account_services.reset_path(cast.gm.seat.user))["Location"]
    stranger.post(form, dict.fromkeys(("new_password1", "new_password2"), "a longer dark stair"))
    assert isinstance(cast.gm.follow(cursor), Dismissal)


@pytest.mark.parametrize("undoing", ["take-back-handout", "delete-handout"])
def test_a_handout_that_was_shown_by_mistake_stays_out_of_the_recap(cast, undoing):
    cast.gm.post("start-session")
    slip, meant = handout(cast, "The purser did it"), handout(cast, "Deck plan")
    show(cast, slip)
    show(cast, meant)
    cast.gm.post(undoing, slip)
    cast.gm.post("end-session")
    (draft,) = cast.now.sessions.get().recaps.all()
    assert "Deck plan" in draft.text
    assert "purser" not in draft.text
