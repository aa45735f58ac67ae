"""A template tag for blank lines on a printed sheet."""

from collections.abc import Sized

from django import template
from django.utils.safestring import SafeString, mark_safe

register = template.Library()


@register.simple_tag
def spare_lines(written: Sized | None, lines: int) -> SafeString:
    """Return empty items that pad a list to this many lines. A full list still gets one."""
    spare = max(1, lines - len(written or ()))
    return mark_safe('<li aria-hidden="true"></li>' * spare)
