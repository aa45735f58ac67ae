"""How much one campaign may hold. A campaign that is past a limit still opens, but can't grow."""

from django.db.models import Model, QuerySet, Sum, TextField
from django.db.models.functions import Cast, Length

from rules.refusal import Reason, Refusal

# A recap's parts are rendered all at once, so their total length is limited.
MOST_TEXT_IN_A_RECAP = 250_000


def demand_room(rows: QuerySet[Model], most: int, what: str) -> None:
    if rows.count() >= most:
        raise Refusal(Reason.LIMIT, f"A campaign holds {most:,} {what}. Delete some first.")


def demand_room_for_text(
    rows: QuerySet[Model], field: str, added: int, most: int, what: str
) -> None:
    """Refuse to add characters to a field whose length over all of these rows is limited."""
    length = Sum(Length(Cast(field, TextField())), default=0)
    if added > 0 and rows.aggregate(all=length)["all"] + added > most:
        raise Refusal(Reason.LIMIT, f"{what} can have {most:,} characters in all. Take some out.")
