"""The inputs that regions can declare."""

from collections.abc import Mapping

from campaigns.web.pages import SeatInfo
from characters.games import pages_for
from rules.audience import Actor
from rules.parts import Agenda, Character
from rules.places import AGENDA, Kind, Place
from rules.table import Table
from table.render.regions.region import Input, Target
from table.render.sources import Sources, TableInput


def viewer(sources: Sources, target: Target) -> Actor:
    return target.viewer


def subject(sources: Sources, target: Target) -> object:
    return target.subject


def campaign(column: str) -> Input:
    """Return the input that is one column of the campaign's row."""
    return lambda sources, target: getattr(sources.campaign, column)


def documents(kind: str) -> Input:
    """Return the input that is all documents of a kind. The context must drop the secret ones."""
    return lambda sources, target: getattr(sources.documents, kind)


def seats(sources: Sources, target: Target) -> Mapping[int, SeatInfo]:
    return sources.seats


def seat_names(sources: Sources, target: Target) -> Mapping[int, str]:
    return sources.seat_names


def present(sources: Sources, target: Target) -> frozenset[int]:
    return frozenset(sources.present)


def outline(*places: Place) -> Input:
    """Return the input that is the table's outline, with these table-wide parts in full."""
    return lambda sources, target: TableInput(
        sources.outline, {place: sources.table.parts[place] for place in places}, target.viewer
    )


def own_table(sources: Sources, target: Target) -> TableInput:
    """Return the outline, with the subject's character and sheets in full."""
    return TableInput(sources.outline, sources.details_of(target.subject), target.viewer)


def own_outline(sources: Sources, target: Target) -> TableInput:
    """Return the outline, with the subject's character in full but not their sheets."""
    who = sources.table.character(target.subject)
    return TableInput(sources.outline, {who.place: who}, target.viewer)


def own_sheet(sources: Sources, target: Target) -> TableInput:
    """Return `own_table`, without the details of games whose sheets don't show them."""
    table = sources.table
    details = {
        place: part
        for place, part in sources.details_of(target.subject).items()
        if place.kind is not Kind.SHEET or pages_for(table.game(place.game)).sheet_reads_details
    }
    return TableInput(sources.outline, details, target.viewer)


def own_sheet_and_requests(sources: Sources, target: Target) -> TableInput:
    """Return `own_sheet`, with the requests to any character of the same player."""
    table, own = sources.table, own_sheet(sources, target)
    who = table.character(target.subject)
    requests = (
        each
        for each in table.requests
        if each.character == who.id or (who.seat and each.seat == who.seat)
    )
    return own._replace(details={**own.details, AGENDA: Agenda(requests=tuple(requests))})


def own_table_and_rolls(sources: Sources, target: Target) -> TableInput:
    """Return `own_table`, with that character's open rolls."""
    own = (roll for roll in sources.table.rolls if roll.open and roll.character == target.subject)
    details = {**sources.details_of(target.subject), **{roll.place: roll for roll in own}}
    return TableInput(sources.outline, details, target.viewer)


def table_with_npcs(sources: Sources, target: Target) -> TableInput:
    """Return the outline, with the NPCs who are in the story in full."""
    details = sources.details_of_all(npc.id for npc in sources.table.npcs)
    return TableInput(sources.outline, details, target.viewer)


def table_with_party(sources: Sources, target: Target) -> TableInput:
    """Return the outline, with the players' and the ready-made characters in full."""
    party = (who.id for who in sources.table.every(Character) if not who.npc)
    return TableInput(sources.outline, sources.details_of_all(party), target.viewer)


def stage(field: str) -> Input:
    """Return the input that is one field of the `Stage`."""
    return lambda sources, target: getattr(sources.documents.stage, field)


def invitation(sources: Sources, target: Target) -> str:
    return sources.campaign.invitation if sources.campaign.invitation_open else ""


def party(sources: Sources) -> list[int]:
    """Return the subjects of a list of the party, which leaves out the retired."""
    return sources.outline.party


def players_characters(table: Table) -> list[int]:
    """Return the subjects of a drawer about a player's character, or a ready-made one."""
    return [who.id for who in table.every(Character) if not who.npc]


# What `table.render.games.for_character` takes.
CHARACTER = {"table": own_table, "character": subject, "viewer": viewer, "seat_names": seat_names}
