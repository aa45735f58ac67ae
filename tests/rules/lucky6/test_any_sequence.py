"""What holds after any moves, by anyone, under any options."""

from hypothesis import HealthCheck, given, note, settings
from hypothesis import strategies as st

from rules.changes import Add
from rules.lucky6.traits import Create, categories_needed
from rules.parts import COUNTER_CEILING
from rules.places import Kind
from rules.refusal import Reason, Refusal
from rules.story import EndAdventure, preview
from rules.undo import Undo
from tests.rules.cast import ADA, BEN, GM
from tests.rules.lucky6.cast import Lucky6Campaign
from tests.rules.lucky6.improviser import EVERY_MOVE, Improviser

SWITCHES = ("one_shot", "players_correct", "rewards_wait", "many_spends", "reveal_each")
OPTIONS = st.fixed_dictionaries(
    {"starting_luck": st.sampled_from([0, 0, 1, 3, COUNTER_CEILING])}
    | dict.fromkeys(SWITCHES, st.booleans())
)
SEEDS = st.lists(st.integers(0, 2**32), min_size=15, max_size=30, unique=True)
# Hypothesis draws slowly and the rare moves need a long game, so a seed stands for a few moves.
MOVES_PER_SEED = 8


def for_any_sequence(examples):
    seeded = settings(
        max_examples=examples,
        derandomize=True,
        database=None,
        deadline=None,
        suppress_health_check=[HealthCheck.too_slow],
    )
    return lambda test: seeded(given(options=OPTIONS, seeds=SEEDS)(test))


def new_campaign(options):
    """The caretaker's sheet is left for a later move to make."""
    campaign = Lucky6Campaign(sheets=False, **options)
    traits = ("coroner",) * len(categories_needed(campaign.table))
    for character in (ADA, BEN):
        campaign.play(GM, Create(character=character, traits=traits))
    return campaign


def attempts(campaign, seeds):
    """Try each move in turn, and yield it with its entry's number or with its refusal's reason."""
    for seed in seeds:
        for step in range(MOVES_PER_SEED):
            improviser = Improviser(campaign, seed * MOVES_PER_SEED + step)
            move = improviser.move()
            actor = improviser.actor(move)
            try:
                result = campaign.play_with(actor, move, improviser.dice)
            except Refusal as refusal:
                result = refusal.reason
            told = f"undo {move.entry.number}" if isinstance(move, Undo) else move
            note(f"{result}: seat {actor.seat}, {told}")
            yield move, result


def assert_sound(campaign):
    for sheet in campaign.sheets.values():
        assert 0 <= sheet.luck <= COUNTER_CEILING
        assert len({each.severity for each in sheet.afflictions}) == len(sheet.afflictions)
        items = (*sheet.traits, *sheet.gear, *sheet.afflictions)
        assert len({item.id for item in items}) == len(items)
    for record in campaign.table.rolls:
        assert 1 <= record.verdict.result <= 6
        assert record.complications <= record.pool.dropped_ones
        assert len({factor.id for factor in record.factors}) == len(record.factors)
    rollers = [roll.character for roll in campaign.table.rolls if roll.open and not roll.practice]
    assert len(set(rollers)) == len(rollers)


def test_no_sequence_of_moves_breaks_a_sheet_and_the_sequences_reach_every_move():
    made, reasons = set(), set()

    @for_any_sequence(examples=40)
    def play_through(options, seeds):
        campaign = new_campaign(options)
        for move, result in attempts(campaign, seeds):
            if isinstance(result, Reason):
                reasons.add(result)
            else:
                made.add(type(move))
                assert_sound(campaign)
        preview(campaign.table, EndAdventure(scene=campaign.scene.id), GM)

    play_through()
    assert [kind.key for kind in EVERY_MOVE if kind not in made] == []
    assert reasons == set(Reason)


def undoable_state(campaign):
    """All but the rolls, which stay closed, and the scenes that have not been reached."""
    kept = (Kind.SHEET, Kind.CHARACTER)
    return campaign.scene, {
        place: part for place, part in campaign.parts.items() if place.kind in kept
    }


def test_c7_undoing_the_latest_entry_restores_every_sheet():
    undone = set()

    @for_any_sequence(examples=20)
    def play_through(options, seeds):
        campaign = new_campaign(options)
        before = undoable_state(campaign)
        for move, result in attempts(campaign, seeds):
            if not isinstance(result, Reason) and campaign.journal[result].undoable:
                # Undone on a copy, so that the sequence can go on to build on the move.
                trial = campaign.fork()
                trial.undo(result)
                assert undoable_state(trial) == before
                undone.add(type(move))
            before = undoable_state(campaign)

    play_through()
    assert undone == {kind for kind in EVERY_MOVE if kind.undoable}


@for_any_sequence(examples=10)
def test_each_luck_counter_is_the_sum_of_its_changes_in_the_journal(options, seeds):
    campaign = new_campaign(options)
    for _, result in attempts(campaign, seeds):
        if isinstance(result, Reason):
            continue
        changes = [change for past in campaign.journal.values() for change in past.changes]
        adds = [change for change in changes if isinstance(change, Add)]
        for place, sheet in campaign.sheets.items():
            assert sheet.luck == sum(add.amount for add in adds if add.place == place / "luck")
