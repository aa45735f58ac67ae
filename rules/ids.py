"""The types of a field that names a character or a seat.

Those have other numbers on another server. An archive finds them by these types, in `rules.ties`.
"""

from typing import Annotated

from msgspec import Meta

CharacterId = Annotated[int, Meta(extra={"names": "character"})]
SeatId = Annotated[int, Meta(extra={"names": "seat"})]
# An item's id that is a character's, written out. Any that is no number is left as it is.
CharacterKey = Annotated[str, Meta(extra={"names": "character"})]
