"""How many characters a campaign may have, and how much may be written on them.

Every move reads all of them. A campaign that is past a limit still opens, but can't grow.
"""

from django.db.models import Sum, TextField
from django.db.models.functions import Cast, Length

from campaigns.models import Campaign
from rules.refusal import Reason, Refusal

MOST_CHARACTERS = 100  # of players, with the retired and the ready-made
MOST_NPCS_EVER = 2_000  # with those that have left the story, whom the log still names
MOST_STORED = 4_000_000  # characters of text and of JSON

_STORED = ("description", "notes", "extras", "saved", "sheets")


def demand_room(campaign: Campaign, *, characters: int = 0, npcs: int = 0, text: int = 0) -> None:
    """Refuse to add so many players' characters, NPCs or characters of text."""
    rows = campaign.characters
    if characters and rows.filter(npc=False).count() + characters > MOST_CHARACTERS:
        raise Refusal(
            Reason.LIMIT,
            f"A campaign holds {MOST_CHARACTERS} characters, with the retired and the ready-made. "
            "The GM can hand you one of them, or start a new campaign.",
        )
    if npcs and rows.filter(npc=True).count() + npcs > MOST_NPCS_EVER:
        raise Refusal(
            Reason.LIMIT,
            f"A campaign holds {MOST_NPCS_EVER:,} NPCs, with those that have left the story. "
            "Export the characters to a new campaign.",
        )
    if text > 0:
        lengths = rows.aggregate(
            **{f"all_{name}": Sum(Length(Cast(name, TextField())), default=0) for name in _STORED}
        )
        if sum(lengths.values()) + text > MOST_STORED:
            raise Refusal(
                Reason.LIMIT,
                f"The sheets of one campaign hold about {MOST_STORED // 1_000_000} MB of writing "
                "in all. Shorten some descriptions or notes first.",
            )
