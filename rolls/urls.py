"""The addresses of a campaign's rolls, below /campaigns/<id>/."""

from django.urls import path

from rolls.views import history, private_writing, roll

urlpatterns = [
    path("rolls/", history.history, name="history"),
    path("rolls/statistics/", history.statistics_page, name="statistics"),
    path("rolls/fairness/", history.fairness, name="fairness"),
    path("rolls/export.csv", history.download, {"kind": "csv"}, name="rolls-csv"),
    path("rolls/export.json", history.download, {"kind": "json"}, name="rolls-json"),
    path("rolls/<int:number>/", roll.roll, name="roll"),
    path("rolls/<int:number>/star/", roll.star, name="star-roll"),
    path("rolls/<int:number>/note/", roll.annotate, name="annotate-roll"),
    path("seat/private.md", private_writing.download, name="private-writing"),
]
