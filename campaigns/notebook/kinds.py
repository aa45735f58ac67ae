"""The kinds of page. A new kind is one more entry in `KINDS`."""

import datetime
from dataclasses import dataclass
from enum import StrEnum, auto
from typing import Annotated

from msgspec import Meta, Struct

from rules.parts import MOST_ITEMS, Name

TEXTS = ("text", "learned", "secret")  # the Markdown fields of every page


class Details(Struct, frozen=True, kw_only=True):
    """What a kind adds to a page. It is stored as JSON, so every field needs a default."""


class SceneDetails(Details, frozen=True, kw_only=True):
    traits: Annotated[tuple[Name, ...], Meta(max_length=MOST_ITEMS)] = ()


class PersonDetails(Details, frozen=True, kw_only=True):
    """A type, such as "cultist", is a person from whom numbered copies are made.

    `fields` are those of the games' forms for a new NPC. The notebook never reads them.
    """

    is_type: Annotated[bool, Meta(title="A type, from which numbered copies are made")] = False
    never_fights: Annotated[bool, Meta(title="Never fights, so show no wound boxes")] = False
    fields: dict[str, str] = {}


class Style(StrEnum):
    PLAIN = auto()
    TYPED = auto()
    HANDWRITTEN = auto()
    NEWSPRINT = auto()


class PropDetails(Details, frozen=True, kw_only=True):
    style: Annotated[Style, Meta(title="Drawn as")] = Style.PLAIN


class DiaryDetails(Details, frozen=True, kw_only=True):
    date: datetime.date | None = None


@dataclass(frozen=True)
class Kind:
    """A kind of page.

    `section` is its heading in the list. An import knows it by its key or by a synonym.
    """

    key: str
    label: str
    section: str
    details: type[Details] = Details
    synonyms: tuple[str, ...] = ()
    for_players: bool = False


SCENE = Kind("scene", "Scene", "Scenes", SceneDetails, ("encounter",))
PERSON = Kind("person", "Person", "People", PersonDetails, ("people", "npc", "character"))
PLACE = Kind("place", "Place", "Places and factions", synonyms=("location", "settlement"))
FACTION = Kind("faction", "Faction", PLACE.section, synonyms=("organisation", "organization"))
CLUE = Kind("clue", "Clue", "Clues and handouts", PropDetails)
HANDOUT = Kind("handout", "Handout", CLUE.section, PropDetails, ("prop",))
CONCLUSION = Kind("conclusion", "Conclusion", "Conclusions", synonyms=("revelation",))
TABLE = Kind("table", "Random table", "Tables")
NOTE = Kind("note", "Note", "Notes", for_players=True)
DIARY = Kind("diary", "Diary entry", "Diaries", DiaryDetails, for_players=True)

KINDS = {
    kind.key: kind
    for kind in (SCENE, PERSON, PLACE, FACTION, CLUE, HANDOUT, CONCLUSION, TABLE, NOTE, DIARY)
}
