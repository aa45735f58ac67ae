"""Opening the shared screen, and its invitation."""

from tests.support.cast import html_of
from tests.support.markup import read


def test_one_step_opens_it_in_a_watch_only_seat_that_is_used_again(cast):
    cast.npc("Zanzibar")
    first, second = (cast.gm.client.post(cast.gm.url("shared-screen")).url for _ in range(2))
    screen = cast.campaign.seats.get(watcher=True)
    assert first == second == f"{cast.gm.url('table')}?seat={screen.pk}"
    shown = cast.gm.client.get(first)
    assert [each.text for each in read(shown).by_id("party").all("h3")] == ["Ines", "Teodor"]
    assert "Zanzibar" not in shown.text
    assert "Zanzibar" in cast.gm.home().text


def test_it_shows_the_invitation_only_until_somebody_has_joined(cast):
    gm = cast.elsewhere
    url, token = gm.client.post(gm.url("shared-screen")).url, gm.campaign.invitation
    assert token in read(gm.client.get(url)).by_id("join-here").text
    cast.join("Noor", campaign=gm.campaign)
    assert token not in gm.client.get(url).text
    assert cast.campaign.invitation not in html_of(cast.watcher.catch_up(0))


def test_a_fight_brings_the_revealed_npcs_onto_it(cast):
    url = cast.gm.client.post(cast.gm.url("shared-screen")).url

    def opponents():
        return [each.text for each in read(cast.gm.client.get(url)).by_id("opponents").all("h3")]

    cast.npc("Thug x3")
    cast.gm.do("reveal-all-npcs")
    cast.npc("Lurker")
    assert opponents() == []
    cast.gm.do("lucky6.start-combat")
    assert opponents() == ["Thug ×3"]
    assert "Lurker" not in cast.gm.client.get(url).text
    cast.gm.do("lucky6.end-combat", round=1)
    assert opponents() == []
