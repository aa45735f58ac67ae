"""Who reads and writes a page, and where its links lead."""

import pytest

from campaigns.notebook import clues, editing, kinds, pages, revealing, sharing
from campaigns.notebook.index import links
from campaigns.notebook.models import Relation
from campaigns.notebook.rendering import render_field
from rules.refusal import Refusal
from tests.support.notebook import fresh, page, titles_for, write


def html(person, of, field="text"):
    return render_field(fresh(of), field, person.seat.actor).replace(' dir="auto"', "")


def test_a_page_is_read_by_those_it_was_shown_to_until_it_is_taken_back(cast):
    clue = page(cast.gm, "Ticket", "clue", shown=[cast.player])
    assert (titles_for(cast.player), titles_for(cast.other)) == ({"Ticket"}, set())
    sharing.show(cast.gm.seat, clue.pk, None)
    sharing.take_back(cast.gm.seat, clue.pk, [cast.player.seat.pk])
    assert (titles_for(cast.player), titles_for(cast.other)) == (set(), {"Ticket"})


def test_the_gm_does_not_read_a_private_diary(cast):
    diary = page(cast.player, "Day one", "diary")
    assert titles_for(cast.gm) == titles_for(cast.other) == set()
    sharing.share(cast.player.seat, diary.pk, shared=True)
    assert titles_for(cast.gm) == titles_for(cast.other) == {"Day one"}
    assert write(cast.other, diary, "text", "Mine now").status_code == 403


def test_a_page_that_play_made_readable_is_hidden_again_by_the_undo(cast):
    person, number = page(cast.gm, "Sal", "person"), cast.give_luck(1)
    sharing.appear(person, cast.entry(number), scene=1)
    assert titles_for(cast.player) == {"Sal"}
    cast.gm.undo(number)
    assert titles_for(cast.player) == set()


def test_f28_a_link_to_a_hidden_page_reads_as_a_link_to_nothing(cast):
    letter = page(cast.gm, "Letter", text="Ask [[mother ansa|the nun]].", shown=True)
    before = html(cast.player, letter)
    nun = page(cast.gm, "Mother Ansa", "person")
    assert html(cast.player, letter) == before == "<p>Ask the nun.</p>\n"
    sharing.show(cast.gm.seat, nun.pk, None)
    assert f'data-page="{nun.pk}"' in html(cast.player, letter)


def test_f28_backlinks_come_only_from_what_the_viewer_reads(cast):
    sal = page(cast.gm, "Sal", "person", shown=True)
    page(cast.gm, "Hidden", text="[[Sal]]")
    page(cast.gm, "Secretly", secret="[[Sal]]", shown=True)
    page(cast.gm, "Openly", text="[[Sal]]", shown=True)
    page(cast.other, "Diary", "diary", text="[[Sal]]")
    seen = {
        who: {each.title for each in links.mentioning(sal, who.seat.actor)}
        for who in (cast.gm, cast.player, cast.other)
    }
    assert list(seen.values()) == [
        {"Hidden", "Secretly", "Openly"},
        {"Openly"},
        {"Openly", "Diary"},
    ]


def test_another_name_never_resolves_in_what_a_player_writes(cast):
    page(cast.gm, "Dr. Quennell", "person", other_names="Pale Verger", shown=True)
    note = page(cast.player, "Guess", text="[[Pale Verger]]")
    assert html(cast.player, note) == "<p>Pale Verger</p>\n"


def test_f30_a_link_keeps_its_page_and_its_words_through_a_rename(cast):
    sal = page(cast.gm, "Sal", "person", shown=True)
    letter = page(cast.gm, "Letter", text="[[Sal]]", shown=True)
    pages.rename(cast.gm.seat, sal.pk, "Salvatore")
    page(cast.gm, "Sal", "place", shown=True)
    assert f'data-page="{sal.pk}"' in html(cast.player, letter)
    assert ">Sal</a>" in html(cast.player, letter)


def test_f29_a_player_who_edits_or_deletes_a_page_leaves_the_gms_text(cast):
    note = page(cast.player, "Theory", text="The pilot", shown=True)
    write(cast.gm, note, "secret", "MARKER")
    assert "MARKER" not in write(cast.player, note, "text", "The purser").text
    assert write(cast.player, note, "secret", "").status_code == 403
    assert html(cast.player, note, "secret") == ""
    pages.put_in_bin(cast.player.seat, note.pk)
    pages.purge(cast.player.seat, note.pk)
    assert cast.campaign.pages.visible_to(cast.gm.seat.actor).get().secret == "MARKER"


def test_an_earlier_version_is_restored_and_the_later_one_kept(cast):
    note = page(cast.gm, "Plot", text="First")
    write(cast.gm, note, "text", "Second")
    editing.restore_version(cast.gm.seat, note.pk, note.versions.get().pk)
    assert fresh(note).text == "First"
    assert editing.versions_for(cast.gm.seat, note)[0].text == "Second"


def test_revealing_copies_one_paragraph_to_the_readers(cast):
    sal = page(cast.gm, "Sal", "person", secret="He fences lamps.\n\nMARKER", shown=True)
    revealing.reveal(cast.gm.seat, sal.pk, "He fences lamps.")
    assert html(cast.player, sal, "learned") == "<p>He fences lamps.</p>\n"
    with pytest.raises(Refusal, match="already"):
        revealing.reveal(cast.gm.seat, sal.pk, "He fences lamps.")


def test_scenes_are_grouped_and_reordered(cast):
    a, b, c = (page(cast.gm, title, "scene") for title in "ABC")
    pages.place_scene(cast.gm.seat, c.pk, "", before=a.pk)
    pages.place_scene(cast.gm.seat, a.pk, "Later", before=None)
    for kind in (kinds.PLACE, kinds.SCENE):
        pages.set_kind(cast.gm.seat, c.pk, kind)
    assert list(cast.campaign.pages.order_by("position")) == [c, b, a]


def test_a_conclusion_counts_its_found_clues_and_says_where_the_rest_lie(cast):
    morgue = page(cast.gm, "The morgue", "conclusion")
    for title, shown in (("Invoice", True), ("Ticket", [cast.player]), ("Toe tag", False)):
        clue = page(cast.gm, title, "clue", shown=shown)
        pages.relate(cast.gm.seat, clue.pk, Relation.Role.POINTS_TO, morgue.pk, 1)
    page(cast.gm, "The cellar", "scene", secret="A [[toe tag]] lies here.")
    (progress,) = clues.progress_of([morgue])
    assert (progress.found, len(progress.clues), progress.too_few) == (2, 3, False)
    assert [each.title for each in progress.clues[2].lies_in] == ["The cellar"]


def test_a_new_other_name_takes_only_links_in_the_gms_text(cast):
    letter = page(cast.gm, "Letter", text="[[Pale Verger]]", secret="[[Pale Verger]]", shown=True)
    doctor = page(cast.gm, "Dr. Quennell", "person", shown=True)
    write(cast.gm, doctor, "other_names", "Pale Verger")
    assert html(cast.player, letter) == "<p>Pale Verger</p>\n"
    assert f'data-page="{doctor.pk}"' in html(cast.gm, letter, "secret")


def test_sharing_a_note_does_not_tell_which_names_have_a_hidden_page(cast):
    page(cast.gm, "Ansa", "person")
    letter = page(cast.gm, "Letter", text="[[Ansa|one]] [[Nobody|two]]", shown=True)
    for title in ("Ansa", "Nobody"):
        page(cast.player, title, shown=True)
    assert html(cast.player, letter) == "<p>one two</p>\n"


def test_a_heading_gives_away_no_name_that_it_does_not_show(cast):
    page(cast.gm, "Sal", "person", secret="## Killer", shown=True)
    table = "| d2 | Who |\n|-|-|\n| 1-2 | He |"
    text = f"## [[Marker|The nun]]\n{table}\n\n## Others\n{table}\n\n[[Sal#Killer]]"
    letter = page(cast.gm, "Letter", "table", text=text, shown=True)
    choices = cast.player.post("say", text="/table Letter").text
    assert "#The nun" in choices
    shown = (html(cast.player, letter) + choices).lower()
    assert "marker" not in shown
    assert "killer" not in shown


def test_the_gms_text_on_a_page_that_is_made_private_becomes_the_gms_note(cast):
    note = page(cast.player, "Theory", shown=True)
    write(cast.gm, note, "secret", "MARKER")
    sharing.share(cast.player.seat, note.pk, shared=False)
    kept = cast.campaign.pages.visible_to(cast.gm.seat.actor).get()
    assert (kept.title, kept.secret) == ("GM's text on Theory", "MARKER")
    assert titles_for(cast.player) == {"Theory"}


def test_only_its_author_restores_or_deletes_a_players_page(cast):
    diary = page(cast.player, "Day one", "diary", shown=True)
    pages.put_in_bin(cast.gm.seat, diary.pk)
    for service in (pages.restore, pages.purge):
        with pytest.raises(Refusal, match="no such page"):
            service(cast.gm.seat, diary.pk)
    pages.restore(cast.player.seat, diary.pk)
    assert titles_for(cast.other) == {"Day one"}


def test_a_players_note_outlives_the_page_that_it_was_on(cast):
    clue = page(cast.gm, "Ticket", "clue", shown=True)
    write(cast.player, clue, "private_comment", "It is forged.")
    pages.put_in_bin(cast.gm.seat, clue.pk)
    pages.purge(cast.gm.seat, clue.pk)
    assert cast.campaign.pages.visible_to(cast.player.seat.actor).get().text == "It is forged."
    assert titles_for(cast.gm) == set()
