"""The regions that show the game: sheets, cards, and what waits for the GM."""

from collections.abc import Collection, Mapping
from operator import attrgetter

from django.utils import timezone
from django.utils.safestring import SafeString

from campaigns.web.pages import SeatInfo
from rules.audience import Actor, Visibility
from rules.npcs import opponents
from rules.parts import Character
from rules.places import AGENDA, BOARD
from rules.requests import prompts_for
from rules.rolls import open_rolls
from rules.standing import in_play, playing_as, standing_of
from rules.table import Table
from table.render import page_links
from table.render.documents import ClaimInfo
from table.render.games import for_character, for_games, for_roll
from table.render.regions import inputs
from table.render.regions.region import Context, Items, Region, Shared, Target
from table.render.screens import LivePage, Screen
from table.render.sources import Sources

DASHBOARD, SHEET = [LivePage.DASHBOARD], [LivePage.SHEET]
PLAYERS_PAGES = [LivePage.SHEET, LivePage.LOBBY, LivePage.FINISHING, LivePage.WATCH]

_VIEWER_AND_NAMES = {"viewer": inputs.viewer, "seat_names": inputs.seat_names}
_CHARACTER = {"table": inputs.own_table, "character": inputs.subject, **_VIEWER_AND_NAMES}
_own_character = attrgetter("character")


def _party(sources: Sources, screen: Screen) -> list[int]:
    return [who.id for who in sources.table.characters]


def _note_links(sources: Sources, target: Target) -> list[SafeString]:
    notes = sources.table.character(target.subject).notes
    return page_links.links_in_notes(sources, notes, target.viewer)


def _latest(table: Table, character: int) -> Context:
    who = table.character(character)
    rolls = [for_roll(table, roll) for roll in open_rolls(table, who)]
    return {"who": who, "standing": standing_of(table, who), "rolls": rolls}


def _prompt(table: Table, viewer: Actor, character: int) -> Context:
    who = table.character(character)
    own = prompts_for(table, who, viewer)
    by_game = {
        game.key: [each for each in own if isinstance(each.throw, game.main_roll)]
        for game, _ in table.sheets(who)
    }
    return {"who": who, "prompts_by_game": by_game}


def _order(table: Table, character: int | None) -> Context:
    who = table.character(character) if character else None
    return {"who": who, **(for_games(table) if table.fighting else {})}


def _offers(table: Table, viewer: Actor) -> Context:
    offers = (each for each in table.every(Character) if each.on_offer)
    return {
        "offers": [for_character(table, viewer, each.id, {}) for each in offers],
        "own": playing_as(table, viewer.seat),
    }


def _is_here(sources: Sources, target: Target) -> bool:
    return sources.table.character(target.subject).seat in sources.present


def _card(
    table: Table,
    viewer: Actor,
    character: int,
    seat_names: Mapping[int, str],
    connected: bool,
) -> Context:
    return for_character(table, viewer, character, seat_names) | {"connected": connected}


def _seats(table: Table, seats: Mapping[int, SeatInfo], present: Collection[int]) -> Context:
    players = (seat for seat in seats.values() if seat.plays)
    return {"players": [(s.name, s.pk in present, playing_as(table, s.pk)) for s in players]}


def _tools(table: Table) -> Context:
    party = [who for who in table.characters if in_play(table, who)]
    return {
        "games": [
            game
            | {"askable": [who for who in party if who.sheet_place(game["key"]) in table.parts]}
            for game in for_games(table)["games"]
        ],
        "procedures": [(game, game.start_combat.key) for game in table.games if game.start_combat],
        "opponents": opponents(table, None, fighting=False),
        "visibilities": [each for each in Visibility if each is not Visibility.SELF],
    }


def _claims(sources: Sources, target: Target) -> list[ClaimInfo]:
    claims = sources.documents.claims if sources.campaign.invitation_open else []
    return [claim for claim in claims if timezone.now() < claim.expires]


REGIONS = [
    # A character's sheet.
    Region("heading", SHEET, _CHARACTER, for_character, subject=_own_character),
    Region(
        "sheet",
        SHEET,
        _CHARACTER | {"table": inputs.own_table_and_requests, "note_links": _note_links},
        lambda note_links, **others: for_character(**others) | {"note_links": note_links},
        subject=_own_character,
    ),
    Region(
        "latest",
        SHEET,
        {"table": inputs.own_table_and_rolls, "character": inputs.subject},
        _latest,
        subject=_own_character,
    ),
    Region(
        "prompt",
        SHEET,
        {
            "table": inputs.own_table_and_requests,
            "viewer": inputs.viewer,
            "character": inputs.subject,
        },
        _prompt,
        subject=_own_character,
    ),
    # What players see of the rest of the table.
    Region(
        "order",
        PLAYERS_PAGES,
        {"table": inputs.outline(AGENDA), "character": inputs.subject},
        _order,
        subject=_own_character,
    ),
    Region(
        "glance",
        PLAYERS_PAGES,
        _CHARACTER,
        for_character,
        Shared.BY_ALL,
        items=Items("party", _party),
    ),
    Region(
        "board",
        [LivePage.SHEET, LivePage.WATCH],
        {"table": inputs.outline(BOARD)},
        for_games,
        Shared.BY_ALL,
    ),
    Region(
        "offers",
        [LivePage.LOBBY],
        {"table": inputs.table_with_party, "viewer": inputs.viewer},
        _offers,
    ),
    Region(
        "realdice",
        [LivePage.DASHBOARD, LivePage.SHEET, LivePage.LOBBY, LivePage.FINISHING],
        {"table": inputs.outline()},
        shared=Shared.BY_ALL,
    ),
    # The dashboard.
    Region(
        "card",
        DASHBOARD,
        _CHARACTER | {"connected": _is_here},
        _card,
        items=Items("party", _party),
    ),
    Region("trackers", DASHBOARD, {"table": inputs.outline(BOARD)}, lambda table: {"board": BOARD}),
    Region("combat", DASHBOARD, {"table": inputs.outline(AGENDA)}, for_games),
    Region("tools", DASHBOARD, {"table": inputs.outline()}, _tools),
    Region(
        "seats",
        DASHBOARD,
        {"table": inputs.outline(), "seats": inputs.seats, "present": inputs.present},
        _seats,
    ),
    # Waiting for you. Each ruling is a fragment of its own, since they pile up through a scene.
    Region(
        "inbox",
        DASHBOARD,
        {
            "rulings": lambda sources, target: len(sources.rulings),
            "asked": lambda sources, target: bool(sources.prompts),
            "claims": _claims,
        },
    ),
    Region(
        "waiting",
        DASHBOARD,
        {"item": lambda sources, target: sources.rulings[target.subject]},
        items=Items("rulings", lambda sources, screen: sources.rulings),
    ),
    Region("requests", DASHBOARD, {"prompts": lambda sources, target: sources.prompts}),
]
