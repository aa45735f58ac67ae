"""Rendering Markdown for one viewer, with the links and pictures that this viewer may have."""

from collections.abc import Collection, Mapping
from urllib.parse import urlencode

from django.urls import reverse
from django.utils.html import escape, format_html
from django.utils.safestring import SafeString

from campaigns.notebook import links
from campaigns.notebook.models import Page
from campaigns.text import markdown
from campaigns.text.wiki_links import Picture, Slot, WikiLink
from rules.audience import Actor


def render_field(page: Page, field: str, viewer: Actor) -> SafeString:
    """Return one of the texts of a page that the viewer may read. Only a GM gets `secret`."""
    gm_only = field == "secret"
    document = markdown.parse("" if gm_only and not viewer.gm else getattr(page, field))
    targets = links.targets(page, viewer, gm_only=gm_only) if document.links else {}
    attached = page.attachments.values_list("name", flat=True) if document.pictures else ()
    return document.html(_Slots(page.campaign_id, viewer, targets, set(attached)).fill)


def render_excerpt(page: Page, text: str, viewer: Actor) -> SafeString:
    """Return a part of the GM's text as a viewer would read it, once it was revealed."""
    targets = links.targets(page, viewer, gm_only=True)
    attached = set(page.attachments.values_list("name", flat=True))
    return markdown.parse(text).html(_Slots(page.campaign_id, viewer, targets, attached).fill)


def render_text(campaign_id: int, text: str, viewer: Actor) -> SafeString:
    """Return Markdown that is no page's own text, such as a comment or a recap."""
    targets = links.resolve_public(campaign_id, viewer, links.keys_in(text))
    return markdown.parse(text).html(_Slots(campaign_id, viewer, targets, ()).fill)


class _Slots:
    def __init__(
        self, campaign_id: int, viewer: Actor, targets: Mapping[str, int], pictures: Collection[str]
    ) -> None:
        self.campaign_id, self.viewer = campaign_id, viewer
        self.targets, self.pictures = targets, pictures

    def fill(self, slot: Slot) -> str:
        return self._link(slot) if isinstance(slot, WikiLink) else self._picture(slot)

    def _link(self, link: WikiLink) -> str:
        """To a player, a link to a hidden page is exactly like one to nothing: the typed words."""
        if page := self.targets.get(links.name_key(link.name)):
            url = reverse("page", args=[self.campaign_id, page])
            url += "" if self.viewer.gm else f"?seat={self.viewer.seat}"
            return format_html(
                '<a class="page-link" data-page="{}" href="{}">{}</a>', page, url, link.words
            )
        if self.viewer.gm and link.name:
            url = (
                f"{reverse('new-page', args=[self.campaign_id])}?{urlencode({'title': link.name})}"
            )
            return format_html(
                '<a class="missing-link" href="{}" title="Create this page">{}</a>', url, link.words
            )
        return escape(link.words)

    def _picture(self, picture: Picture) -> str:
        if picture.name not in self.pictures:
            return ""
        url = reverse("picture", args=[self.campaign_id, picture.name])
        width = format_html(' width="{}"', picture.width) if picture.width else ""
        return format_html('<img src="{}" alt="{}" loading="lazy"{}>', url, picture.alt, width)
