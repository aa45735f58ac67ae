"""What holds for every page: users' text stays text, and nothing needs a loose policy."""

import pytest
from cachetools import LRUCache
from django.test import Client
from django.urls import reverse

from table.render import cache
from tests.support.cast import html_of
from tests.support.markup import read
from tests.support.page_checks import MARKUP, assert_strict, marked
from toughluck.accounts.views import _token, first_account_path


def pages_of(cast, newcomer):
    """Every kind of page, among them each form after a mistake."""
    gm, stranger = cast.gm, cast.stranger
    setup = {"name": marked("name") * 3, "one_shot": MARKUP}
    setup["lucky6-categories"] = f"{marked('twice')}\n{marked('twice')}"
    return {
        "front": stranger.client.get(reverse("front")),
        "player's front": cast.player.client.get(reverse("front")),
        "GM's front": gm.client.get(reverse("front")),
        "used link": stranger.client.get(reverse("first-account", args=[_token()])),
        "sign-in": stranger.client.post(reverse("sign-in"), {"username": MARKUP, "next": MARKUP}),
        "join": stranger.client.get(cast.invitation),
        "taken name": stranger.client.post(cast.invitation, {"name": newcomer.seat.name}),
        "new campaign": gm.client.post(reverse("new-campaign"), setup),
        "settings": gm.get("campaign-settings"),
        "lobby": newcomer.home(),
        "bad character": newcomer.post("new-character", pronouns=MARKUP),
        "dashboard": gm.home(),
        "sheet": cast.player.home(),
        "other sheet": cast.other.home(),
        "GM's sheet": gm.get("sheet", cast.player.character),
        "400": gm.get("log", before=MARKUP),
        "403": cast.player.get("campaign-settings"),
        "404": stranger.get("table"),
        "expired": Client(enforce_csrf_checks=True).post(cast.invitation),
    }


def fill_the_table(cast):
    """Type markup wherever text can be typed, and put the table in every state that shows any."""
    gm, player, other = cast.gm, cast.player, cast.other
    cast.choose(
        {
            "name": marked("campaign"),
            "players_correct": True,
            "rewards_wait": True,
            "lucky6-categories": f"{marked('category')}: {marked('example')}",
        }
    )
    other.reword(other.field("name"), marked("revealer"), "Teodor")
    gm.reword("scene.1..title", marked("last title"))
    cast.end("scene")
    other.do("lucky6.add-trait", name=marked("reveal"))
    cast.choose({"one_shot": False})
    gm.do("retire", how="dead")
    player.reword(player.field("name"), marked("retired"), "Ines")
    typed = {"name": marked("character"), "pronouns": marked("pronouns")}
    player.post("new-character", **typed, **{"lucky6-trait0": marked("trait")})
    player.character = player.seat.characters.latest("pk").pk
    for field in ("description", "notes"):
        player.reword(player.field(field), marked(field))
    gm.reword("scene.2..title", marked("title"))
    gm.do("add-scene-trait", name=marked("scenery"))
    player.do("lucky6.add-gear", name=marked("gear"))
    cast.harm("light", marked("affliction"))
    gm.undo(cast.harm("medium", marked("undone")))
    for name in ("heavy", "fatal"):
        gm.do("lucky6.harm", character=other.character, severity="heavy", name=marked(name))
    cast.give_luck(1)
    gm.do("reveal-roll", roll=player.roll(4, question=marked("secret"), visibility="gm"))
    player.roll(4, question=marked("blind"), visibility="blind")
    picks = {"advantage": f"typed:{marked('typed')}", "disadvantage": player.trait}
    roll = player.roll(1, 3, 5, question=marked("question"), **picks)
    gm.do("lucky6.amend", roll=roll, words=marked("amendment"), role="advantage")
    return cast.join(marked("N"))


TYPED = (
    *("campaign", "category", "example", "N", "character", "pronouns", "description", "notes"),
    *("trait", "reveal", "revealer", "retired", "gear", "affliction", "undone", "heavy", "fatal"),
    *("title", "last title", "scenery", "secret", "blind", "question", "typed", "amendment"),
)


def test_markup_typed_anywhere_stays_text_everywhere(cast):
    newcomer = fill_the_table(cast)
    received = {name: response.text for name, response in pages_of(cast, newcomer).items()}
    for person in (cast.gm, cast.player, cast.other, newcomer):
        received[f"{person.seat}'s stream"] = html_of(person.catch_up(0))
        received[f"{person.seat}'s log"] = person.get("log").text
    cast.choose({"one_shot": True})
    received["one-shot sheet"] = cast.player.home().text
    text = ""
    for name, html in received.items():
        page = read(html)
        assert "<xss" not in html, name
        assert "&amp;amp;" not in html, f"{name} escapes twice"
        assert not any(set(key) & set("'\"<>") for each in page for key in each.attributes), name
        text += page.text
    assert [name for name in TYPED if marked(name) not in text] == []


def test_a_refusal_that_quotes_markup_is_not_served_as_html(cast):
    cast.player.reword(cast.player.field("name"), marked("Ines"), "Ines")
    url = cast.other.url("move", "lucky6.roll")
    refusal = cast.other.client.post(url, {"character": cast.player.character})
    clash = cast.gm.reword(cast.player.field("name"), "Agnes", "Ines")
    assert marked("Ines") in refusal.text
    for response, kind in ((refusal, "text/plain"), (clash, "application/json")):
        assert response["Content-Type"].startswith(kind)
        assert response["X-Content-Type-Options"] == "nosniff"


def test_every_page_keeps_to_a_strict_policy_and_uses_no_id_twice(cast):
    for name, response in pages_of(cast, fill_the_table(cast)).items():
        assert_strict(response, name)


@pytest.mark.django_db
def test_the_pages_of_a_new_server_do_too(client):
    assert_strict(client.get(reverse("front")), "front")
    response = client.post(first_account_path(), {"username": MARKUP})
    assert_strict(response, "first account")
    assert read(response).fields["username"] == MARKUP


def test_nothing_that_shows_a_table_may_be_cached(cast):
    for response in (
        cast.gm.home(),
        cast.player.home(),
        cast.join("Noor").home(),
        cast.player.get("log"),
        cast.player.stream(0),
    ):
        assert "no-store" in response["Cache-Control"]


def test_one_button_on_the_sheet_has_a_name_that_starts_with_roll(cast):
    cast.give_luck(1)
    cast.player.roll(3)
    buttons = cast.player.page().all("button")
    names = [button.name for button in buttons]
    assert [name for name in names if name.startswith("Roll")] == ["Roll 1 die"]


def test_a_page_is_the_same_after_its_html_has_left_the_cache(cast, monkeypatch):
    def live_html():
        update = cast.player.follow(0)
        return [each.html for each in (*update.regions, *update.entries)]

    cast.player.roll()
    before = live_html()
    monkeypatch.setattr(cache, "_html", LRUCache(1))
    assert live_html() == before
