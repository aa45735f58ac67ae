"""Addresses of the front page and of seats."""

from django.urls import path

from campaigns import views

urlpatterns = [
    path("", views.front_page, name="front"),
    path("join/<slug:token>/", views.join, name="join"),
    path("join/<slug:token>/claims/", views.ask_for_seat, name="ask-for-seat"),
    path("join/<slug:token>/claims/<int:claim_id>/", views.seat_claim, name="seat-claim"),
    path("seat/<slug:token>/", views.take_seat, name="take-seat"),
]
