"""What holds after any moves, by anyone, under any options."""

from collections import Counter

from hypothesis import strategies as st

from rules.changes import Add
from rules.karma.record import CLEANING, Reward
from rules.karma.sheet import GAME, Purse
from rules.refusal import Reason
from tests.support.rules.cast import ADA, BEN
from tests.support.rules.karma.cast import KarmaCampaign
from tests.support.rules.karma.improviser import KarmaImproviser
from tests.support.rules.sequences import (
    assert_playable,
    attempts,
    for_any_sequence,
    play_on_until,
    undo_each_entry,
    with_npcs,
)

OPTIONS = st.fixed_dictionaries(
    {"starting_tenths": st.sampled_from([0, 25])}
    | dict.fromkeys(("rewards_wait", "players_correct", "any_one_is_costly"), st.booleans())
)


def new_campaign(options):
    """The caretaker's sheet is left for a later move to make."""
    campaign = KarmaCampaign(sheets=(ADA, BEN), **options).holding(karma=9, story_luck=9)
    campaign.detail()
    campaign.clock()
    return with_npcs(campaign)


def assert_sound(campaign):
    assert_playable(campaign)
    for record in campaign.game_rolls:
        assert not (record.blind and record.purchases)
        assert not (record.concealed and record.karma_paid)
        assert record.success or not any(each.successes for each in record.purchases)
        assert len(record.purchased(*CLEANING)) <= record.tainted
        if record.reward is Reward.WAITING:
            assert record.karma_paid == 0


def assert_every_point_has_its_reason(campaign):
    totals = Counter()
    for past in campaign.journal.values():
        for change in past.changes:
            if isinstance(change, Add) and change.place.game == GAME:
                assert change.why
                totals[change.place] += change.amount
    for place, sheet in campaign.sheets.items():
        assert [sheet.held(purse) for purse in Purse] == [totals[place / purse] for purse in Purse]


def test_no_sequence_of_moves_breaks_a_sheet_and_the_sequences_reach_every_move():
    made = set()

    @for_any_sequence(OPTIONS, examples=25)
    def play_through(options, seeds):
        campaign = new_campaign(options)
        for move, result in attempts(KarmaImproviser, campaign, seeds):
            if not isinstance(result, Reason):
                made.add(type(move))
                assert_sound(campaign)
        assert_every_point_has_its_reason(campaign)

    play_through()
    play_on_until(lambda: made.issuperset(KarmaImproviser.deck), play_through, OPTIONS)
    assert {kind.key for kind in KarmaImproviser.deck if kind not in made} == set()


@for_any_sequence(OPTIONS, examples=10)
def test_c7_undoing_the_latest_entry_restores_the_table(options, seeds):
    assert list(undo_each_entry(KarmaImproviser, new_campaign(options), seeds))
