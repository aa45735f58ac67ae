"""The former home of `folded`, which stays importable from here."""

from campaigns.text.search_text import folded

__all__ = ["folded"]
