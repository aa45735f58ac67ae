"""Importing notes that match pages, which may have been edited or shown since."""

import pytest

from campaigns.notebook import kinds, notes, pages
from campaigns.notebook.models import Page
from campaigns.notebook.rendering import render_field
from tests.support.markup import read
from tests.support.notebook import fresh, page, titled, write
from tests.support.notes import exported, import_files, send, vault_files, zipped

pytestmark = pytest.mark.usefixtures("data_folder")


def test_importing_again_leaves_what_was_written_for_readers_and_by_the_party(cast):
    import_files(cast.gm, {"Sal.md": "He lies."})
    write(cast.gm, titled(cast.gm, "Sal"), "text", "Gold teeth.")
    party = notes.notes_page(cast.player.seat, "party")
    write(cast.player, party, "text", "Ours.")
    import_files(cast.gm, {"Sal.md": "He lies often."}, update="yes")
    import_files(cast.gm, {"Party notes.md": "Theirs."}, public=True, update="yes")
    sal = titled(cast.gm, "Sal")
    assert (sal.text, sal.secret, fresh(party).text) == ("Gold teeth.", "He lies often.", "Ours.")
    assert Page.objects.filter(text="Theirs.").exists()


def test_importing_again_remembers_the_choice_and_follows_only_what_the_file_changed(cast):
    files = {"Dirk.md": "The killer.", "Sal.md": "A spoiler."}
    import_files(cast.gm, files, public=True)
    write(cast.gm, titled(cast.gm, "Sal"), "text", "Cut.")
    assert "0 new pages, 2 unchanged" in read(cast.gm.client.get(send(cast.gm, files).url)).text
    import_files(cast.gm, files | {"Dirk.md": "## Secrets\nThe killer."})
    assert [(each.text, each.secret) for each in Page.objects.order_by("title")] == [
        ("", "## Secrets\nThe killer."),
        ("Cut.", ""),
    ]
    preview = cast.gm.client.get(send(cast.gm, {"Sal.md": "Another spoiler."}).url)
    assert "replaces what was written here in: Sal." in read(preview).text


def test_an_export_changes_nothing_in_its_own_campaign(cast):
    import_files(cast.gm, vault_files(), public=True)
    pages.rename(cast.gm.seat, titled(cast.gm, "Tobiah Vetch").pk, "Toby")
    page(cast.gm, "The quay", "scene", text="[[Tobiah Vetch]] waits.")
    preview = cast.gm.client.get(send(cast.gm, {"own.zip": zipped(exported(cast.gm))}).url)
    assert "0 new pages, 13 unchanged" in read(preview).text


def test_the_choice_starts_at_public_only_if_it_was_so_for_every_matched_note(cast):
    import_files(cast.gm, {"Dirk.md": "The killer."})
    import_files(cast.gm, {"v/People/Sal.md": "Teeth.", "v/Inn.md": "Warm."}, public=True)
    for files, public in (({"Sal.md": "A limp."}, True), ({"Sal.md": "", "Dirk.md": ""}, False)):
        assert cast.gm.client.get(send(cast.gm, files).url).context["public"] is public


@pytest.mark.parametrize("between", ["written in the app", "updated from our file"])
def test_text_that_is_moved_under_secrets_leaves_its_readers(cast, between):
    if between == "written in the app":
        page(cast.gm, "Dirk", text="The killer.")
    else:
        import_files(cast.gm, {"Dirk.md": "The killer."}, public=True)
        import_files(cast.gm, {name: each + b"Tall." for name, each in exported(cast.gm).items()})
    import_files(cast.gm, {"Dirk.md": "## Secrets\nThe killer."}, public=True)
    assert titled(cast.gm, "Dirk").text == ""


def test_an_unchanged_note_leaves_a_changed_kind_and_other_names(cast):
    files = {"Sal.md": "---\ntype: npc\naliases: [Fox]\n---\nHe lies."}
    import_files(cast.gm, files)
    sal = titled(cast.gm, "Sal")
    pages.set_kind(cast.gm.seat, sal.pk, kinds.FACTION)
    write(cast.gm, sal, "other_names", "")
    import_files(cast.gm, files)
    assert (fresh(sal).kind, fresh(sal).other_names) == ("faction", "")


def test_an_update_from_our_file_gives_readers_no_link_by_another_name(cast):
    letter = page(cast.gm, "Letter", text="[[Pale Verger]]", secret="Old", shown=True)
    write(cast.gm, page(cast.gm, "Quennell", shown=True), "other_names", "Pale Verger")
    files = {name: each.replace(b"Old", b"New") for name, each in exported(cast.gm).items()}
    import_files(cast.gm, files)
    assert fresh(letter).secret == "New"
    assert "<a" not in render_field(fresh(letter), "text", cast.player.seat.actor)


def test_a_players_export_and_older_party_notes_replace_nothing(cast):
    sal = page(cast.gm, "Sal", "person", secret="He lies.", shown=True)
    party = notes.notes_page(cast.player.seat, "party")
    exports = [exported(cast.gm), exported(cast.player)]
    write(cast.player, party, "text", "Newer.")
    for files in exports:
        import_files(cast.gm, files)
    assert (fresh(sal).secret, fresh(party).text, Page.objects.count()) == ("He lies.", "Newer.", 2)
