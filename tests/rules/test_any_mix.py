"""What holds after any moves, in every mix of the games, also as the mix changes."""

from collections import Counter
from functools import cache
from itertools import product

import pytest

from rules.changes import Add, Lasting
from rules.game import stored
from rules.karma.sheet import Purse
from rules.moves import play
from rules.names import name_key
from rules.occasions import ChangeSetup, EndSession
from rules.parts import Roll
from rules.places import Kind
from rules.registry import GAMES
from rules.requests import prompts
from rules.story import EndAdventure, EndScene, preview
from rules.waiting import waiting_for_gm
from tests.support.rules.cast import GM, OTHER_PLAYER, PLAYER, through_json
from tests.support.rules.mixed import HORROR, KARMA, LUCKY6, MIXES
from tests.support.rules.mixed_sequences import IMPROVISERS, Evening
from tests.support.rules.sequences import assert_undo_restores

ATTEMPTS = 500
COUNTERS = {LUCKY6: ("luck",), HORROR: ("xp", "rerolls", "items_to_name"), KARMA: tuple(Purse)}


def assert_parts_are_sound(campaign, entry):
    for root in {change.place.root for change in campaign.journal[entry].changes}:
        part = campaign.parts[root]
        assert part.flaw() is None
        if game := GAMES.get(getattr(part, "game", root.game)):
            assert game.read(type(part), through_json(stored(part))) == part


def assert_counters_add_up(campaign, sums):
    for place, sheet in campaign.sheets.items():
        for counter in COUNTERS.get(place.game, ()):
            least, most = sheet.bounds((counter,))
            assert least <= getattr(sheet, counter, 0) == sums[place / counter] <= most


def assert_keeps_to_its_game(campaign, move, entry):
    """Apart from closing another game's roll, and from what that roll does as it closes."""
    own, dot, _ = move.key.partition(".")
    for change in campaign.journal[entry].changes if dot else ():
        part = campaign.parts[change.place.root]
        game = part.game if isinstance(part, Roll) else change.place.game
        if change.roll:
            assert game not in GAMES or game == campaign.record(change.roll).game
        elif game in GAMES and game != own:
            assert (type(change), change.place.kind, part.open) == (Lasting, Kind.ROLL, False)


def assert_one_roll_each_and_one_combat(table):
    rolls = [roll for roll in table.rolls if roll.open and not roll.practice]
    assert len({roll.character for roll in rolls}) == len(rolls)
    assert {roll.scene for roll in rolls} <= {table.scene.id}
    assert len(table.in_combat) <= 1


def assert_c10_holds(table):
    names = [name_key(who.name) for who in table.npcs]
    assert len(set(names)) == len(names)
    known = table.seen_by(PLAYER).npcs
    assert [who.id for who in known] == [who.id for who in table.npcs if not who.hidden]


def assert_can_be_drawn(table):
    assert preview(table, EndScene(scene=table.scene.id), GM).obstacle == ""
    blocked = bool(preview(table, EndAdventure(scene=table.scene.id), GM).obstacle)
    assert blocked == any(roll.concealed for roll in table.rolls)
    asked = prompts(table)
    for player in (PLAYER, OTHER_PLAYER):
        seen = table.seen_by(player)
        known = [
            prompt.throw.request
            for prompt in asked
            if prompt.who.seat == player.seat or getattr(prompt.throw, "initiative", False)
        ]
        assert [prompt.throw.request for prompt in prompts(seen)] == known
        assert not any(each.hidden for each in (*seen.cast, *seen.trackers))


def assert_offers_can_be_taken(table, dice):
    waiting = waiting_for_gm(table)
    assert len({item.id for item in waiting}) == len(waiting)
    for item in waiting:
        for choice in filter(None, (*item.choices, item.blank)):
            assert play(table, choice.move, GM, dice).changes
    for prompt in prompts(table):
        if prompt.forecast:
            assert play(table, prompt.throw, GM, dice).about


@cache
def moves_made(mix, seed, *, switching, attempts=ATTEMPTS, thorough_every=8):
    """Play an evening, checking it as it goes. The dearer checks follow only some of the moves."""
    evening, sums = Evening(mix, seed, switching=switching), Counter()
    campaign, summed = evening.campaign, 0
    for move, entry, before in evening.moves(attempts):
        for number in range(summed + 1, entry + 1):
            for change in campaign.journal[number].changes:
                if isinstance(change, Add):
                    sums[change.place] += change.amount
        summed, table = entry, campaign.table
        assert_parts_are_sound(campaign, entry)
        assert_counters_add_up(campaign, sums)
        assert_keeps_to_its_game(campaign, move, entry)
        assert_one_roll_each_and_one_combat(table)
        assert_c10_holds(table)
        if campaign.journal[entry].undoable:
            assert_undo_restores(campaign, entry, before)
        if entry % thorough_every == 0 or isinstance(move, ChangeSetup):
            assert_can_be_drawn(table)
            assert_offers_can_be_taken(table, lambda sides: 1)
    return evening.made


each_mix = pytest.mark.parametrize("mix", MIXES, ids="+".join)


@each_mix
def test_no_sequence_of_moves_breaks_a_table_of_these_games(mix):
    assert {GAMES[game].main_roll for game in mix} <= moves_made(mix, 0, switching=False)


@each_mix
def test_no_sequence_of_moves_breaks_a_table_whose_games_are_switched_off_and_on(mix):
    assert ChangeSetup in moves_made(mix, 0, switching=True)


def test_together_the_sequences_reach_every_move():
    unmade = {ChangeSetup, EndSession}.union(*(each.deck for each in IMPROVISERS.values()))
    # The first seed's evenings are those above. A move that they all miss gets a few more.
    for seed, switching, mix in product(range(3), (False, True), MIXES):
        if unmade:
            unmade -= moves_made(mix, seed, switching=switching)
    assert {kind.key for kind in unmade} == set()
