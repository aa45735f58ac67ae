"""Exporting a seat's private pages, comments and practice rolls, which archives omit."""

from collections.abc import Iterator
from datetime import tzinfo

from campaigns.models import Seat
from campaigns.notebook.kinds import DiaryDetails
from campaigns.notebook.models import Comment
from campaigns.text.markdown import escaped
from rolls.history import RollDetail, RollHistory
from rules.audience import Circle
from rules.command import faces_shown


def as_markdown(seat: Seat, zone: tzinfo) -> Iterator[str]:
    """Yield the seat's private notes, and then its practice rolls a batch at a time."""
    campaign = seat.campaign
    yield f"# {campaign.name}: {seat.name}'s private writing\n\n## Private notes\n"
    notes = _private_notes(seat)
    yield next(notes, "\nNone.\n")
    yield from notes
    practice = campaign.rolls.visible_to(seat.actor).filter(circle=Circle.NOBODY)
    for number, batch in enumerate(RollHistory(campaign, seat.actor).oldest_first(practice)):
        heading = "" if number else "\n## Practice rolls\n\n"
        yield heading + "".join(_list_item(each, zone) for each in batch)


def _private_notes(seat: Seat) -> Iterator[str]:
    """Yield the seat's private pages and comments. A page that it can't read goes unnamed."""
    readable = seat.campaign.pages.visible_to(seat.actor)
    own = seat.campaign.pages.filter(author=seat, private=True).order_by("pk")
    for pk in list(own.values_list("pk", flat=True)):
        for page in own.filter(pk=pk):
            details = page.details
            day = f" ({details.date})" if isinstance(details, DiaryDetails) and details.date else ""
            texts = filter(None, (page.text, page.secret if seat.gm else ""))
            yield "\n\n".join((f"\n### {escaped(page.title)}{day}", *texts)) + "\n"
    comments = Comment.objects.visible_to(seat.actor).filter(seat=seat, private=True)
    titles = dict(readable.filter(pk__in=comments.values("page")).values_list("pk", "title"))
    for pk, text in comments.order_by("pk").values_list("page", "text"):
        yield f"\n### On {escaped(titles.get(pk, 'a page that is gone'))}\n\n{text}\n"


def _list_item(practice: RollDetail, zone: tzinfo) -> str:
    roll, verdict = practice.roll, practice.roll.verdict
    parts = (
        f"{practice.at.astimezone(zone):%Y-%m-%d %H:%M %Z}",
        practice.who,
        roll.question,
        "; ".join(roll.particulars),
        roll.dice and f"dice: {faces_shown(roll.dice)}",
        verdict and verdict.outcome,
        practice.note,
    )
    return f"- {' · '.join(part for part in parts if part)}\n"
