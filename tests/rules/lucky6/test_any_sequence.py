"""What holds after any moves, by anyone, under any options."""

from hypothesis import strategies as st

from rules.changes import Add
from rules.lucky6.traits import Create, categories_needed
from rules.parts import COUNTER_CEILING
from rules.refusal import Reason
from tests.support.rules.cast import ADA, BEN, GM
from tests.support.rules.lucky6.cast import Lucky6Campaign
from tests.support.rules.lucky6.improviser import Lucky6Improviser
from tests.support.rules.sequences import (
    assert_playable,
    attempts,
    for_any_sequence,
    play_on_until,
    undo_each_entry,
    with_npcs,
)

SWITCHES = ("one_shot", "players_correct", "rewards_wait", "many_spends", "reveal_each")
OPTIONS = st.fixed_dictionaries(
    {"starting_luck": st.sampled_from([0, 0, 1, 3, COUNTER_CEILING])}
    | dict.fromkeys(SWITCHES, st.booleans())
)


def new_campaign(options):
    """The caretaker's sheet is left for a later move to make."""
    campaign = Lucky6Campaign(sheets=False, **options)
    traits = ("coroner",) * len(categories_needed(campaign.table))
    for character in (ADA, BEN):
        campaign.play(GM, Create(character=character, traits=traits))
    return with_npcs(campaign)


def assert_sound(campaign):
    assert_playable(campaign)
    for sheet in campaign.sheets.values():
        assert 0 <= sheet.luck <= COUNTER_CEILING
        assert len({each.severity for each in sheet.afflictions}) == len(sheet.afflictions)
        items = (*sheet.traits, *sheet.gear, *sheet.afflictions)
        assert len({item.id for item in items}) == len(items)
    for record in campaign.game_rolls:
        assert 1 <= record.verdict.result <= 6
        assert record.complications <= record.pool.dropped_ones
        assert len({factor.id for factor in record.factors}) == len(record.factors)
    for blow in campaign.combat.blows:
        assert blow.roll is None or not campaign.record(blow.roll).void


def test_no_sequence_of_moves_breaks_a_sheet_and_the_sequences_reach_every_move():
    made, reasons = set(), set()

    @for_any_sequence(OPTIONS, examples=50)
    def play_through(options, seeds):
        campaign = new_campaign(options)
        for move, result in attempts(Lucky6Improviser, campaign, seeds):
            if isinstance(result, Reason):
                reasons.add(result)
            else:
                made.add(type(move))
                assert_sound(campaign)

    play_through()
    play_on_until(lambda: made.issuperset(Lucky6Improviser.deck), play_through, OPTIONS)
    assert {kind.key for kind in Lucky6Improviser.deck if kind not in made} == set()
    assert reasons == set(Reason)


def test_c7_undoing_the_latest_entry_restores_every_sheet():
    undone = set()

    @for_any_sequence(OPTIONS, examples=40)
    def play_through(options, seeds):
        undone.update(undo_each_entry(Lucky6Improviser, new_campaign(options), seeds))

    play_through()
    assert undone == {kind for kind in Lucky6Improviser.deck if kind.undoable}


@for_any_sequence(OPTIONS, examples=10)
def test_each_luck_counter_is_the_sum_of_its_changes_in_the_journal(options, seeds):
    campaign = new_campaign(options)
    for _, result in attempts(Lucky6Improviser, campaign, seeds):
        if isinstance(result, Reason):
            continue
        changes = [change for past in campaign.journal.values() for change in past.changes]
        adds = [change for change in changes if isinstance(change, Add)]
        for place, sheet in campaign.sheets.items():
            assert sheet.luck == sum(add.amount for add in adds if add.place == place / "luck")
