"""Long games of made-up moves, and what holds in them whatever the game."""

from hypothesis import HealthCheck, given, note, settings
from hypothesis import strategies as st

from rules import changes
from rules.changes import Lasting
from rules.landings import landings
from rules.refusal import Reason, Refusal
from rules.requests import prompts
from rules.story import EndAdventure, EndScene, preview
from rules.undo import Undo
from rules.waiting import waiting_for_gm
from tests.support.rules.cast import GM, PLAYER
from tests.support.rules.secrecy import assert_undo_keeps_secrets

SEEDS = st.lists(st.integers(0, 2**32), min_size=15, max_size=30, unique=True)
# Hypothesis draws slowly and the rare moves need a long game, so a seed stands for a few moves.
MOVES_PER_SEED = 8


def for_any_sequence(options, examples):
    seeded = settings(
        max_examples=examples,
        derandomize=True,
        database=None,
        deadline=None,
        suppress_health_check=[HealthCheck.too_slow],
    )
    return lambda test: seeded(given(options=options, seeds=SEEDS)(test))


def play_on_until(done, play_through, options):
    """Play up to a hundred more games of `play_through`, while a rare move is still to be made.

    What Hypothesis draws shifts with the constants in whichever modules have been imported.
    """
    play = play_through.hypothesis.inner_test

    @for_any_sequence(options, examples=1)
    def play_on(options, seeds):
        for first in range(0, 2000, 20):
            if not done():
                play(options, range(first, first + 20))

    play_on()


def with_npcs(campaign):
    campaign.npc("Ghoul")
    campaign.npc("Lurker", hidden=True)
    return campaign


def attempts(improviser_of, campaign, seeds):
    """Try each move in turn, and yield it with its entry's number or with its refusal's reason."""
    for seed in seeds:
        for step in range(MOVES_PER_SEED):
            improviser = improviser_of(campaign, seed * MOVES_PER_SEED + step)
            move = improviser.move()
            actor = improviser.actor(move)
            try:
                result = campaign.play_with(actor, move, improviser.dice)
            except Refusal as refusal:
                result = refusal.reason
            told = f"undo {move.entry.number}" if isinstance(move, Undo) else move
            note(f"{result}: seat {actor.seat}, {told}")
            yield move, result


def assert_playable(campaign):
    """No part has a flaw, the GM's and a player's lists can be drawn, and the scene can end."""
    table = campaign.table
    assert [flaw for part in campaign.parts.values() if (flaw := part.flaw())] == []
    rollers = [roll.character for roll in table.rolls if roll.open and not roll.practice]
    assert len(set(rollers)) == len(rollers)
    waiting = [item.id for item in waiting_for_gm(table)]
    assert len(set(waiting)) == len(waiting)
    answerable = [each for each in table.requests if not table.character(each.character).retired]
    assert len(prompts(table)) == len(answerable)
    others = [each for each in prompts(table.seen_by(PLAYER)) if each.who.seat != PLAYER.seat]
    assert all(getattr(prompt.throw, "initiative", False) for prompt in others)
    if campaign.latest % 4 == 0:
        assert preview(table, EndScene(scene=table.scene.id), GM).obstacle == ""
        preview(table, EndAdventure(scene=table.scene.id), GM)


def assert_undo_restores(campaign, entry, before):
    """All is as it was, apart from what a roll did as the entry closed it."""
    expected, past = dict(before), campaign.journal[entry]
    for index, change in enumerate(past.changes):
        root, closing = change.place.root, change.roll and index not in landings(past)
        if closing and root in expected and not isinstance(change, Lasting):
            expected[root] = changes.apply(expected[root], change)
    # Undone on a copy, so that the sequence can go on to build on the move.
    trial = campaign.fork()
    undo = trial.undo(entry)
    assert trial.state == expected
    assert_undo_keeps_secrets(trial.journal[undo], [past], trial.table)


def undo_each_entry(improviser_of, campaign, seeds):
    """Yield the kind of each move that was made and then undone."""
    before = campaign.state
    for move, result in attempts(improviser_of, campaign, seeds):
        if isinstance(result, Reason):
            continue
        if campaign.journal[result].undoable:
            assert_undo_restores(campaign, result, before)
            yield type(move)
        before = campaign.state
