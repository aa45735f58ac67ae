"""The Pause button, and lines and veils: on every screen, and from nobody in particular."""

import logging
from urllib.parse import parse_qsl, urlsplit

from django.apps import apps

from campaigns.models import Boundary, Entry
from campaigns.services import safety
from tests.support.cast import KEY, html_of, nothing_written, rehearsal, update_in
from tests.support.desk import done, refused, seated
from tests.support.markup import read

# What the clock and the database's counters give to a new row, whoever caused it.
UNSTEADY = {Entry: {"id", "at"}, Boundary: {"id"}}


def whole_database():
    return {
        model._meta.label: [
            {column: row[column] for column in row.keys() - UNSTEADY.get(model, set())}
            for row in model._base_manager.order_by("pk").values()
        ]
        for model in apps.get_models(include_auto_created=True)
    }


def reply(response):
    return response.status_code, dict(response.headers), response.content, dict(response.cookies)


def listed(page):
    lists = page.by_class("boundaries")
    return {each.name: [item.text for item in each.all("span")] for each in lists}


def test_pausing_twice_makes_one_entry_and_nothing_tells_the_second_that_they_were(cast):
    first = cast.player.post("pause")
    with nothing_written():
        again, another = cast.player.post("pause"), cast.other.post("pause")
    assert first.status_code == 204
    assert reply(first) == reply(again) == reply(another)
    assert read(cast.gm.get("log")).text.count("The game is paused") == 1


def test_no_row_reply_or_log_record_differs_by_who_paused_or_drew_a_line(cast, caplog):
    people = (cast.gm, cast.player, cast.other, seated(cast, "Screen", "watcher"))
    done(cast.gm.post("start-session"))
    for logger in (None, "django", "django.request", "django.security"):
        caplog.set_level(logging.DEBUG, logger)
    before, traces = whole_database(), []
    for person in people:
        caplog.clear()
        with rehearsal():
            key = f"{KEY}-{person.seat.pk}"
            replies = [
                reply(person.post("pause", key=key)),
                reply(person.post("add-boundary", text="spiders", key=key)),
                reply(person.post("add-boundary", text="drowning", veil="yes", key=key)),
            ]
            traces.append((replies, whole_database(), caplog.messages))
    assert [status for status, *_ in traces[0][0]] == [204] * 3
    assert traces[0][1] != before
    assert traces == [traces[0]] * len(people)


def test_every_page_of_the_table_has_a_pause_button_and_shows_the_pause_live(cast):
    gm, pat, watcher = cast.gm, cast.player, seated(cast, "Screen", "watcher")
    done(gm.post("start-session"))
    cast.switch_to("lucky6", "horror")  # which leaves each character a sheet to finish
    shared = [("home",), ("notebook",), ("safety",), ("search",), ("rules",), ("session", 1)]
    gms = ["table", "sheet-fields", "seating", "campaign-settings", "new-character"]
    visits = [
        *((gm, route) for route in gms),
        (gm, "sheet", pat.character),
        (pat, "sheet", pat.character),
        (pat, "finish-character", pat.character),
        (cast.join("Lou"), "new-character"),
        (watcher, "table"),
        *((person, *page) for person in (gm, pat, watcher) for page in shared),
    ]
    streams = []
    for person, *address in visits:
        page = read(person.get(*address))
        (button,) = [each for each in page.all("button") if each.name.startswith("Pause")]
        assert button["hx-post"] == person.url("pause"), address
        assert page.by_id("notice").text == "", address
        streams.append(dict(parse_qsl(urlsplit(page.all("body")[0]["data-stream"]).query)))
    cursor = cast.cursor
    done(cast.other.post("pause"))
    for (person, *address), query in zip(visits, streams, strict=True):
        notice = read(html_of(update_in(person.get("stream", cursor=cursor, **query)))).by_id(
            "notice"
        )
        assert notice.text.startswith("Paused."), address
        assert bool(notice.by_id("resume")) == person.seat.gm, address


def test_the_pause_lasts_until_the_gm_resumes_and_resuming_twice_is_harmless(cast):
    def notice_since(cursor):
        return next(
            read(r.html).text for r in cast.other.follow(cursor).regions if r.id == "notice"
        )

    cursor = cast.cursor
    done(cast.player.post("pause"))
    assert notice_since(cursor).startswith("Paused.")
    assert refused(cast.player.post, "resume")[0] == 403
    assert cast.join("Lou").page().by_id("paused")
    cursor = cast.cursor
    done(cast.gm.post("resume"))
    assert notice_since(cursor) == ""
    with nothing_written():
        done(cast.gm.post("resume"))


def test_lines_and_veils_are_shown_on_joining_in_an_order_that_says_nothing(cast):
    done(cast.player.post("add-boundary", text="Spiders"))
    done(cast.other.post("add-boundary", text="drowning", veil="yes"))
    done(cast.gm.post("add-boundary", text="<b>eyes</b>"))
    done(cast.other.post("add-boundary", text="needles"))
    with nothing_written():
        done(cast.other.post("add-boundary", text=" SPIDERS "))
    expected = {"Lines": ["<b>eyes</b>", "needles", "Spiders"], "Veils": ["drowning"]}
    invitation = read(cast.stranger.client.get(cast.invitation))
    assert listed(invitation) == listed(read(cast.player.get("safety"))) == expected
    assert [each.text for each in invitation.by_class("box")[0].all("button")] == []
    assert "Spiders" not in cast.gm.get("log").text


def test_only_the_gm_takes_a_line_off_a_full_list_and_the_log_says_so(cast, monkeypatch):
    monkeypatch.setattr(safety, "MOST_BOUNDARIES", 1)
    done(cast.player.post("add-boundary", text="spiders"))
    assert "The list is full" in refused(cast.player.post, "add-boundary", text="needles")[1]
    line = cast.campaign.boundaries.get().pk
    assert refused(cast.player.post, "remove-boundary", line)[0] == 403
    gone = "That is no longer on the list."
    assert refused(cast.elsewhere.post, "remove-boundary", line)[1] == gone
    done(cast.gm.post("remove-boundary", line))
    assert "A line is taken off the list: spiders" in cast.player.get("log").text
    assert refused(cast.gm.post, "remove-boundary", line)[1] == gone
    done(cast.player.post("add-boundary", text="needles"))
