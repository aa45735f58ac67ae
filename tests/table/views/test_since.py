"""Where a returning player lands, and a blank campaign's first steps."""

from datetime import timedelta

import pytest
from django.db.models import F

from campaigns.models import Entry, Seat, Session
from campaigns.text.recap_text import LONGEST_EXCERPT, STOPPED, excerpt
from tests.support import notebook
from tests.support.desk import done, name_scene, publish
from tests.support.markup import read


def play_a_session(cast):
    done(cast.gm.post("start-session"))
    done(cast.gm.post("end-session"))


def a_week_passes():
    for model, column in ((Session, "ended"), (Seat, "caught_up"), (Entry, "at")):
        model.objects.update(**{column: F(column) - timedelta(days=7)})


def lands_on(person, route="table", *args):
    response = person.client.get(person.url(route, *args), follow=True)
    return response.resolver_match.url_name


def test_a_published_recap_is_shown_once_to_each_player_and_to_nobody_else(cast):
    watcher = cast.watcher
    play_a_session(cast)
    assert lands_on(cast.player) == "sheet"
    publish(cast)
    assert lands_on(cast.player, "sheet", cast.player.character) == "sheet"
    assert [lands_on(cast.player), lands_on(cast.player.second_tab())] == ["since", "sheet"]
    assert lands_on(cast.other) == "since"
    assert [lands_on(cast.gm), lands_on(watcher)] == ["table", "table"]
    play_a_session(cast)
    a_week_passes()
    assert lands_on(cast.join("Lou", "Mirela")) == "sheet"


def test_a_week_later_a_sheet_leads_there_too_and_a_late_recap_is_news_again(cast):
    play_a_session(cast)
    a_week_passes()
    visits = [lands_on(cast.player, "sheet", cast.player.character) for _ in range(2)]
    assert visits == ["since", "sheet"]
    assert "is not out yet" in cast.player.get("since").text
    publish(cast)
    assert [lands_on(cast.player), lands_on(cast.player)] == ["since", "sheet"]


def test_somebody_who_missed_several_sessions_is_given_the_earlier_recaps_too(cast):
    for number in (1, 2, 3):
        play_a_session(cast)
        publish(cast, number)
        Session.objects.get(number=number).attendance.set([cast.player.seat] * (number == 1))
    (link,) = read(cast.player.get("since").text).by_id("missed").all("a")
    assert link["href"].startswith(cast.player.url("session", 2))


def test_it_is_never_shown_during_a_session(cast):
    play_a_session(cast)
    publish(cast)
    a_week_passes()
    done(cast.gm.post("start-session"))
    assert [lands_on(cast.player), lands_on(cast.player, "since")] == ["sheet", "sheet"]


def test_it_is_not_shown_to_somebody_who_has_read_the_recap(cast):
    play_a_session(cast)
    publish(cast)
    cast.player.get("session", 1)
    assert lands_on(cast.player) == "sheet"


def test_a_recap_asks_its_reader_whether_they_are_coming_once_there_is_a_date(cast):
    play_a_session(cast)
    publish(cast)
    assert read(cast.player.get("session", 1)).by_id("next") is None
    done(cast.gm.post("schedule", date="2131-03-08"))
    page = read(cast.player.get("session", 1))
    assert "8 March 2131" in page.by_id("next-when").text
    assert (page.by_id("coming-yes").text, page.by_id("schedule")) == ("I’m in", None)


@pytest.mark.parametrize("route", ["since", "home"])
def test_it_has_only_what_that_player_may_read(cast, route):
    done(cast.gm.post("start-session"))
    notebook.page(cast.gm, "Sal", "person", secret="Marker")
    cast.npc("Sal", revealed=True)
    cast.npc("Purser", revealed=True)
    notebook.page(cast.gm, "Marker person", "person")
    cast.npc("Marker lurker")
    notebook.page(cast.gm, "Ticket", "clue", shown=True)
    notebook.page(cast.gm, "Invoice", "clue", shown=[cast.player])
    notebook.page(cast.gm, "Marker for Olu", "clue", shown=[cast.other])
    notebook.page(cast.gm, "Marker unfound", "clue")
    done(cast.gm.post("end-session"))
    publish(cast)
    done(cast.gm.post("schedule", date="2131-03-08"))
    response = cast.player.get(route)
    page = read(response)
    assert "Marker" not in response.text
    assert page.by_id("known").text == (
        "People you met S Sal P Purser Clues you hold Invoice shown to you Ticket"
    )
    assert "You meet Sal and Purser . You find Ticket ." in page.by_id("last").text
    assert "8 March 2131" in page.by_id("next").text
    assert "lucky6" in page.by_class("banner")[0]["src"]
    assert "unfound" not in cast.gm.get("home").text


def test_a_long_recap_is_cut_to_its_opening_and_where_they_stopped():
    long, stop = "x" * LONGEST_EXCERPT, f"{STOPPED}Roof"
    assert excerpt(f"## A\n\nOne.\n\n## B\n\n{long}\n\n{stop}") == f"## A\n\nOne.\n\n{stop}"
    assert excerpt(f"## A\n\n{long}\n\nTwo.") == f"## A\n\n{long}"
    assert excerpt("") == ""


def test_a_blank_campaign_suggests_three_steps_until_play_begins(cast):
    def steps(gm):
        return [each["class"] for each in gm.page().by_id("first-steps").all("li")]

    assert steps(cast.elsewhere) == ["to-do"] * 3
    name_scene(cast, "The car deck")
    assert steps(cast.gm) == ["done", "done", "to-do"]
    done(cast.gm.post("start-session"))
    assert steps(cast.gm) == []
    notebook.page(cast.elsewhere, "A prepared scene", "scene")
    assert steps(cast.elsewhere) == []
