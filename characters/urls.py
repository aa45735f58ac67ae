"""The addresses of counters' histories and of pictures, below /campaigns/<id>/."""

from django.urls import path

from characters import views

urlpatterns = [
    path(
        "characters/<int:character_id>/history/<slug:game>/<slug:counter>/",
        views.counter_history,
        name="counter-history",
    ),
    path("pictures/<slug:name>.webp", views.picture, name="picture"),
]
