"""Addresses of the front page, seats and sessions."""

from django.urls import path

from campaigns import views

urlpatterns = [
    path("", views.front_page, name="front"),
    path("join/<slug:token>/", views.join, name="join"),
    path("seat/<slug:token>/", views.take_seat, name="take-seat"),
    path("campaigns/<int:campaign_id>/session/start/", views.start_session, name="start-session"),
]
