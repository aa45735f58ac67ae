"""Addresses of a table's pages and actions."""

from django.urls import include, path

from table.views import actions, creation, live, pages, setup

at_a_table = [
    path("", pages.table, name="table"),
    path("characters/new/", creation.new_character, name="new-character"),
    path("characters/<int:character_id>/", pages.sheet, name="sheet"),
    path("characters/<int:character_id>/finish/", creation.finish, name="finish-character"),
    path(
        "characters/<int:character_id>/history/<slug:game>/<slug:counter>/",
        pages.history,
        name="counter-history",
    ),
    path("session/end/", actions.end_session, name="end-session"),
    path("settings/", setup.campaign_settings, name="campaign-settings"),
    path("moves/<str:key>/", actions.move, name="move"),
    path("odds/<str:key>/", actions.odds, name="odds"),
    path("ask/<slug:game>/", actions.ask, name="ask"),
    path("npcs/", actions.add_npcs, name="add-npcs"),
    path("words/", actions.reword, name="reword"),
    path("entries/<int:number>/undo/", actions.undo, name="undo"),
    path("log/", live.earlier, name="log"),
    path("stream/", live.stream, name="stream"),
]

urlpatterns = [
    path("campaigns/new/", setup.new_campaign, name="new-campaign"),
    path("campaigns/<int:campaign_id>/", include(at_a_table)),
]
