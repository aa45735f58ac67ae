"""One action is one entry: counted once, stored whole or not at all, and announced afterwards."""

from functools import partial

import pytest
from django.db import connection

from campaigns import journal
from campaigns.models import Entry
from rolls.models import Roll
from tests.support.cast import KEY, at_once, entry_of, nothing_written

pytestmark = pytest.mark.postgres


@pytest.fixture
def announced(cast, monkeypatch):
    """Each announced number, if by then its entry had been committed."""
    heard = []

    def listen(campaign, number):
        committed = not connection.in_atomic_block
        stored = Entry.objects.filter(campaign=campaign, number=number).exists()
        heard.append(number if committed and stored else "too early")

    monkeypatch.setattr(journal, "_subscribers", [])
    journal.subscribe(listen)
    return heard


def test_each_campaign_numbers_its_own_entries_from_one_without_a_gap(cast):
    cast.player.roll(4)
    cast.elsewhere.do("add-scene-trait", name="salt")
    cast.player.attempt("lucky6.adjust-luck", amount=1)
    cast.player.roll(5)
    for campaign, count in ((cast.campaign, 7), (cast.elsewhere.campaign, 2)):
        numbers = campaign.entries.order_by("pk").values_list("number", flat=True)
        assert list(numbers) == list(range(1, count + 1))


def test_an_action_is_one_entry_however_much_it_does(cast):
    cast.harm("light")
    cast.player.roll(1, 1, disadvantage=cast.player.trait)
    cast.other.roll(2)
    cursor = cast.cursor
    assert cast.end("adventure") == cast.cursor == cursor + 1


def test_a_replayed_roll_and_a_replayed_spend_each_count_once(cast):
    cast.choose({"lucky6-many_spends": True})
    cast.give_luck(3)
    roll = cast.player.roll(2, key="roll")
    spend = cast.player.do("lucky6.spend-luck", roll=roll, key="spend")
    cast.dice.append(6)
    with nothing_written():
        assert cast.player.do("lucky6.roll", key="roll") == roll
        assert cast.player.second_tab().do("lucky6.spend-luck", roll=roll, key="spend") == spend
    assert list(cast.dice) == [6]
    assert cast.player.luck == 2


def test_a_replayed_undo_is_answered_as_done_and_not_refused(cast):
    gift = cast.give_luck(1)
    first = entry_of(cast.gm.post("undo", gift, key=KEY))
    with nothing_written():
        again = cast.gm.post("undo", gift, key=KEY)
    assert (entry_of(again), again["Repeat"]) == (first, "true")


def test_five_deliberate_taps_count_five(cast):
    for tap in range(5):
        cast.gm.do("lucky6.adjust-luck", amount=1, key=f"tap-{tap}")
    assert cast.player.luck == 5


def test_a_refusal_does_not_use_up_the_key(cast):
    roll = cast.player.roll(3)
    assert cast.player.attempt("lucky6.spend-luck", roll=roll, key=KEY).status_code == 409
    cast.give_luck(1)
    cast.player.do("lucky6.spend-luck", roll=roll, key=KEY)
    assert cast.player.luck == 0


def test_a_key_is_used_up_only_in_its_own_campaign(cast):
    cast.gm.do("add-scene-trait", name="fog", key=KEY)
    cast.elsewhere.do("add-scene-trait", name="salt", key=KEY)
    assert cast.elsewhere.campaign.scenes.get().traits[0]["name"] == "salt"


@pytest.mark.django_db(transaction=True)
def test_a_roll_and_then_a_spend_each_sent_from_several_tabs_at_once_count_once(cast):
    cast.choose({"lucky6-many_spends": True})
    cast.give_luck(3)
    tabs = [cast.player.second_tab() for _ in range(4)]
    (roll,) = set(at_once(*(partial(tab.do, "lucky6.roll", key="roll") for tab in tabs)))
    spends = at_once(
        *(partial(tab.do, "lucky6.spend-luck", roll=roll, key="spend") for tab in tabs)
    )
    assert set(spends) == {cast.cursor} == {roll + 1}
    assert (cast.campaign.rolls.get().spent, cast.player.luck) == (1, 2)


@pytest.mark.django_db(transaction=True)
def test_five_taps_at_once_count_five_and_are_each_announced_after_their_commit(cast, announced):
    cursor = cast.cursor
    taps = [
        partial(cast.gm.second_tab().do, "lucky6.adjust-luck", amount=1, key=f"tap-{tap}")
        for tap in range(5)
    ]
    numbers = at_once(*taps)
    assert cast.player.luck == 5
    assert sorted(numbers) == sorted(announced) == list(range(cursor + 1, cursor + 6))


@pytest.mark.django_db(transaction=True)
def test_an_action_that_fails_leaves_nothing_behind_and_announces_nothing(
    cast, announced, monkeypatch
):
    def full_disk(*arguments):
        raise OSError("No space left on device")

    # The entry and the luck for the hindrance are both written before the roll is.
    roll = partial(cast.player.attempt, "lucky6.roll", disadvantage=cast.player.trait, key=KEY)
    with nothing_written(), monkeypatch.context() as broken:
        assert cast.player.attempt("lucky6.roll", advantage="trait:gone").status_code == 404
        broken.setattr(Roll, "take", full_disk)
        with pytest.raises(OSError, match="No space"):
            roll()
    assert announced == []

    retried = entry_of(roll())
    assert entry_of(roll()) == retried
    assert announced == [retried]
    assert cast.player.luck == 1
