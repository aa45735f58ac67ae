"""Every page, in both themes and on a small phone: WCAG 2.2 AA as far as a machine can tell."""

import re
from collections.abc import Iterator

import httpx
import pytest
from django.template.loader import render_to_string
from django.urls import URLResolver, get_resolver
from playwright.sync_api import expect

from rules.registry import GAMES
from tests.support.browser.audit import SMALL_PHONE, Audit, open_drawers
from tests.support.browser.screens import (
    LAPTOP,
    amending,
    button,
    campaign_menu,
    card,
    create_account,
    details,
    editing,
    entries,
    expand,
    field,
    find,
    go,
    go_to,
    live,
    more,
    preview_ending,
    roll_button,
    shared_screen,
    show_tab,
    spotlight,
    within,
)

# By route, the address within a campaign.
DESK = {
    "home": "home/",
    "sheet-fields": "fields/",
    "notebook": "notebook/",
    "notebook-section": "notebook/all/scene/",
    "notebook-bin": "notebook/bin/",
    "import-notebook": "notebook/import/",
    "new-page": "notebook/new/",
    "session": "sessions/1/",
    "safety": "safety/",
    "seating": "seats/",
    "search": "search/?q=the",
    "history": "rolls/",
    "statistics": "rolls/statistics/",
    "fairness": "rolls/fairness/",
    "transcripts": "rolls/transcripts/",
    "transcript": "rolls/transcripts/1/",
    "import-character": "characters/import/",
    "own-seat": "seat/",
    "forget-seat": "seat/forget/",
    "print-party": "print/party/",
    "print-ready-made": "print/ready-made/",
}
ACCOUNTS = {"front", "first-account", "host", "gm-invitation", "reset-password", "import-campaign"}
ACCOUNTS |= {"sign-in", "sign-up"}
ARRIVAL = {"new-campaign", "join", "keep-seat", "campaign-settings", "finish-character"}
ARRIVAL |= {"rules", "print-blank", "print-character"}
PLAY = {"table", "sheet", "new-character"}
SEATS = {"take-seat", "seat-claim"}  # audited in test_seats.py
NOTEBOOK = {"page", "edit-page", "page-versions", "show-page", "reveal-page"}  # test_notebook.py
NOTEBOOK |= {"preview-import"}  # test_notebook_import.py
NOTEBOOK |= {"copy-pages"}  # test_adventures.py
DISCORD = {"discord"}  # test_discord.py
RETURNING = {"since"}  # audited in test_between_sessions.py
OWN_GAME = {"edit-game"}  # audited in test_custom_game.py
PAGES = {*DESK, *DISCORD, *NOTEBOOK, *RETURNING, "roll", *ACCOUNTS, *ARRIVAL, *PLAY, *SEATS}
PAGES |= OWN_GAME

FILES = {"export-campaign", "export-character", "rolls-csv", "rolls-json", "picture"}
FILES |= {"private-writing", "export-notebook", "rolls-semicolon-csv", "transcript-md"}
FILES |= {"download-adventure", "adventure-cover", "next-session-ics", "download-game"}
FRAGMENTS = {"log", "stream", "counter-history", "scene-ending", "adventure-ending"}
FRAGMENTS |= {"drawer", "entry-menu", "spotlight", "find", "page-drawer", "complete-link"}
FRAGMENTS |= {"import-progress", "transfer-progress", "next-scene", "npc-offers", "page-stage"}
REDIRECTS = {"library", "prep"}
NOT_PAGES = {*FILES, *FRAGMENTS, *REDIRECTS, "health"}


@pytest.fixture
def audit() -> Iterator[Audit]:
    audit = Audit()
    yield audit
    assert not audit.faults, "\n".join(audit.faults)


def routes(resolver: URLResolver, prefix: str = "/") -> Iterator[tuple[str | None, str]]:
    for each in resolver.url_patterns:
        if isinstance(each, URLResolver):
            yield from routes(each, f"{prefix}{each.pattern}")
        else:
            yield each.name, re.sub("<[^>]+>", "1", f"{prefix}{each.pattern}")


def test_every_route_that_answers_a_get_is_audited_here_or_is_known_to_be_no_page(shared):
    with httpx.Client(base_url=shared.url, trust_env=False) as client:
        found = routes(get_resolver())
        answering = {name for name, path in found if client.get(path).status_code != 405}
    assert answering == PAGES | NOT_PAGES


def test_accounts_and_errors(demo, visit, audit):
    host = visit(demo.links("Create the first account")[0], SMALL_PHONE)
    button(host, "Create account").click()
    audit(host, "with errors")
    create_account(host)
    host.goto(f"{demo.url}/campaigns/import/")
    audit(host)
    host.goto(f"{demo.url}/host/")
    links = []
    for name in ("Invite a GM", "Link to reset the password"):
        button(host, name).click()
        links.append(field(host, "One-time link").input_value())
    audit(host)

    stranger = visit("about:blank", SMALL_PHONE)
    links += [f"{demo.url}/{path}" for path in ("", "sign-in/", "sign-up/", "nowhere")]
    audit.tour(stranger, links)
    assert audit.routes >= ACCOUNTS

    # These need a fault to appear, and are all one heading and a few sentences.
    for template in ("400.html", "403.html", "500.html", "address.html"):
        html = render_to_string(template, {"public_url": demo.url, "fault": "host"})
        stranger.route("**/broken", lambda route, _, html=html: route.fulfill(body=html), times=1)
        stranger.goto(f"{demo.url}/broken")
        audit(stranger, template)


def test_arriving_at_a_table_of_all_the_games(shared, visit, audit):
    gm = create_account(visit(shared.links("Create the first account")[0], LAPTOP))
    audit(open_drawers(gm))
    gm.locator("[name=name]").fill("The Salt Chapel")
    button(gm, "Create campaign").click()

    player = visit(field(gm, "Invitation link").input_value(), SMALL_PHONE)
    audit(player)
    player.get_by_label("Your name").fill("Ana")
    button(player, "Join the table").click()
    player.get_by_label("Character name").fill("Mara Voss")
    player.get_by_label("High concept").fill("burnt-out riot cop")
    audit(live(player), "lobby")
    button(player, "Create character").click()
    live(player)

    for game in go(gm, "settings/").locator("[name=game]").all():
        game.check()
    audit(open_drawers(gm))
    button(gm, "Save settings").click()
    player.get_by_role("link", name="Finish Mara Voss").click()
    button(player, "Roll one for me").click()
    expect(player.get_by_label("Terror")).not_to_have_value("")
    audit(open_drawers(player))
    button(player, "Finish character").click()
    expect(card(show_tab(live(gm), "Party"), "Mara Voss")).to_contain_text("Karma")
    editing(gm, "Mara Voss")
    with audit.together():
        audit(live(player), "four games")
        audit(gm, "four games")

    paper = player.get_by_role("link", name="Print", exact=True).evaluate("link => link.href")
    others = [within(player, address) for address in ("rules/", "print/blank/", "account/")]
    audit.tour(player, [paper, *others])
    assert audit.routes >= ARRIVAL


def test_the_pages_away_from_the_table(shared, visit, audit):
    gm = visit(shared.links("GM")[0], LAPTOP)
    roll = more(entries(gm).first).get_by_role("link").evaluate("link => link.href")
    audit.tour(gm, [roll, *(within(gm, address) for address in DESK.values())])
    assert audit.routes == {*DESK, "roll"}

    field(go(gm, "seats/"), "Name of the new seat").fill("The wall")
    button(gm, "Add seat").click()
    watcher = live(visit(gm.locator("#fresh-link input").input_value(), SMALL_PHONE))
    button(gm, "Pause").click()
    expect(watcher.get_by_text("Paused.")).to_be_visible()
    audit(watcher, "watching a paused game", wide=True)
    button(gm, "Resume").click()
    expect(watcher.get_by_text("Paused.")).to_be_hidden()


def test_the_audit_finds_what_is_wrong_in_either_theme_or_for_a_thumb(visit):
    page, audit = visit("about:blank"), Audit()
    page.set_content(
        "<style>@media (prefers-color-scheme: dark) { p { color: #ddd } }</style>"
        "<p>Too pale in the dark</p><button></button><pre>" + "wide " * 40
    )
    audit(page)
    for fault in ("light: button-name", "dark: color-contrast", "px: <button", "sideways"):
        assert any(fault in each for each in audit.faults), fault


@pytest.mark.parametrize("game", GAMES)
def test_a_game_in_play(shared, visit, audit, game):
    number = list(GAMES).index(game)
    gm = live(visit(shared.links("GM")[number], LAPTOP))
    player = live(visit(shared.links("Player")[3 * number], SMALL_PHONE))
    shared.will_roll(4)  # a failed test of Nerve could put the character out of play
    with player.expect_response("**/moves/**"):
        roll_button(player).click()
    expect(player.locator("#latest .outcome").last).to_be_visible()
    lobby = gm.context.new_page()
    lobby.goto(within(gm, "characters/new/"))
    with audit.together():
        audit(open_drawers(player), "with an open roll", wide=True)
        audit(lobby)
    lobby.close()

    button(gm, "Ask everybody").click()
    gm.locator("#ask .primary").click()
    expect(player.get_by_text("The GM asks for")).to_be_visible()
    if button(gm, "Start combat").count():
        button(gm, "Start combat").click()
        expect(player.get_by_role("region", name="Combat")).to_be_visible()
    expand(player.locator("#edit"))
    editing(gm, gm.locator("#party h3").first.inner_text())
    amending(entries(gm).filter(has=gm.locator(".thrown")).first)
    preview_ending(gm, "scene")
    with audit.together():
        audit(open_drawers(gm), "with its drawers open", wide=True)
        audit(player, "in Edit, with a request, in combat")
    assert audit.routes == PLAY


@pytest.mark.parametrize("game", ["lucky6", "horror"])
def test_the_rows_of_npcs_and_clocks_opened(shared, visit, audit, game):
    gm = live(visit(shared.links("GM")[list(GAMES).index(game)], LAPTOP))
    field(gm, "New NPC").fill("stowaway x2")
    button(gm, "Add NPC").click()
    button(card(gm, "Stowaway"), "Reveal").click()
    expand(button(card(gm, "Stowaway"), "Harm"))
    button(gm, "Add a clock").click()
    field(gm, "New clock").fill("The tide")
    button(gm, "Add clock").click()
    expand(gm.get_by_role("button", name="The tide"))
    audit(gm, "harming copies", wide=True)
    button(details(gm, "Stowaway"), "Edit").first.click()
    audit(gm, "editing copies", wide=True)


def test_the_menus_and_what_the_box_finds(shared, visit, audit):
    gm = live(visit(shared.links("GM")[0], LAPTOP))
    campaign_menu(gm)
    audit(gm, "with the Campaign menu", wide=True, over=".places")
    expect(find(gm, "s").get_by_role("button", name="Roll on Sounds aboard")).to_be_visible()
    audit(gm, "with results", wide=True, over="#find")

    player = live(visit(shared.links("Player")[0], SMALL_PHONE))
    expect(find(player, "notice").get_by_role("link", name="by the stairs")).to_be_visible()
    audit(player, "with results in the More tab", over=".places")
    campaign_menu(go_to(player, "Home"))
    audit(player, "with the Campaign menu", over="#campaign-menu")
    expect(button(find(player), "Party notes")).to_be_visible()
    audit(player, "with the newest pages", over="#find")


def test_the_spotlight_and_the_shared_screen(demo, visit, audit):
    gm = live(visit(demo.links("GM")[0], LAPTOP))
    player, screen = live(visit(demo.links("Player")[0], SMALL_PHONE)), shared_screen(gm)
    # Left idle, its controls fade out, and axe would measure their contrast halfway.
    screen.evaluate("void setInterval(() => document.dispatchEvent(new Event('pointermove')), 100)")
    expect(screen.locator(".bar")).to_have_css("opacity", "1")
    roll_button(player).click()
    expect(screen.locator("#big-rolls .outcome")).to_be_visible()
    audit(screen, "with a large roll", wide=True)

    button(gm, "Show A ticket stub").click()
    button(gm, "Show everybody").click()
    for page in (player, screen):
        expect(spotlight(page)).to_contain_text("One foot passenger")
    with audit.together():
        audit(player, "in the spotlight", over="#spotlight")
        audit(screen, "in the spotlight", wide=True, over="#spotlight")
        audit(gm, "with a spotlight on", wide=True)
