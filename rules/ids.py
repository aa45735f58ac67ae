"""Types that mark a field as holding a character's or a seat's id.

Ids differ between servers, so `rules.ties` finds these fields to renumber them for an archive.
"""

from typing import Annotated

from msgspec import Meta

CharacterId = Annotated[int, Meta(extra={"names": "character"})]
PageId = Annotated[int, Meta(extra={"names": "page"})]
SeatId = Annotated[int, Meta(extra={"names": "seat"})]
# An item's id that is a character's id as a string. One that is not a number is not renumbered.
CharacterKey = Annotated[str, Meta(extra={"names": "character"})]
