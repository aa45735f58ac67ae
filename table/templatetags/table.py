"""Tags with which templates offer moves and editable words."""

import json
from collections.abc import Iterable
from datetime import datetime
from fractions import Fraction
from functools import lru_cache
from html import escape
from urllib.parse import urlencode

from django import template
from django.template import Context, TemplateDoesNotExist
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString

from campaigns import markdown, papers
from rules.changes import plain, value_at
from rules.dice import FATE, Die, die_name, signed
from rules.moves import Move
from rules.parts import Part
from rules.places import Kind, Place
from rules.table import Table
from rules.turn import Line
from rules.waiting import Waiting
from rules.words import words_at

register = template.Library()
register.filter("signed", signed)
register.filter("die_name", die_name)
register.filter("markdown", markdown.rendered)


@lru_cache(maxsize=4096)
def _path(route: str, *arguments: object) -> str:
    return reverse(route, args=arguments)


@register.simple_tag(takes_context=True)
def path(context: Context, route: str, *arguments: object) -> str:
    """As `url`, for a route of this campaign, and quicker the second time."""
    return _path(route, context["campaign_id"], *arguments)


@register.simple_tag(takes_context=True)
def move(context: Context, key: str | Move, without: str = "", **arguments: object) -> SafeString:
    """Attributes that make a button or a form send a move: a ready one, or a key and arguments.

    `without` names an argument of a ready move that the form's own field supplies.
    """
    if isinstance(key, Move):
        key, arguments = key.key, plain(key) | {without: None}
    given = {name: value for name, value in arguments.items() if value not in ("", None)}
    return _posting(path(context, "move", key), given)


def _posting(url: str, values: dict[str, object]) -> SafeString:
    return SafeString(f'hx-post="{escape(url)}" hx-vals="{escape(json.dumps(values))}" data-action')


@register.simple_tag(takes_context=True)
def waiting_item(context: Context, item: Waiting) -> SafeString:
    """Offers pile up through a scene, and a roll adds one at most."""
    return _waiting_item(context["campaign_id"], item)


@lru_cache(maxsize=2048)
def _waiting_item(campaign_id: int, item: Waiting) -> SafeString:
    return render_to_string("table/waiting_item.html", {"campaign_id": campaign_id, "item": item})


@register.simple_tag(takes_context=True)
def words(context: Context, part: Place, *steps: str, label: str, hint: str = "") -> SafeString:
    """A field that saves itself. `label` is its accessible name, and `hint` its placeholder."""
    table: Table = context["table"]
    place = Place(part.kind, part.id, part.game, steps)
    lines = (words_at(table, place).extra or {})["words"] == "text"
    return _self_saving(str(place), value_at(table.part(place, Part), steps), lines, label, hint)


@register.simple_tag
def paper(*address: object, text: str, label: str, hint: str = "") -> SafeString:
    """As `words`, for text that is no part of the game."""
    place = papers.PREFIX + ".".join(map(str, address))
    return _self_saving(place, text, papers.shape_of(place).lines, label, hint)


def _self_saving(place: str, text: str, lines: bool, label: str, hint: str) -> SafeString:
    if lines:
        # The parser drops one line break after the tag, so the text's own first one survives.
        field = '<textarea rows="1" {attributes}>\n{text}</textarea>'
    else:
        field = '<input autocomplete="off" {attributes} value="{text}">'
    attributes = format_html(
        'id="field-{0}" data-place="{0}" aria-label="{1}" aria-describedby="note-{0}" '
        'placeholder="{2}"',
        place,
        label,
        hint,
    )
    return format_html(
        f'<span class="words">{field}'
        '<span class="words-note" id="note-{place}" role="status" hx-morph-skip></span></span>',
        attributes=attributes,
        text=text,
        place=place,
    )


@register.simple_tag(takes_context=True)
def action(context: Context, route: str, *arguments: object, **values: object) -> SafeString:
    """Attributes that make a button or a form post to one of the table's own routes."""
    return _posting(path(context, route, *arguments), values)


@register.simple_tag(takes_context=True)
def history_url(context: Context, **chosen: object) -> str:
    """The roll history with this filter, in the viewer's seat."""
    url = path(context, "history") + context["as_seat"]
    return f"{url}{'&' if context['as_seat'] else '?'}{urlencode(chosen)}"


@register.simple_tag(takes_context=True)
def sentence(context: Context, line: Line) -> str:
    if line.character is None:
        return line.text
    # An NPC whose reveal was undone is in old lines, but no longer on a player's table.
    who = context["table"].parts.get(Place(Kind.CHARACTER, line.character))
    return format_html("<b>{}</b> {}", who.name if who else "Somebody", line.text)


@register.filter
def percent(odds: Fraction) -> str:
    """Rounded, but never to a certainty that isn't one."""
    rounded = round(odds * 100)
    if rounded == 0 and odds > 0:
        return "<1%"
    if rounded == 100 and odds < 1:
        return ">99%"
    return f"{rounded}%"


@register.filter
def share_of(part: Fraction, whole: Fraction) -> int:
    return max(4, round(100 * part / whole)) if part else 0


@register.simple_tag
@lru_cache(maxsize=1024)
def die(die: Die, bare: bool = False, states: str = "kept,dropped") -> SafeString:
    """There are few different ones, and many on a page. A `bare` one is read out with no state."""
    return render_to_string("table/die.html", {"die": die, "bare": bare, "states": states})


@register.simple_tag
def dice(dice: Iterable[Die], bare: bool = False, states: str = "kept,dropped") -> SafeString:
    return SafeString("".join(die(each, bare, states) for each in dice))


@register.simple_tag
def clock(at: datetime) -> SafeString:
    """In UTC, until the page's script has put it into the reader's own time."""
    return SafeString(f'<time datetime="{at.isoformat()}">{at:%H:%M}</time>')


@register.filter
def outline(die: Die) -> int | str:
    """Which of the shapes in `faces.html` it is drawn on."""
    return die.sides if die.sides in (4, 8, 10, 12, 20, 100) else "other"


@register.filter
def face(die: Die) -> str:
    return {-1: "−", 0: "0", 1: "+"}[die.face] if die.sides == FATE else str(die.face)


@register.filter
def times(count: int) -> range:
    return range(count)


@register.simple_tag(takes_context=True)
def draw(context: Context, name: str, values: dict[str, object]) -> SafeString:
    """Include a template with a whole dictionary of values."""
    assert context.template
    with context.push(values):
        return context.template.engine.get_template(name).render(context)


@register.simple_tag(takes_context=True)
def piece(context: Context, folder: str, name: str) -> str:
    """Include a template of a game's that it is free to leave out."""
    assert context.template
    try:
        found = context.template.engine.get_template(folder + name)
    except TemplateDoesNotExist:
        return ""
    return found.render(context)
