"""Seats saved in accounts, sign-outs, and requests to be let back into a seat."""

from django.conf import settings
from django.db import models
from django.utils import timezone

from campaigns.models.table import Seat


class SavedSeat(models.Model):
    """A personal link that was saved in an account, because it was opened while signed in.

    Unlike `Seat.user`, it leaves the link working, and an account may have several in a campaign.
    """

    user = models.ForeignKey(settings.AUTH_USER_MODEL, on_delete=models.CASCADE, related_name="+")
    seat = models.ForeignKey(Seat, on_delete=models.CASCADE, related_name="+")
    token = models.CharField(max_length=64, help_text="It stops working when the seat's changes.")

    class Meta:
        constraints = [
            models.UniqueConstraint(name="a_seat_is_saved_once", fields=["user", "seat"])
        ]

    def __str__(self) -> str:
        return f"Seat {self.seat_id} in account {self.user_id}"


class SignOut(models.Model):
    """A record that ends the streams which one browser, login session or account has in a seat."""

    seat = models.ForeignKey(Seat, on_delete=models.CASCADE, related_name="+")
    holder = models.CharField(max_length=64, help_text="See `campaigns.web.seat_holders.holders`.")
    at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"Sign-out from seat {self.seat_id}"


class SeatClaim(models.Model):
    """A browser's request to be let back into a guest's seat, which a GM answers."""

    class State(models.TextChoices):
        WAITING = "waiting"
        APPROVED = "approved"
        DECLINED = "declined"

    seat = models.ForeignKey(Seat, on_delete=models.CASCADE, related_name="+")
    token = models.CharField(max_length=64, help_text="The claim lapses when the seat's changes.")
    browser = models.CharField(max_length=64, help_text="The id of the browser that asked.")
    code = models.PositiveSmallIntegerField(help_text="Shown to both the asker and the GM.")
    state = models.CharField(max_length=10, choices=State, default=State.WAITING)
    expires = models.DateTimeField()

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"Claim {self.code}"

    @property
    def valid(self) -> bool:
        """Whether it is unexpired, and its seat is still a guest player's with the same link."""
        seat = self.seat
        unchanged = seat.plays and seat.user_id is None and seat.token == self.token
        return unchanged and timezone.now() < self.expires
