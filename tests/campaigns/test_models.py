"""What the database refuses by itself, whatever the code above it does."""

import pytest
from django.db import IntegrityError, connection, transaction
from django.db.models import ProtectedError, RestrictedError
from django.utils import timezone

from campaigns.models import Campaign, Entry, Scene, Seat, Session
from tests.support.cast import KEY, every_row

pytestmark = pytest.mark.postgres


def refused(write, **columns):
    with pytest.raises(IntegrityError), transaction.atomic():
        write(**columns)


def test_an_entrys_number_and_key_are_unique_and_its_circle_is_a_known_one(cast):
    cast.player.roll(3, key=KEY)
    first = cast.campaign.entries.filter(number=1)
    refused(first.update, number=2)
    refused(first.update, number=-1)
    refused(first.update, key=KEY)
    refused(first.update, circle="friends")


def test_an_account_has_one_seat_at_a_table_and_tokens_are_unique(cast):
    seat = Seat.objects.filter(pk=cast.player.seat.pk)
    refused(seat.update, user=cast.gm.seat.user)
    refused(seat.update, token=cast.other.seat.token)


def test_sessions_have_different_numbers_and_one_is_open_at_a_time(cast):
    cast.gm.post("start-session")
    refused(Session.objects.create, campaign=cast.campaign, number=2)
    refused(Session.objects.create, campaign=cast.campaign, number=1, ended=timezone.now())


def test_a_scene_is_stored_once(cast):
    refused(Scene.objects.create, campaign=cast.campaign, serial=1)


def test_invitations_are_unique_and_each_game_has_one_demo(cast):
    theirs = Campaign.objects.filter(pk=cast.elsewhere.campaign.pk)
    refused(theirs.update, invitation=cast.campaign.invitation)
    refused(Campaign.objects.update, demo="lucky6")


def test_an_entry_cannot_confide_in_a_seat_that_does_not_exist(cast):
    def confide(**columns):
        Entry.objects.update(**columns)
        connection.check_constraints()

    refused(confide, confidant=cast.other.seat.pk + 1000)


def test_whoever_is_in_the_journal_cannot_be_deleted_from_under_it(cast):
    with pytest.raises(RestrictedError):
        cast.player.seat.delete()
    with pytest.raises(ProtectedError):
        cast.gm.seat.user.delete()


def test_deleting_a_campaign_takes_all_of_it_and_leaves_the_account(cast):
    cast.gm.post("start-session")
    cast.player.roll(3, visibility="gm")
    cast.now.delete()
    left = [table for table, rows in every_row().items() if rows]
    assert left == ["auth_user", "auth_user_user_permissions"]
