"""Template tags for autosaving fields and Markdown."""

from django import template
from django.template import Context
from django.utils.html import format_html
from django.utils.safestring import SafeString

from campaigns.notebook import editing
from campaigns.services import autosave
from campaigns.text import markdown
from rules.changes import value_at
from rules.parts import Part
from rules.places import Place
from rules.table import Table
from rules.words import words_at

register = template.Library()
register.filter("markdown", markdown.rendered)


@register.simple_tag(takes_context=True)
def words(context: Context, part: Place, *steps: str, label: str, hint: str = "") -> SafeString:
    """Render an autosaving field. `label` is its accessible name, `hint` its placeholder."""
    table: Table = context["table"]
    place = Place(part.kind, part.id, part.game, steps)
    lines = (words_at(table, place).extra or {})["words"] == "text"
    return _autosave_field(str(place), value_at(table.part(place, Part), steps), lines, label, hint)


@register.simple_tag
def paper(*address: object, text: str, label: str, hint: str = "") -> SafeString:
    """Render an autosaving field like `words`, for text outside the game state."""
    place = autosave.PREFIX + ".".join(map(str, address))
    return _autosave_field(place, text, autosave.shape_of(place).lines, label, hint)


@register.simple_tag
def page_field(page_id: int, field: str, *, text: str, label: str, hint: str = "") -> SafeString:
    """Return a self-saving field for a text of a notebook page."""
    place, marks = f"{editing.PREFIX}{page_id}.{field}", editing.SHAPES[field].markdown
    return _autosave_field(place, text, True, label, hint, marks=marks)


def _autosave_field(
    place: str, text: str, lines: bool, label: str, hint: str, *, marks: bool = False
) -> SafeString:
    if lines:
        # The parser drops one line break after the tag, so the text's own first one survives.
        field = '<textarea rows="1" {attributes}>\n{text}</textarea>'
    else:
        field = '<input autocomplete="off" {attributes} value="{text}">'
    attributes = format_html(
        'id="field-{0}" data-place="{0}" aria-label="{1}" aria-describedby="note-{0}" '
        'placeholder="{2}"{3}',
        place,
        label,
        hint,
        " data-markdown" if marks else "",
    )
    return format_html(
        f'<span class="words">{field}'
        '<span class="words-note" id="note-{place}" role="status" hx-morph-skip></span>'
        "<span hx-morph-skip></span></span>",  # for the button that discards a refused change
        attributes=attributes,
        text=text,
        place=place,
    )
