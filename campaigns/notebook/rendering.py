"""Rendering Markdown for one viewer, with the links, pictures and dice that this viewer may use."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass

from django.urls import reverse
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from campaigns.notebook import kinds
from campaigns.notebook.index import links
from campaigns.notebook.models import Page
from campaigns.text import markdown
from campaigns.text.markdown_html import Control
from campaigns.text.random_tables import RandomTable
from campaigns.text.wiki_links import Dice, Picture, Slot, WikiLink
from rules.audience import Actor, Visibility


def render_field(page: Page, field: str, viewer: Actor) -> SafeString:
    """Return one of the texts of a page that the viewer may read. Only a GM gets `secret`."""
    document = document_of(page, field, viewer)
    targets = links.targets(page, viewer, gm_only=field == "secret") if document.links else {}
    attached = page.attachments.values_list("name", flat=True) if document.pictures else ()
    return _Slots(page.campaign_id, viewer, targets, set(attached), page, field).render(document)


def render_excerpt(page: Page, text: str, viewer: Actor) -> SafeString:
    """Return a part of the GM's text as a viewer would read it, once it was revealed."""
    targets = links.targets(page, viewer, gm_only=True)
    attached = set(page.attachments.values_list("name", flat=True))
    return _Slots(page.campaign_id, viewer, targets, attached).render(markdown.parse(text))


def render_text(campaign_id: int, text: str, viewer: Actor) -> SafeString:
    """Return Markdown that is no page's own text, such as a comment or a recap."""
    targets = links.resolve_public(campaign_id, viewer, links.keys_in(text))
    return _Slots(campaign_id, viewer, targets).render(markdown.parse(text))


def document_of(page: Page, field: str, viewer: Actor) -> markdown.Document:
    """Return a text of a readable page, parsed. To a player, the GM's text is empty."""
    return markdown.parse("" if field == "secret" and not viewer.gm else getattr(page, field))


def can_be_rolled(table: RandomTable, page: Page) -> bool:
    return not table.is_list or page.kind == kinds.TABLE.key


@dataclass(frozen=True)
class _Slots:
    campaign_id: int
    viewer: Actor
    targets: Mapping[str, int]
    pictures: Collection[str] = ()
    page: Page | None = None
    field: str = ""

    def render(self, document: markdown.Document) -> SafeString:
        return document.html(self._fill, self._control)

    def _fill(self, slot: Slot) -> str:
        if not isinstance(slot, WikiLink):
            return self._picture(slot)
        own = self.page.pk if self.page and slot.heading else None
        target = self.targets.get(links.name_key(slot.name)) if slot.name else own
        return links.link_html(self.campaign_id, slot, target, self.viewer)

    def _picture(self, picture: Picture) -> str:
        if picture.name not in self.pictures:
            return ""
        url = reverse("picture", args=[self.campaign_id, picture.name])
        width = format_html(' width="{}"', picture.width) if picture.width else ""
        return format_html('<img src="{}" alt="{}" loading="lazy"{}>', url, picture.alt, width)

    def _control(self, control: Control) -> str:
        return self._dice(control) if isinstance(control, Dice) else self._table(control)

    def _dice(self, dice: Dice) -> str:
        return format_html(
            '<button type="button" class="text-dice" data-action data-notation="{0}" '
            'data-visibility="{1}" aria-label="Roll {0}" dir="ltr">{0}</button>',
            dice.notation,
            Visibility.GM if self.viewer.gm else Visibility.EVERYONE,
        )

    def _table(self, table: RandomTable) -> str:
        """Return the bar above a random table, in which its result appears."""
        if not (self.page and can_be_rolled(table, self.page)):
            return ""
        return format_html(
            '<div class="random-table"><button type="button" class="button" data-action '
            'data-roll-table="{}">Roll {}</button><div class="rolled" role="status"></div>{}</div>',
            reverse(
                "roll-table", args=[self.campaign_id, self.page.pk, self.field, table.checksum]
            ),
            table.die,
            format_html_join("", '<p class="table-warning">{}</p>', zip(table.warnings)),
        )
