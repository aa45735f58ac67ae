"""The recap that a session's end drafts from the journal, and the GM edits and publishes."""

import pytest

from campaigns.notebook import pages, revealing, sharing
from campaigns.text.markdown import rendered
from rolls import recap
from table.play import staging
from tests.support import desk, notebook
from tests.support.cast import entry_of
from tests.support.desk import done, name_scene, publish, recap_parts, refused, write
from tests.support.markup import read

pytestmark = pytest.mark.postgres


@pytest.fixture(autouse=True)
def under_way(cast):
    done(cast.gm.post("start-session"))


def drafted(cast, number=1):
    """End the session, and answer with each part's lines."""
    done(cast.gm.post("end-session"))
    parts = recap_parts(cast, number).items()
    return {whose: list(filter(None, part.text.splitlines())) for whose, part in parts}


def copied(person, which="public"):
    button = read(person.get("session", 1)).by_id(f"copy-{which}")
    return button and button["data-copy-text"]


def test_a_lucky_six_recap_goes_scene_by_scene_through_rolls_harm_clues_and_who_fell(cast):
    name_scene(cast, "The car deck")
    cast.player.roll(4, question="Nothing much?")
    cast.player.roll(6, question="Does the hatch open?")
    cast.give_luck(1)
    cast.player.do("lucky6.spend-luck", roll=cast.player.roll(3, question="In time?"))
    cast.player.roll(6)  # with no question, it tells nothing
    notebook.page(cast.gm, "A wet ticket", "clue", shown=True)
    done(cast.player.post("say", text="Small talk"))
    cast.end()
    cast.end()  # a scene with no title, in which nothing happened
    name_scene(cast, "The quiet lounge")
    cast.end("adventure")
    cast.harm("heavy", "Crushed leg")
    cast.harm("heavy", "the ramp")
    cast.gm.do("lucky6.rule-on-fate", dead=True)
    assert drafted(cast)["everyone"] == [
        "## Scene 1: The car deck",
        "- **Ines** rolls for “Does the hatch open?”: Yes, and (as good as it gets)",
        "- **Ines** rolls for “In time?”: Yes, but (saved by luck)",
        "You find [[A wet ticket]].",
        "## Scene 3: The quiet lounge",
        "- Adventure 1 ends",
        "## Adventure 2, scene 1",
        "- **Ines** suffers Crushed leg (heavy)",
        "- **Ines** has no slot left for the ramp, and is out of the adventure",
        "- **Ines** is dead",
        "**Where you stopped:** after The quiet lounge",
    ]


@pytest.mark.parametrize("game", ["horror"])
def test_a_horror_recap_has_failed_nerve_episodes_wounds_and_who_fell(cast):
    cast.other.roll(4, attribute="brawn")
    cast.player.roll(1, 4, attribute="nerve", question="What is in the tank?")
    cast.lose("wounds", 3)
    cast.gm.do("horror.rule-on-fate", dead=True)
    assert drafted(cast)["everyone"] == [
        "## Scene 1",
        "- **Ines** rolls for “What is in the tank?”: Failure (a Nerve test)",
        "- **Ines** loses 1 Sanity",
        "- **Ines** has an episode: Rigid (can't move or look away until parted from the cause)",
        "- **Ines** loses 3 Wounds and falls unconscious",
        "- **Ines** is dead",
    ]


@pytest.mark.parametrize("game", ["fortune"])
def test_a_fortune_recap_has_triples_and_omens_and_who_fell(cast):
    cast.player.roll(2, 3, 4)
    cast.other.roll(5, 5, 5, question="Is it dry?")
    cast.assign("miraculous")
    cast.player.roll(2, 2, 2, question="Does the rope hold?")
    cast.gm.do("retire", how="lost")
    assert drafted(cast)["everyone"] == [
        "## Scene 1",
        "- **Teodor** rolls for “Is it dry?”: Failure (on a triple)",
        "- **Ines** rolls for “Does the rope hold?”: Failure (with a miracle)",
        "- **Ines** is lost",
    ]


@pytest.mark.parametrize("game", ["karma"])
def test_a_karma_recap_has_successes_to_spare_and_who_fell(cast):
    cast.player.roll(2)
    cast.player.roll(6, 5, 5, bonus=[6, 6], question="Across the gap?")
    cast.gm.do("retire", how="dead")
    assert drafted(cast)["everyone"] == [
        "## Scene 1",
        "- **Ines** rolls for “Across the gap?”: Success (with room to spare)",
        "- **Ines** is dead",
    ]


def test_what_was_undone_practised_or_still_blind_is_left_out(cast):
    cast.gm.undo(cast.player.roll(6, question="Undone?"))
    cast.gm.undo(cast.harm("medium", "Sprain"))
    cast.gm.undo(cast.gm.do("retire", how="dead"))
    cast.gm.do("discard-roll", roll=cast.player.roll(1, visibility="blind"))
    cast.player.roll(6, question="Practice?", visibility="self")
    cast.player.roll(6, question="Blind?", visibility="blind")
    assert drafted(cast) == {"everyone": []}


@pytest.mark.parametrize("game", ["horror"])
def test_what_a_roll_cost_is_left_out_with_it_when_it_is_undone(cast):
    cast.give("rerolls", 1)
    roll = cast.player.roll(1, attribute="nerve")
    cast.player.do("close-roll", roll=roll)
    assert cast.player.sheet["episodes"]
    cast.gm.undo(roll)
    assert drafted(cast) == {"everyone": []}


def test_a_recap_holds_only_its_own_session_and_only_so_many_rolls_a_scene(cast):
    cast.harm("light", "Last week's bruise")
    done(cast.gm.post("end-session"))
    cast.player.roll(1, question="Between?")
    done(cast.gm.post("start-session"))
    for _ in range(recap.MOST_ROLLS_A_SCENE + 1):
        cast.player.roll(6, question="Again?")
    cast.harm("medium", "Sprain")
    heading, *rolls, harm = drafted(cast, 2)["everyone"]
    assert (heading, harm) == ("## Scene 1", "- **Ines** suffers Sprain (medium)")
    assert rolls == [rolls[0]] * recap.MOST_ROLLS_A_SCENE
    assert "as good as it gets" in rolls[0]


def test_each_secret_goes_to_its_own_part_and_each_reader_copies_only_theirs(cast):
    cast.player.roll(6, question="Pat's own", visibility="gm")
    cast.gm.do("reveal-roll", roll=cast.other.roll(6, question="Came out", visibility="gm"))
    cast.gm.roll(1, question="Behind the screen", visibility="gm")
    notebook.page(cast.gm, "Olu's clue", "clue", shown=[cast.other])
    cast.gm.do("lucky6.harm", character=cast.npc("Lurker"), severity="light")
    secrets = ["Came out", "Pat's own", "Olu's clue", "Behind the screen", "Lurker"]

    def held_in(text):
        return [secret for secret in secrets if secret in text]

    assert {whose: held_in("".join(lines)) for whose, lines in drafted(cast).items()} == {
        "everyone": ["Came out"],
        "Pat": ["Pat's own"],
        "Olu": ["Olu's clue"],
        "gm": ["Behind the screen", "Lurker"],
    }
    publish(cast)
    assert held_in(copied(cast.gm, "whole")) == secrets
    assert held_in(copied(cast.player, "whole")) == ["Came out", "Pat's own"]
    assert copied(cast.gm) == copied(cast.player) == copied(cast.join("Lou"))
    assert held_in(copied(cast.gm)) == ["Came out"]


def test_names_with_markdown_in_them_come_through_as_typed_on_the_page_and_in_the_copy(cast):
    name, player, title = "*Ines* [the_1st_](x)", "_Lou_", "<Deck> `B` &amp; cabin #"
    lou = cast.join(player, name)
    name_scene(cast, title)
    write(cast.gm, f"session.{cast.now.session_id}.title", title)
    cast.gm.do("lucky6.harm", character=lou.character, severity="light", name="~~cut~~ \\")
    notebook.page(cast.gm, "**Map**", "handout", shown=[lou])
    done(cast.gm.post("end-session"))
    publish(cast)
    page, copy = read(lou.get("session", 1)), read(rendered(copied(lou, "whole")))
    for drawn in (page.by_id("session"), copy):
        assert f"Session 1: {title}" in drawn.text
        assert f"Scene 1: {title} {name} suffers ~~cut~~ \\ (light)" in drawn.text
        assert "You find **Map**" in drawn.text
    assert f"Only for {player}" in copy.text


def test_players_have_a_recap_only_while_it_is_published_and_as_the_gm_edited_it(cast):
    def pat_reads():
        return read(cast.player.get("session", 1)).by_id("recap").text

    early = refused(cast.gm.post, "publish-recap", 1, published="yes")
    assert early == (409, "A recap is drafted when its session ends.")
    cast.harm("light", "Bruise")
    done(cast.gm.post("end-session"))
    assert cast.gm.page().by_id("draft")["href"] == cast.gm.url("session", 1)
    desk.rewrite(cast, recap_parts(cast)["everyone"], "We *all* got wet.")
    assert pat_reads().startswith("Recap The GM has not published it yet. Look again")

    publish(cast)
    assert pat_reads() == "Recap Copy as Markdown We all got wet."
    assert copied(cast.player) == "# Session 1\n\nWe *all* got wet.\n"
    (link,) = read(cast.player.get("log")).entries[cast.cursor].all("a")
    assert (link.text, link["href"]) == ("The recap of Session 1 is out", cast.gm.url("session", 1))
    assert cast.gm.page().by_id("draft") is None
    assert refused(cast.gm.post, "publish-recap", 1, published="yes")[0] == 409

    done(cast.gm.post("publish-recap", 1))
    assert pat_reads().startswith("Recap The GM has not published it yet. Look again")
    assert "got wet" not in cast.player.get("home").text
    assert desk.hits(cast.player, "wet") == []
    assert "got wet" in copied(cast.gm)


def test_a_draft_too_long_to_edit_is_cut_at_the_end_of_a_line(cast, monkeypatch):
    monkeypatch.setattr(recap, "LONGEST_TEXT", 60)
    cast.harm("light", "Bruise")
    cast.harm("medium", "Sprain")
    assert drafted(cast) == {"everyone": ["## Scene 1", "- **Ines** suffers Bruise (light)"]}


def test_a_page_taken_back_or_binned_during_the_session_is_not_drafted(cast):
    taken, binned, _ = (notebook.page(cast.gm, name, "clue", shown=True) for name in "ABC")
    sharing.take_back(cast.gm.seat, taken.pk)
    pages.put_in_bin(cast.gm.seat, binned.pk)
    assert drafted(cast) == {"everyone": ["## Scene 1", "You find [[C]]."]}


@pytest.mark.parametrize("withdraw", [sharing.take_back, pages.put_in_bin])
def test_a_withdrawn_page_leaves_a_published_recap_but_for_lines_that_were_reworded(cast, withdraw):
    gm = cast.gm
    ticket = notebook.page(gm, "Marker *ticket*", "clue", shown=True, secret="It is forged.")
    revealing.reveal(gm.seat, ticket.pk, "It is forged.")
    reworded = notebook.page(gm, "Map", "clue", shown=True)
    notebook.page(gm, "Key", "clue", shown=True)
    assert "".join(drafted(cast)["everyone"]).count("Marker") == 2
    part = recap_parts(cast)["everyone"]
    desk.rewrite(cast, part, f"{part.text}\n\nThey burn the [[Map]].")
    publish(cast)
    assert "Marker" in cast.player.get("session", 1).text
    pages.rename(gm.seat, ticket.pk, "Stub")
    for page in (ticket, reworded):
        withdraw(gm.seat, page.pk)
    assert "Marker" not in cast.player.get("session", 1).text
    lines = recap_parts(cast)["everyone"].text.splitlines()
    assert lines[2:] == ["You find [[Key]].", "", "They burn the [[Map]]."]


def test_a_page_taken_from_one_reader_stays_in_the_recap_of_the_other(cast):
    page = notebook.page(cast.gm, "Map", "clue", shown=[cast.player, cast.other])
    drafted(cast)
    sharing.take_back(cast.gm.seat, page.pk, [cast.other.seat.pk])
    assert [whose for whose, part in recap_parts(cast).items() if "Map" in part.text] == ["Pat"]


def test_a_page_is_withdrawn_from_a_recap_that_an_earlier_release_drafted(cast):
    page = notebook.page(cast.gm, "Map", "clue", shown=True)
    drafted(cast)
    desk.rewrite(cast, recap_parts(cast)["everyone"], "## Scene 1\n- A clue for everybody: Map")
    sharing.take_back(cast.gm.seat, page.pk)
    assert recap_parts(cast)["everyone"].text == "## Scene 1"


def play(cast, title, *, ending=True):
    page = notebook.page(cast.gm, title, "scene")
    return staging.play_scene(cast.gm.seat, page.pk, cast.now.scene, ending=ending).number


def test_a_recap_tells_where_they_went_whom_they_met_and_what_they_found(cast):
    play(cast, "The pawnshop", ending=False)
    for title in ("Sal Vitti", "The Watcher"):
        notebook.page(cast.gm, title, "person")
    cast.npc("Sal Vitti", revealed=True)
    cast.npc("thug x2")
    cast.gm.do("reveal-all-npcs")
    cast.npc("The Watcher")
    cast.gm.undo(cast.gm.do("reveal-npc", character=cast.npc("Mistake")))
    for title, kind in (("Ticket #4", "clue"), ("A razor", "handout"), ("The docks", "place")):
        notebook.page(cast.gm, title, kind, shown=True)
    done(cast.gm.post("say", text="/recap Ines keeps [[A razor|the razor]]."))
    play(cast, "The laundromat")
    play(cast, "The roof")
    assert drafted(cast) == {
        "everyone": [
            "## Scene 1: [[The pawnshop]]",
            "You meet [[Sal Vitti]] and **Thug**. You find **Ticket #4** and [[A razor]]. "
            "You learn of [[The docks]].",
            "Ines keeps [[A razor|the razor]].",
            "## Scene 2: [[The laundromat]]",
            "## Scene 3: [[The roof]]",
            "**Where you stopped:** [[The roof]]",
        ]
    }
    publish(cast)
    story = read(cast.player.get("session", 1)).by_id("recap-text")
    assert [link.text for link in story.all("a")] == [
        *("The pawnshop", "Sal Vitti", "A razor", "The docks", "the razor"),
        *("The laundromat", "The roof", "The roof"),
    ]
    sharing.take_back(cast.gm.seat, notebook.titled(cast.gm, "Ticket #4").pk)
    pages.put_in_bin(cast.gm.seat, notebook.titled(cast.gm, "Sal Vitti").pk)
    assert "You meet Thug. You find A razor. You learn" in copied(cast.player).replace("*", "")


def test_a_star_added_later_goes_under_its_linked_scene_and_before_the_stop(cast):
    play(cast, "The roof", ending=False)
    roll = cast.player.roll(5)
    cast.end()
    drafted(cast)
    done(cast.gm.post("star-roll", roll, starred="yes"))
    assert recap_parts(cast)["everyone"].text.split("\n\n") == [
        "## Scene 1: [[The roof]]",
        "- **Ines** rolls: Yes",
        "**Where you stopped:** after [[The roof]]",
    ]


def test_a_scene_that_was_undone_is_not_named_even_if_people_talked_in_it(cast):
    played = play(cast, "Marker")
    done(cast.player.post("say", text="Oh!"))
    done(cast.gm.post("note-for-recap", text="A pause."))
    cast.gm.undo(played)
    assert drafted(cast) == {"everyone": ["## Scene 1", "A pause."]}


def test_a_note_is_the_gms_until_published_and_stays_so_if_it_links_to_a_secret(cast):
    notebook.page(cast.gm, "Marker", "person")
    notebook.page(cast.gm, "Danny", shown=True, other_names="The Mask")
    for text in ("[[Marker]] watches.", "[[The Mask]] waits.", "[[Danny]] waves."):
        done(cast.gm.post("note-for-recap", text=text))
    assert "waves" not in "".join(cast.player.everything().values())
    assert drafted(cast) == {
        "everyone": ["## Scene 1", "You learn of [[Danny]].", "[[Danny]] waves."],
        "gm": ["### Scene 1", "[[Marker]] watches.", "[[The Mask]] waits."],
    }


@pytest.mark.parametrize("text", ["# 1 *fan*", "1. <b>Run</b>", "- 3 [x](y) ![[a.webp|`]]"])
def test_a_note_reads_as_it_was_typed(cast, text):
    done(cast.gm.post("note-for-recap", text=text))
    assert read(rendered(drafted(cast)["everyone"][1])).text == text.replace("![[a.webp|`]]", "`")


def test_a_note_between_sessions_joins_the_draft_or_else_the_next_recap(cast):
    name_scene(cast, "Deck")
    drafted(cast)
    done(cast.gm.post("note-for-recap", text="Late."))
    publish(cast)
    early = entry_of(cast.gm.post("note-for-recap", text="Early."))
    assert cast.entry(early).lines[0].text == "For the recap of the next session:"
    stop = "**Where you stopped:** Deck"
    assert recap_parts(cast)["everyone"].text == f"## Scene 1: Deck\n\nLate.\n\n{stop}"
    for number, expected in ((2, ["Early."]), (3, [])):
        done(cast.gm.post("start-session"))
        assert drafted(cast, number)["everyone"] == ["## Scene 1: Deck", *expected, stop]


def test_a_note_needs_words_a_gm_and_no_whisper(cast):
    assert "Say what happened" in refused(cast.gm.post, "say", text="/recap")[1]
    assert refused(cast.player.post, "say", text="/recap I won")[0] == 403
    whispered = refused(cast.gm.post, "say", text="/recap Psst", to=cast.player.seat.pk)
    assert "Stop whispering" in whispered[1]
