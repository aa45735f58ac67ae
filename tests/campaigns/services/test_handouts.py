"""Handouts and clues: prepared, shown, taken back and deleted."""

from rules.audience import ANY_PLAYER
from table.render.handouts import HANDOUTS_AT_HAND
from tests.support.cast import KEY, nothing_written
from tests.support.desk import done, handout, refused, seated, show, write
from tests.support.markup import read


def library_of(person):
    return [each["aria-label"] for each in read(person.get("library")).by_class("handout")]


def pushed(person, cursor):
    update = person.follow(cursor)
    return read("".join(each.html for each in (*update.regions, *update.entries)))


def test_a_clue_goes_live_to_one_player_then_another_then_everybody(cast):
    pat, olu = cast.player, cast.other
    clue = handout(cast, "A wet ticket", "Dated **tomorrow**.", clue="on")
    assert (library_of(cast.gm), library_of(pat)) == (["A wet ticket"], [])

    cursor = cast.cursor
    show(cast, clue, pat)
    live = pushed(pat, cursor)
    assert live.by_id(f"handout-{clue}").text == "A wet ticket clue for you Dated tomorrow ."
    (link,) = live.by_id(f"entry-{cast.cursor}").all("a")
    assert link.text == "A clue for Pat: A wet ticket"
    assert link["href"] == f"{pat.url('library')}#handout-{clue}"
    assert "ticket" not in pushed(olu, cursor).text

    show(cast, clue, olu)
    assert "Pat" not in read(olu.get("library")).text
    assert "for Pat" not in read(olu.get("log")).text
    assert "Pat, Olu" in read(cast.gm.get("library")).by_id(f"handout-{clue}").text

    assert library_of(cast.join("Lou")) == []
    show(cast, clue)
    assert library_of(cast.join("Max")) == ["A wet ticket"]
    assert "for you" not in read(pat.get("library")).text


def test_a_handout_that_is_edited_taken_back_or_deleted_changes_on_an_open_page(cast):
    letter = handout(cast, "A letter", "Come alone.")
    show(cast, letter, cast.player)
    cursor = cast.cursor
    write(cast.gm, f"handout.{letter}.text", "Come armed.", base="Come alone.")
    assert "Come armed." in pushed(cast.player, cursor).by_id("handouts").text

    for route, gm_keeps in (("take-back-handout", ["A letter"]), ("delete-handout", [])):
        show(cast, letter)
        cursor = cast.cursor
        done(cast.gm.post(route, letter))
        assert pushed(cast.player, cursor).by_id("handouts").by_class("handout") == []
        assert (library_of(cast.player), library_of(cast.gm)) == ([], gm_keeps)


def test_showing_a_handout_to_nobody_new_is_refused_with_the_reason(cast):
    letter = handout(cast, "A letter")
    show(cast, letter, cast.player)
    watcher, visitor = seated(cast, "Screen", "watcher"), cast.elsewhere
    for seats in ([], *([each.seat.pk] for each in (cast.player, cast.gm, watcher, visitor))):
        answer = refused(cast.gm.post, "show-handout", letter, seats=seats)
        assert answer == (422, "Choose a player who doesn't have it yet.")
    show(cast, letter)
    answer = refused(cast.gm.post, "show-handout", letter, everybody="yes")
    assert answer == (409, "Everybody has that already.")
    assert refused(visitor.post, "delete-handout", letter)[1] == "There is no such handout."


def test_a_double_tap_adds_one_handout_and_shows_it_once_to_each(cast):
    letter = handout(cast, "A letter", key=KEY)
    with nothing_written():
        done(cast.gm.post("add-handout", title="A letter", key=KEY))
    both = {"seats": [cast.player.seat.pk, cast.other.seat.pk], "key": KEY[::-1]}
    done(cast.gm.post("show-handout", letter, **both))
    with nothing_written():
        done(cast.gm.post("show-handout", letter, **both))
    for person in (cast.player, cast.other):
        assert read(person.get("log")).text.count("A letter") == 1


def test_a_sheet_has_the_last_few_handouts_in_the_order_shown_and_the_library_has_all(cast):
    titles = [f"Page {number}" for number in range(HANDOUTS_AT_HAND + 1)]
    for number in reversed([handout(cast, title) for title in titles]):
        show(cast, number, cast.player)
    show(cast, cast.campaign.handouts.get(title=titles[-1]).pk, cast.other)
    at_hand = cast.player.page().by_id("handouts")
    assert [each.text for each in at_hand.all("h3")] == [f"{t} for you" for t in titles[:-1]]
    assert "1 earlier" in at_hand.text
    assert library_of(cast.player) == titles


def test_the_filter_and_the_predicate_agree_on_who_has_each_handout(cast):
    pat, olu = cast.player, cast.other
    handout(cast, "secret")
    show(cast, handout(cast, "Pat's"), pat)
    show(cast, handout(cast, "shared"), pat, olu)
    show(cast, public := handout(cast, "public"), pat, olu)
    show(cast, public)
    show(cast, withdrawn := handout(cast, "withdrawn"), pat)
    done(cast.gm.post("take-back-handout", withdrawn))
    everything = ["Pat's", "public", "secret", "shared", "withdrawn"]
    for viewer, titles in {
        cast.gm.seat.actor: everything,
        seated(cast, "Cora", "gm").seat.actor: everything,
        pat.seat.actor: ["Pat's", "public", "shared"],
        olu.seat.actor: ["public", "shared"],
        seated(cast, "Screen", "watcher").seat.actor: ["public"],
        ANY_PLAYER: ["public"],
    }.items():
        handouts = cast.campaign.handouts
        assert sorted(each.title for each in handouts.visible_to(viewer)) == titles
        assert sorted(each.title for each in handouts.all() if each.shown_to(viewer)) == titles
