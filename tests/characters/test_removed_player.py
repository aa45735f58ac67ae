"""A removed player's character is on offer, without what that player kept private."""

import pytest

from table.play import casting
from tests.support.transfer import archive_of, imported

SECRETS = ("I took the ledger", "Can I palm the key", "I suspect Teodor")


@pytest.fixture
def ines(cast):
    pat = cast.player
    assert pat.reword(pat.field("notes"), SECRETS[0]).status_code == 200
    pat.roll(4, question=SECRETS[1], visibility="gm")
    assert pat.reword(f"paper.note.seat-{pat.seat.pk}", SECRETS[2]).status_code == 200
    casting.remove_seat(cast.gm.seat, pat.seat.pk)
    return pat.character


def all_read_by(person):
    pages = [person.get("search", q=secret.split()[-1]).text for secret in SECRETS]
    if person.character:
        pages.append(person.get("export-character", person.character).text)
    return " ".join((*person.everything().values(), *pages))


def test_c5_a_newcomer_claims_a_removed_players_character(cast, ines):
    noor = cast.join("Noor")
    assert "Play" in noor.page().by_id(f"offer-{ines}").text
    assert not any(secret in all_read_by(noor) for secret in SECRETS)
    assert noor.post("claim", ines).status_code < 400
    noor.character = ines
    assert (noor.row.seat_id, noor.row.absent) == (noor.seat.pk, False)
    noor.roll(5)
    assert not any(secret in all_read_by(noor) for secret in SECRETS)


@pytest.mark.parametrize("to_a_player", [False, True])
def test_c3_the_notes_go_to_the_gm_when_the_character_is_handed_on(cast, ines, to_a_player):
    casting.reassign(cast.gm.seat, ines, cast.other.seat.pk if to_a_player else None)
    assert cast.player.row.notes == ""
    assert SECRETS[0] in cast.gm.get("log").text
    assert SECRETS[0] not in cast.other.get("log").text


def test_c5_a_character_whom_the_gm_has_brought_back_into_the_scene_is_not_on_offer(cast, ines):
    cast.gm.do("mark-absent", character=ines, absent="")
    noor = cast.join("Noor")
    assert f"offer-{ines}" not in noor.home().text
    assert noor.post("claim", ines).status_code == 409


def test_the_longest_notes_survive_export_and_import(cast, settings, tmp_path):
    settings.DATA_FOLDER, notes = tmp_path, "word\n" * 3999 + "end"
    assert cast.player.reword(cast.player.field("notes"), notes).status_code == 200
    casting.remove_seat(cast.gm.seat, cast.player.seat.pk)
    casting.reassign(cast.gm.seat, cast.player.character, None)
    copy = imported(cast.gm, archive_of(cast.gm)).campaign
    assert copy.entries.get(kind="reassign").lines[-1].text.endswith(notes)
