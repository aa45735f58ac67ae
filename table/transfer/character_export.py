"""Writing a character's file."""

from contextlib import suppress
from typing import Any

from campaigns import pictures
from campaigns.models import Campaign
from campaigns.picture_protocol import most_bytes_at
from rules.game import stored
from rules.registry import ALL_GAMES
from table.play.store import load_table
from table.transfer import validation
from table.transfer.character_file import CharacterFile, FieldValue, Saved, checked
from table.transfer.validation import within


def export(campaign: Campaign, character: int) -> tuple[str, bytes]:
    """Return a character's name and file, including the sheets of switched-off games."""
    fields = load_table(campaign).fields
    row = campaign.characters.get(pk=character)
    who = row.as_character(fields)
    sheets = {
        key: _without_ids(stored(game.read(game.sheet, row.sheets[key]).travelling()))
        for key, game in ALL_GAMES.items()
        if key in row.sheets
    }
    portrait = None
    with suppress(FileNotFoundError):
        portrait = pictures.path_of(campaign.pk, who.portrait).read_bytes()
        if len(portrait) > most_bytes_at(pictures.PORTRAIT_SIDE):  # an archive can bring any size
            portrait = pictures.convert_imported(portrait, pictures.PORTRAIT_SIDE)
    file = CharacterFile(
        name=who.name,
        pronouns=who.pronouns,
        description=who.description,
        notes=who.notes,
        sheets=sheets,
        fields=[
            FieldValue(name=e.field.name, text=e.text, count=e.count if e.field.counter else None)
            for e in who.extras
        ],
        saved_rolls=[Saved(name=each.name, notation=each.notation) for each in who.saved],
        portrait=portrait,
    )
    content = validation.written(file)
    with within(f"the file of {who.name}"):  # so that none is handed out that would be refused
        checked(content)
    return who.name, content


def _without_ids(node: Any) -> Any:
    """Strip items' ids. They derive from entry numbers, so could clash in another campaign."""
    if isinstance(node, dict):
        return {name: _without_ids(inner) for name, inner in node.items() if name != "id"}
    return [_without_ids(item) for item in node] if isinstance(node, list) else node
