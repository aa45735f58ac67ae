"""What a move reads while its campaign is locked has a bound."""

from table.play import moves as playing
from tests.support.cast import nothing_written


def test_c7_an_undo_from_too_many_moves_back_is_refused(cast, monkeypatch):
    monkeypatch.setattr(playing, "MOST_MOVES_BACK", 2)
    first, second, *_ = (cast.give_luck(1) for _ in range(4))
    with nothing_written():
        assert "Undo reaches 2 moves back" in cast.gm.post("undo", first).text
    cast.gm.undo(second)
    assert cast.player.luck == 3


def test_c8_too_many_waiting_blind_rolls_hold_up_only_the_next_blind_one(cast, monkeypatch):
    first, *_ = (cast.player.roll(4, visibility="blind") for _ in range(3))
    monkeypatch.setattr(playing, "MOST_BLIND_ROLLS", 2)  # as if an earlier release had stored them
    with nothing_written():
        refusal = cast.player.attempt(cast.game.main_roll.key, visibility="blind")
    assert "Too many blind rolls are waiting" in refusal.text
    cast.player.roll(4)
    cast.gm.do("reveal-roll", roll=first)
    cast.gm.do("discard-roll", roll=first + 1)
    cast.player.roll(4, visibility="blind")
