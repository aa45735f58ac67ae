"""What holds after any moves, by anyone, under any options."""

from hypothesis import strategies as st

from rules.fortune.game import Fortune
from rules.fortune.natures import Nature
from rules.fortune.rolling import MakeRoll
from rules.fortune.sheet import sheets_at
from rules.fortune.starting import Create
from rules.refusal import Reason
from tests.support.rules.cast import ADA, BEN
from tests.support.rules.fortune.cast import FortuneCampaign
from tests.support.rules.fortune.improviser import FortuneImproviser
from tests.support.rules.sequences import (
    assert_playable,
    attempts,
    for_any_sequence,
    play_on_until,
    undo_each_entry,
    with_npcs,
)

OPTIONS = st.fixed_dictionaries(
    dict.fromkeys(("players_correct", "criticals_fade", "triples_move_all"), st.booleans())
)


def new_campaign(options):
    """The caretaker's sheet is left for a later move to make."""
    return with_npcs(FortuneCampaign(sheets=(ADA, BEN), **options))


def assert_sound(campaign):
    assert_playable(campaign)
    for who, sheet in sheets_at(campaign.table):
        assert sheet.link != who.id
        if campaign.latest % 8 == 0:
            assert sum(chance.odds for chance in campaign.forecast(who.id).chances) == 1
    for record in campaign.game_rolls:
        assert not (record.concealed and record.swing)


def test_no_sequence_of_moves_breaks_a_sheet_and_the_sequences_reach_every_move_and_nature():
    made, natures = set(), set()

    @for_any_sequence(OPTIONS, examples=24)
    def play_through(options, seeds):
        campaign = new_campaign(options)
        for move, result in attempts(FortuneImproviser, campaign, seeds):
            if not isinstance(result, Reason):
                made.add(type(move))
                assert_sound(campaign)
                if isinstance(move, MakeRoll):
                    natures.add(campaign.record(result).nature)

    play_through()
    kinds, every_nature = {Create, *Fortune.moves}, {None, *Nature}
    play_on_until(lambda: kinds <= made and natures == every_nature, play_through, OPTIONS)
    assert {kind.key for kind in (Create, *Fortune.moves) if kind not in made} == set()
    assert natures == {None, *Nature}


@for_any_sequence(OPTIONS, examples=8)
def test_c7_undoing_the_latest_entry_restores_all(options, seeds):
    assert list(undo_each_entry(FortuneImproviser, new_campaign(options), seeds))
