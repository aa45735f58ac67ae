"""Saved seats, sign-outs and claims in a backup."""

import pytest
from django.contrib.auth.models import User

from campaigns.models import SavedSeat, Seat, SignOut
from campaigns.services import claims
from campaigns.web.auth import held_by

pytestmark = [pytest.mark.slow, pytest.mark.postgres]


def test_saved_seats_sign_outs_and_claims_are_restored(home, new_home, file):
    seat, user = Seat.objects.filter(gm=False).first(), User.objects.create(username="mara")
    SavedSeat.objects.create(user=user, seat=seat, token=seat.token)
    SignOut.objects.create(seat=seat, holder="a browser")
    claim, rows = claims.ask(seat.campaign, seat.pk, "another browser"), home.rows()
    home.do(f"backup {file}")
    restored = new_home()
    restored.do(f"restore {file}")
    assert restored.rows() == rows
    assert list(held_by((), user.pk)) == [seat]
    assert claims.waiting(seat.campaign_id) == [claim]
