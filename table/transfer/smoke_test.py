"""Rendering what has just been imported, to refuse a file that would break the pages."""

from campaigns.models import Campaign
from rules.audience import ANY_PLAYER, Actor
from rules.story import EndAdventure, EndScene, preview
from rules.table import Table
from table.play.store import load_table
from table.render import log
from table.render.entries import render_entries
from table.render.renderer import Renderer
from table.render.screens import LivePage, Screen
from table.render.sources import Sources
from table.transfer.validation import catch_rule_errors, within


def run_smoke_test(
    campaign: Campaign, characters: list[int] | None = None, table: Table | None = None
) -> None:
    """Render the dashboard, and the sheets of these characters or of all, as a GM sees them."""
    gm = Actor(campaign.seats.filter(gm=True).values_list("pk", flat=True)[0], gm=True)
    with catch_rule_errors():
        renderer = Renderer(Sources(campaign, table=table or load_table(campaign)))
    table = renderer.sources.table
    for who in (*table.characters, *table.ready_made):
        if characters is None or who.id in characters:
            with within(f"the sheet of {who.name}"), catch_rule_errors():
                renderer.regions(Screen(gm, LivePage.SHEET, who.id))
                for game, _ in table.sheets(who):
                    game.main_roll(character=who.id).forecast(table, who)
    with within("the table as it stands"), catch_rule_errors():
        for screen in (Screen(gm, LivePage.DASHBOARD), Screen(ANY_PLAYER, LivePage.LOBBY)):
            renderer.regions(screen)
        for ending in (EndScene, EndAdventure):
            preview(table, ending(scene=table.scene.id), gm)
    for entry in log.page_of(campaign, gm) if characters is None else ():
        with within(f"entry {entry.number}"), catch_rule_errors():
            render_entries(renderer, [entry], gm)
