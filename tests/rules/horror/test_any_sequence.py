"""What holds after any moves, by anyone, under any options."""

from hypothesis import strategies as st

from rules.horror.gauges import Track
from rules.horror.sheet import sheets_at
from rules.refusal import Reason
from tests.support.rules.cast import ADA, BEN
from tests.support.rules.horror.cast import HorrorCampaign
from tests.support.rules.horror.improviser import HorrorImproviser
from tests.support.rules.sequences import (
    assert_playable,
    attempts,
    for_any_sequence,
    play_on_until,
    undo_each_entry,
    with_npcs,
)

OPTIONS = st.fixed_dictionaries(
    {"one_shot": st.sampled_from([False, False, True]), "base_allowance": st.sampled_from([0, 2])}
    | dict.fromkeys(("players_correct", "halve_only_brawn"), st.booleans())
)


def new_campaign(options):
    """The caretaker's sheet is left for a later move to make. Ties are rare, so one is given."""
    campaign = HorrorCampaign(sheets=(ADA, BEN), **options)
    campaign.start_fight(6, 4)
    campaign.give(xp=60, rerolls=3)
    return with_npcs(campaign)


def assert_sound(campaign):
    assert_playable(campaign)
    for _, sheet in sheets_at(campaign.table):
        assert all(0 <= gauge.left <= gauge.most for gauge in map(sheet.gauge, Track))
        for items in (sheet.aspects, sheet.equipment, sheet.marks, sheet.episodes, sheet.questions):
            assert len({item.id for item in items}) == len(items)
    for record in campaign.game_rolls:
        assert not (record.concealed and (record.cost or record.held or record.episode_dice))
    for sheet in campaign.sheets.values():
        for mark in sheet.marks:
            if mark.id.isdigit():  # a roll's, which must still stand behind it
                record = campaign.record(int(mark.id))
                assert (record.void, record.cost) == (False, -mark.amount)


def test_no_sequence_of_moves_breaks_a_sheet_and_the_sequences_reach_every_move():
    made = set()

    @for_any_sequence(OPTIONS, examples=70)
    def play_through(options, seeds):
        campaign = new_campaign(options)
        for move, result in attempts(HorrorImproviser, campaign, seeds):
            if not isinstance(result, Reason):
                made.add(type(move))
                assert_sound(campaign)

    play_through()
    play_on_until(lambda: made.issuperset(HorrorImproviser.deck), play_through, OPTIONS)
    assert {kind.key for kind in HorrorImproviser.deck if kind not in made} == set()


@for_any_sequence(OPTIONS, examples=25)
def test_c7_undoing_the_latest_entry_restores_all_but_what_a_closing_roll_did(options, seeds):
    assert list(undo_each_entry(HorrorImproviser, new_campaign(options), seeds))
