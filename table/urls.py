"""Addresses of a table's pages and actions."""

from django.urls import URLPattern, URLResolver, include, path

from rules.story import EndAdventure, EndScene
from table.render.screens import Page
from table.views import (
    actions,
    address,
    creation,
    desk,
    files,
    history,
    live,
    own_seat,
    pages,
    pictures,
    prep,
    printing,
    reference,
    rolls,
    safety,
    seats,
    sessions,
    setup,
)

of_a_character = [
    path("", pages.sheet, name="sheet"),
    path("export.json", files.export_character, name="export-character"),
    path("finish/", creation.finish, name="finish-character"),
    path("claim/", creation.claim, name="claim"),
    path("reassign/", seats.reassign, name="reassign"),
    path("picture/", pictures.set_portrait, name="set-portrait"),
    path("print/", printing.character, name="print-character"),
    path("history/<slug:game>/<slug:counter>/", pages.history, name="counter-history"),
]

of_a_handout = [
    path("show/", prep.show_handout, name="show-handout"),
    path("take-back/", prep.take_back_handout, name="take-back-handout"),
    path("picture/", pictures.set_handout_picture, name="set-handout-picture"),
    path("delete/", prep.delete_handout, name="delete-handout"),
]

of_a_plan = [
    path("npcs/", prep.plan_npc, name="plan-npc"),
    path("npcs/<int:npc>/drop/", prep.drop_planned_npc, name="drop-planned-npc"),
    path("play/", prep.play_plan, name="play-plan"),
    path("delete/", prep.delete_plan, name="delete-plan"),
]

of_a_seat = [
    path("link/", seats.reissue, name="reissue"),
    path("role/", seats.set_role, name="set-role"),
    path("remove/", seats.remove, name="remove-seat"),
]

of_the_rolls = [
    path("", history.history, name="history"),
    path("statistics/", history.statistics_page, name="statistics"),
    path("fairness/", history.fairness, name="fairness"),
    path("export.csv", history.download, {"kind": "csv"}, name="rolls-csv"),
    path("export.json", history.download, {"kind": "json"}, name="rolls-json"),
    path("new/", actions.free_roll, name="free-roll"),
    path("<int:number>/", rolls.roll, name="roll"),
    path("<int:number>/amend/", pages.amend_drawer, name="amend-drawer"),
    path("<int:number>/star/", rolls.star, name="star-roll"),
    path("<int:number>/note/", rolls.annotate, name="annotate-roll"),
]

at_a_table: list[URLPattern | URLResolver] = [
    path("", pages.table, name="table"),
    path("characters/new/", creation.new_character, name="new-character"),
    path("characters/import/", files.import_character, name="import-character"),
    path("characters/<int:character_id>/", include(of_a_character)),
    path("moves/<str:key>/", actions.move, name="move"),
    path("odds/<str:key>/", actions.odds, name="odds"),
    path("ask/<slug:game>/", actions.ask, name="ask"),
    path("ending/scene/", pages.ending, {"move": EndScene}, name="scene-ending"),
    path("ending/adventure/", pages.ending, {"move": EndAdventure}, name="adventure-ending"),
    path("npcs/", actions.add_npcs, name="add-npcs"),
    path("words/", actions.reword, name="reword"),
    path("say/", actions.say, name="say"),
    path("entries/<int:number>/undo/", actions.undo, name="undo"),
    path("rolls/", include(of_the_rolls)),
    path("log/", live.earlier, name="log"),
    path("stream/", live.stream, name="stream"),
    path("home/", desk.page, {"page": Page.HOME}, name="home"),
    path("search/", desk.search_page, name="search"),
    path("rules/", reference.rules, name="rules"),
    path("print/party/", printing.party, name="print-party"),
    path("print/ready-made/", printing.party, {"ready_made": True}, name="print-ready-made"),
    path("print/blank/", printing.blank, name="print-blank"),
    path("pictures/<slug:name>.webp", pictures.picture, name="picture"),
    path("handouts/", desk.page, {"page": Page.LIBRARY}, name="library"),
    path("handouts/new/", prep.add_handout, name="add-handout"),
    path("handouts/<int:handout_id>/", include(of_a_handout)),
    path("prep/", desk.page, {"page": Page.PREP}, name="prep"),
    path("prep/new/", prep.add_plan, name="add-plan"),
    path("prep/<int:plan_id>/", include(of_a_plan)),
    path("session/start/", sessions.start, name="start-session"),
    path("session/end/", sessions.end, name="end-session"),
    path("session/next/", sessions.schedule, name="schedule"),
    path("sessions/<int:number>/", desk.page, {"page": Page.SESSION}, name="session"),
    path("sessions/<int:number>/correct/", sessions.correct, name="correct-session"),
    path("sessions/<int:number>/publish/", sessions.publish, name="publish-recap"),
    path("safety/", desk.page, {"page": Page.SAFETY}, name="safety"),
    path("safety/new/", safety.add_boundary, name="add-boundary"),
    path("safety/<int:boundary_id>/remove/", safety.remove_boundary, name="remove-boundary"),
    path("pause/", safety.pause, name="pause"),
    path("resume/", safety.resume, name="resume"),
    path("seats/", desk.page, {"page": Page.SEATING}, name="seating"),
    path("seats/new/", seats.add, name="add-seat"),
    path("seats/<int:seat_id>/", include(of_a_seat)),
    path("claims/<int:claim_id>/", seats.answer_claim, name="answer-claim"),
    path("seat/", own_seat.page, name="own-seat"),
    path("seat/forget/", own_seat.forget, name="forget-seat"),
    path("seat/private.md", own_seat.download, name="private-writing"),
    path("invitation/", seats.set_invitation, name="set-invitation"),
    path("address/", address.choose, name="choose-address"),
    path("settings/", setup.campaign_settings, name="campaign-settings"),
    path("export.zip", files.export_campaign, name="export-campaign"),
    path("archive/", setup.archive, name="archive"),
    path("delete/", setup.delete, name="delete-campaign"),
]

urlpatterns = [
    path("campaigns/new/", setup.new_campaign, name="new-campaign"),
    path("campaigns/import/", files.import_campaign, name="import-campaign"),
    path("campaigns/<int:campaign_id>/", include(at_a_table)),
]
