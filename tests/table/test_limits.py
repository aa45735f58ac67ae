"""A campaign stops growing at its limits, and a page renders only so much of it."""

import pytest

from campaigns import journal, limits
from campaigns.text.search_text import folded
from characters import limits as character_limits
from rolls import recap
from rules.refusal import Refusal
from table.play import casting
from tests.support import desk
from tests.support.desk import done, refused, write
from tests.support.transfer import complaint, file_of, send_character

pytestmark = pytest.mark.postgres


def test_text_past_a_total_can_be_shortened_but_not_lengthened(cast, monkeypatch):
    done(cast.gm.post("start-session"))
    done(cast.gm.post("end-session"))
    address = f"recap.{desk.recap_parts(cast)['everyone'].pk}.text"
    write(cast.gm, address, "x" * 30)
    monkeypatch.setattr(limits, "MOST_TEXT_IN_A_RECAP", 10)
    _, said = refused(cast.gm.reword, f"paper.{address}", "x" * 31, "x" * 30)
    assert "can have 10 characters in all" in said
    write(cast.gm, address, "x" * 20, base="x" * 30)


def test_a_campaign_past_its_limits_on_characters_plays_on_but_takes_no_more(cast, monkeypatch):
    file, notes = file_of(cast.player), f"character.{cast.player.character}..notes"
    assert cast.player.reword(notes, "a long note").status_code == 200
    for limit in ("MOST_CHARACTERS", "MOST_NPCS_EVER", "MOST_STORED"):
        monkeypatch.setattr(character_limits, limit, 1)
    count = cast.campaign.characters.count()

    assert "holds 1 characters" in complaint(send_character(cast.gm, file))
    with pytest.raises(Refusal, match="holds 1 characters"):
        casting.create_character(cast.gm.seat, "Wren", "", [])
    assert "holds 1 NPCs" in refused(cast.gm.post, "add-npcs", name="rat x2")[1]
    assert "Shorten some" in refused(cast.player.reword, notes, "a longer note", "a long note")[1]
    assert cast.campaign.characters.count() == count
    assert cast.player.reword(notes, "short", "a long note").status_code == 200
    assert cast.player.roll(4)


def test_a_long_text_is_folded_as_its_pieces_are():
    assert folded("É\u0301\u0323 ǼØ’ß  " * 500) == " ".join(["e aeo'ss"] * 500)


def test_a_recap_is_read_before_the_lock_and_takes_in_what_happens_meanwhile(cast, monkeypatch):
    done(cast.gm.post("start-session"))
    unstarred, starred, _ = (cast.player.roll(4, question=q) for q in "ABC")
    done(cast.gm.post("star-roll", unstarred, starred="yes"))
    letter = desk.handout(cast, "A letter")
    desk.show(cast, letter)
    action, events, read_in_lock = journal.action, recap._events, []

    def lock_after_others(*given, **options):
        monkeypatch.setattr(journal, "action", action)
        done(cast.gm.post("star-roll", unstarred))
        done(cast.gm.post("star-roll", starred, starred="yes"))
        done(cast.gm.post("take-back-handout", letter))
        desk.show(cast, desk.handout(cast, "A map"))
        monkeypatch.setattr(
            recap, "_events", lambda entry, who: read_in_lock.append(entry) or events(entry, who)
        )
        return action(*given, **options)

    monkeypatch.setattr(journal, "action", lock_after_others)
    done(cast.gm.post("end-session"))
    text = desk.recap_parts(cast)["everyone"].text
    assert [each for each in ("“A”", "“B”", "A letter", "A map") if each in text] == [
        "“B”",
        "A map",
    ]
    assert len(read_in_lock) == 3
