"""Addresses of the front page and of seats."""

from django.urls import path

from campaigns.views import joining

urlpatterns = [
    path("", joining.front_page, name="front"),
    path("join/<slug:token>/", joining.join, name="join"),
    path("join/<slug:token>/claims/", joining.ask_for_seat, name="ask-for-seat"),
    path("join/<slug:token>/claims/<int:claim_id>/", joining.seat_claim, name="seat-claim"),
    path("seat/<slug:token>/", joining.take_seat, name="take-seat"),
]
