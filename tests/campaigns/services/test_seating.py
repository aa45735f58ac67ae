"""The GM's say over seats: co-GMs, watchers, removal, new links and the invitation."""

import pytest
from django.urls import reverse

from table.live.updates import Dismissal
from tests.support import notebook
from tests.support.cast import KEY, Person, entry_of, nothing_written
from tests.support.markup import read

SIGNED_OUT = "This seat has a new link or an account now, so this page is signed out."


def opener_of(cast, response):
    """Somebody who opens, on a new device, the personal link that the GM was just shown."""
    link = read(response).by_id("fresh-url").value
    person = Person(cast, cast.campaign, cast.campaign.seats.get(token=link.split("/")[-2]))
    assert person.client.get(link, follow=True).status_code == 200
    return person


def test_a_co_gm_sees_the_gms_secrets_and_makes_the_gms_moves(cast):
    cleo = opener_of(cast, cast.gm.post("add-seat", name="Cleo", role="gm"))
    cast.player.roll(6, visibility="blind", question="Is it behind her?")
    cast.gm.reword("paper.note.gm", "The purser did it")
    dashboard = cleo.page()
    assert "Is it behind her?" in dashboard.by_id("waiting").text
    assert "The purser did it" in cleo.get("page", cast.campaign.pages.get().pk).text
    cleo.undo(cast.give_luck(2))
    assert cast.player.luck == 0


def test_no_gm_can_demote_remove_or_sign_out_the_founder_or_themselves(cast):
    gm, cleo = cast.gm, cast.co_gm
    with nothing_written():
        for route in ("set-role", "remove-seat", "reissue"):
            for asker, target, status in ((cleo, gm, 403), (gm, gm, 403), (cleo, cleo, 422)):
                assert asker.post(route, target.seat.pk).status_code == status, route
    assert read(cleo.get("seating")).by_id(f"seat-{gm.seat.pk}").all("button") == []


def test_a_change_of_role_sends_open_pages_elsewhere_and_takes_effect_at_once(cast):
    cleo, cursor = cast.co_gm, cast.cursor
    cast.gm.post("set-role", cleo.seat.pk)
    cast.gm.post("set-role", cast.player.seat.pk, gm="yes")
    assert cleo.follow(cursor) == cast.player.follow(cursor) == Dismissal()
    assert cleo.stream(cursor).status_code == cleo.get("seating").status_code == 403
    assert cast.player.get("seating").status_code == 200


def test_a_watcher_is_never_made_a_gm_and_seats_elsewhere_or_gone_are_out_of_reach(cast):
    watcher, gone = cast.watcher, (cast.removed, cast.join("Sam", campaign=cast.elsewhere.campaign))
    with nothing_written():
        assert cast.gm.post("set-role", watcher.seat.pk, gm="yes").status_code == 409
        assert "already called" in cast.gm.post("add-seat", name="PAT", role="player").text
        for route in ("set-role", "remove-seat", "reissue"):
            assert {cast.gm.post(route, each.seat.pk).status_code for each in gone} == {404}


def test_a_watch_only_seat_sees_what_is_public_and_has_no_control_but_the_pause(cast):
    screen = opener_of(cast, cast.gm.post("add-seat", name="The big screen", role="watcher"))
    gm, pat = cast.gm, cast.player
    for visibility in ("gm", "blind", "self"):
        pat.roll(4, visibility=visibility, question="MARKER")
    cast.ask(pat, visibility="gm", question="MARKER")
    cast.npc("MARKER")
    cast.tracker("MARKER", hidden=True)
    pat.post("say", text="MARKER", to=pat.seat.pk)
    pat.reword(pat.field("notes"), "MARKER")
    pat.reword(f"paper.note.seat-{pat.seat.pk}", "MARKER")
    gm.reword("paper.note.gm", "MARKER")
    for title, readers in (("MARKER", [pat]), ("The manifest", True)):
        notebook.page(gm, title, "clue", shown=readers)
    cast.other.roll(4, question="Does the hatch hold?")

    got = screen.everything()
    assert all("Does the hatch hold?" in html and "The manifest" in html for html in got.values())
    got |= {page: screen.get(page).text for page in ("home", "notebook", "safety")}
    got["search"] = screen.get("search", q="marke").text
    assert [source for source, html in got.items() if "MARKER" in html] == []
    page = read(got["page"])
    assert {each["hx-post"] for each in page if "hx-post" in each.attributes} == {gm.url("pause")}
    assert not [each for each in page if "data-place" in each.attributes]


def test_a_removed_players_tab_gets_only_the_reason_whether_it_is_open_or_reconnects(cast):
    pat, cursor = cast.player, cast.cursor
    entry_of(cast.gm.post("remove-seat", pat.seat.pk))
    notebook.page(cast.gm, "A clue", "clue", shown=True)

    assert pat.follow(cursor) == Dismissal("The GM has removed you from this table.")
    woken = pat.stream(cursor)
    assert woken.status_code == 404
    assert "A clue" not in woken.text
    assert "Night Ferry" not in pat.client.get(reverse("front")).text
    assert (pat.row.seat, pat.row.absent) == (None, True)
    assert "Pat has been removed from the table" in cast.other.get("log").text


def test_a_removed_account_loses_the_seat_and_joining_again_gives_nothing_of_it_back(cast):
    rudi = cast.rival
    rudi.submit(cast.invitation, {"name": "Rudi"})
    old = cast.campaign.seats.get(name="Rudi", user__username="rudi")
    cast.gm.post("say", text="For your ears only", to=old.pk)
    cast.gm.post("remove-seat", old.pk)
    assert rudi.get("log").status_code == 404
    rudi.submit(cast.invitation, {"name": "Rudi"})
    log = rudi.get("log").text
    assert "Rudi joins the table" in log
    assert "For your ears only" not in log


def test_a_new_personal_link_signs_out_the_old_devices_and_everybody_is_told(cast):
    pat, cursor = cast.player, cast.cursor
    new_phone = opener_of(cast, cast.gm.post("reissue", pat.seat.pk))
    assert new_phone.get("sheet", pat.character).status_code == 200
    assert pat.follow(cursor) == Dismissal(SIGNED_OUT)
    assert pat.home().status_code == pat.stream(cursor).status_code == 404
    assert pat.client.get(reverse("take-seat", args=[pat.seat.token])).status_code == 404
    assert "greta makes a new personal link for Pat" in cast.other.get("log").text
    seen = cast.gm.get("seating").text + "".join(cast.gm.everything().values())
    assert new_phone.seat.token not in seen


def test_a_new_personal_link_takes_the_seat_off_an_account(cast):
    cast.rival.submit(cast.invitation, {"name": "Rudi"})
    opener_of(cast, cast.gm.post("reissue", cast.campaign.seats.get(name="Rudi").pk))
    assert cast.rival.get("log").status_code == 404
    assert cast.elsewhere.get("log").status_code == 200


def test_a_lost_phone_cannot_win_its_seat_back_by_sending_its_joining_form_again(cast):
    lost, form = cast.stranger, {"name": "Noor", "key": KEY}
    lost.client.post(cast.invitation, form)
    cast.gm.post("reissue", cast.campaign.seats.get(name="Noor").pk)
    assert "already called Noor" in lost.client.post(cast.invitation, form).text
    assert lost.get("log").status_code == 404


@pytest.mark.parametrize("closing", [False, True], ids=["replaced", "closed and opened"])
def test_an_old_invitation_stays_dead_and_those_who_have_seats_keep_them(cast, closing):
    if closing:
        assert "is closed" in cast.gm.post("set-invitation").text
        assert cast.campaign.invitation not in cast.gm.home().text
        with nothing_written():
            assert cast.stranger.client.post(cast.invitation, {"name": "Noor"}).status_code == 410
    link = read(cast.gm.post("set-invitation", open="yes")).all("input")[0].value
    assert cast.stranger.client.post(cast.invitation, {"name": "Noor"}).status_code == 404
    assert cast.stranger.submit(link, {"name": "Noor"}).status_code == 302
    assert cast.player.home().status_code == 200
