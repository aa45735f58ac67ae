"""Rendering a screen's regions and log entries, through the fragment cache."""

from collections.abc import Callable, Iterable
from functools import partial

from django import template

from rules.audience import Actor
from table.render import cache
from table.render.cache import Fragment
from table.render.regions import campaign, dashboard, notebook, shared_screen, sheet, stage
from table.render.regions.region import Context, Region, Target
from table.render.screens import LivePage, Screen
from table.render.sources import Sources, TableInput

_DECLARED = [
    region
    for module in (campaign, dashboard, notebook, shared_screen, sheet, stage)
    for region in module.REGIONS
]
REGIONS = [region for region in _DECLARED if not region.drawer]
REGIONS_OF = {page: [region for region in REGIONS if page in region.pages] for page in LivePage}
DRAWERS = {region.name: region for region in _DECLARED if region.drawer}


def base_context(campaign_id: int, viewer: Actor) -> Context:
    """Return what every template of a campaign is given."""
    # `as_seat` ends a link, for a browser that holds several seats at this table.
    as_seat = f"?seat={viewer.seat}" if viewer.seat and not viewer.gm else ""
    return {"campaign_id": campaign_id, "seat_id": viewer.seat, "gm": viewer.gm, "as_seat": as_seat}


def render_template(name: str, context: Context) -> str:
    """Render without localising numbers, which is slow to look up for each one."""
    engine = template.Engine.get_default()
    return engine.get_template(name).render(template.Context(context, use_l10n=False))


def lists_of(screen: Screen, regions: Iterable[Fragment]) -> dict[str, list[str]]:
    """Return the ids of the items in each of a screen's lists, by the list's own id."""
    lists: dict[str, list[str]] = {r.items.into: [] for r in REGIONS_OF[screen.page] if r.items}
    for fragment in regions:
        if fragment.into:
            lists[fragment.into].append(fragment.id)
    return lists


class Renderer:
    """Renders from one reading of a campaign, once for all the viewers who share a fragment."""

    def __init__(self, sources: Sources) -> None:
        self.sources = sources
        self._rendered: dict[tuple[Region, Actor, object], list[Fragment]] = {}

    def regions(self, screen: Screen) -> list[Fragment]:
        """Return every region of a screen, and every item of its lists."""
        found: list[Fragment] = []
        for region in REGIONS_OF[screen.page]:
            viewer = region.shared.viewer(screen.viewer)
            key = (region, viewer, region.subject(screen))
            if key not in self._rendered:
                subjects = region.items.subjects(self.sources) if region.items else [key[2]]
                self._rendered[key] = [self.region(region, Target(viewer, s)) for s in subjects]
            found += self._rendered[key]
        return found

    def region(self, region: Region, target: Target) -> Fragment:
        return self.fragment(
            cache.regions,
            region.template,
            target,
            {name: read(self.sources, target) for name, read in region.inputs.items()},
            region.context,
            f"{region.name}-{target.subject}" if region.items else region.name,
            region.items.into if region.items else "",
        )

    def fragment(
        self,
        kept: cache.DigestCache,
        template_name: str,
        target: Target,
        inputs: Context,
        context: Callable[..., Context] | None,
        element_id: str = "",
        into: str = "",
    ) -> Fragment:
        """Return a template's fragment, which is rendered now only if its inputs have changed."""
        campaign_id = self.sources.campaign.pk
        render = partial(_render, template_name, campaign_id, target.viewer, inputs, context)
        key = (campaign_id, template_name, *target)
        return Fragment(element_id, into, kept.digest(key, (*inputs.values(),), render), render)


def _render(
    template_name: str,
    campaign_id: int,
    viewer: Actor,
    inputs: Context,
    context: Callable[..., Context] | None,
) -> str:
    given = {k: v.build() if isinstance(v, TableInput) else v for k, v in inputs.items()}
    if context:
        given = {"table": given.get("table"), **context(**given)}
    return render_template(template_name, base_context(campaign_id, viewer) | given)
