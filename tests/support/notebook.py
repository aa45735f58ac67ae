"""Making and reading notebook pages in tests."""

from campaigns.notebook import pages, sharing
from campaigns.notebook.kinds import KINDS
from campaigns.notebook.models import Page


def page(person, title, kind="note", *, shown=False, **columns):
    """Create a page. `shown` is True for everybody, or the people who may read it."""
    made = pages.create(person.seat, KINDS[kind], title, **columns)
    if shown and made.private:
        sharing.share(person.seat, made.pk, shared=True)
    elif shown:
        seats = None if shown is True else [each.seat.pk for each in shown]
        sharing.show(person.seat, made.pk, seats)
    return fresh(made)


def fresh(page):
    return Page.objects.get(pk=page.pk)


def titled(person, title):
    return Page.objects.get(campaign=person.campaign, title=title)


def titles_for(person):
    """Return the titles of the pages that somebody may read."""
    return {each.title for each in person.campaign.pages.visible_to(person.seat.actor)}


def write(person, page, field, text):
    """Save a field as the editor does, and return the response."""
    base = getattr(fresh(page), field, "")
    return person.reword(f"page.{page.pk}.{field}", text, base)
