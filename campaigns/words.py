"""Text as a search compares it."""

import unicodedata


def folded(text: str) -> str:
    """Without case, accents, curly apostrophes or runs of spaces."""
    plain = unicodedata.normalize("NFKD", text.casefold()).replace("’", "'")
    return " ".join("".join(each for each in plain if not unicodedata.combining(each)).split())
