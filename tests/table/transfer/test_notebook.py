"""An archive carries all of the notebook that its GM may read, and nothing else of it."""

import pytest

from campaigns.notebook import pages, revealing, sharing
from campaigns.notebook.models import Relation
from tests.support import desk
from tests.support.cast import entry_of
from tests.support.notebook import page, titles_for, write
from tests.support.transfer import (
    JOURNAL,
    MANIFEST,
    archive_of,
    back_in,
    imported,
    refusal_of,
    send_archive,
    unzipped,
    zipped,
)

pytestmark = pytest.mark.postgres


def fill(cast):
    """Write one of everything, and return the entry that plays a scene."""
    gm, pat = cast.gm, cast.player
    danny = page(gm, "Danny", "person", other_names="The Eel", source="People/Danny.md")
    clue = page(gm, "A stub", "clue", text="From [[Danny]]", secret="[[The Eel]]", shown=[pat])
    pages.rename(gm.seat, danny.pk, "Daniel")
    page(gm, "Danny", "place")
    write(gm, clue, "text", "Sold to [[Danny]]")
    revealing.reveal(gm.seat, clue.pk, "[[The Eel]]")
    write(pat, clue, "party_comment", "Forged?")
    desk.done(desk.upload(gm, "set-handout-picture", clue.pk))
    pages.put_in_bin(gm.seat, page(gm, "Old idea").pk)
    page(pat, "Day one", "diary", text="Rain", shown=True)
    desk.write(gm, f"note.character-{pat.character}", "Forged papers")
    scene = page(gm, "The dock", "scene", group="One", stored_details={"traits": ["fog"]})
    pages.relate(gm.seat, scene.pk, Relation.Role.PRESENT, danny.pk, 1)
    return entry_of(gm.post("play-plan", scene.pk, scene=1))


def test_the_whole_notebook_comes_back_and_plays_on(cast):
    played, archive = fill(cast), archive_of(cast.gm)
    gm = imported(cast.elsewhere, archive)
    assert archive_of(gm) == archive
    pat, there = back_in(gm, "Pat"), gm.campaign.pages
    assert titles_for(pat) == titles_for(cast.player) == {"A stub", "Day one", "The dock"}

    clue, daniel = there.get(title="A stub"), there.get(title="Daniel")
    assert {link.target for link in clue.links.all()} == {daniel}
    assert [each.text for each in clue.versions.all()] == ["From [[Danny]]"]
    assert clue.comments.get().seat == pat.seat
    assert pat.get("picture", clue.picture).getvalue().startswith(b"RIFF")
    assert gm.campaign.characters.get(npc=True).page == daniel
    assert gm.campaign.entries.filter(kind="show-page").first().lines[0].page == clue.pk
    assert there.get(title="Old idea").binned
    assert there.get(title="Notes on Ines").legacy_key == f"note-character-{pat.character}"
    assert desk.hits(pat, "forged")
    gm.undo(played)
    assert "The dock" not in titles_for(pat)


def test_a_seats_private_writing_is_in_its_own_download_and_not_in_the_gms_archive(cast):
    pat, clue = cast.player, page(cast.gm, "A stub", "clue", shown=True)
    page(pat, "zqtitle", "diary", text="zqdiary")
    pages.put_in_bin(pat.seat, page(pat, "Binned", text="zqbinned").pk)
    write(pat, clue, "private_comment", "zqcomment")
    page(cast.co_gm, "Mine", "diary", text="zqcogm")
    shared = page(pat, "zqformer", text="zqdraft")
    write(pat, shared, "text", "Fit to print")
    pages.rename(pat.seat, shared.pk, "Shared")
    sharing.share(pat.seat, shared.pk, shared=True)
    withdrawn = page(pat, "Withdrawn", text="zqwithdrawn", shown=True)
    sharing.share(pat.seat, withdrawn.pk, shared=False)
    sharing.take_back(cast.gm.seat, clue.pk)

    members = unzipped(archive := archive_of(cast.gm))
    assert "zq" not in repr(members)
    assert [each["title"] for each in members[MANIFEST]["pages"]] == ["A stub", "Shared"]
    assert members[JOURNAL][-1]["lines"][0]["page"] == 0
    assert archive_of(imported(cast.gm, archive)) == archive
    own = pat.get("private-writing").getvalue().decode()
    assert all(f"zq{word}" in own for word in ("title", "diary", "binned", "comment", "withdrawn"))
    assert "zqcogm" not in own
    assert "A stub" not in own


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"kind": "spell"}, "no kind of page called “spell”"),
        ({"details": {"traits": 3}}, "details"),
        ({"private": True}, "a private page needs an author"),
        ({"topic": "character"}, "it names no character"),
        ({"relations": [{"role": "present", "target": 9}]}, "there is no page 9"),
        ({"showings": [{"seat": 0}]}, "showings"),
        ({"attachments": ["lost"]}, "the archive lacks this file"),
    ],
)
def test_a_bad_page_is_refused_with_the_cause(cast, change, cause):
    page(cast.gm, "A stub")
    members = unzipped(archive_of(cast.gm))
    members[MANIFEST]["pages"][0] |= change
    assert cause in refusal_of(send_archive, cast.gm, zipped(members))
