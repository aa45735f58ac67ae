"""Code that released migrations run, frozen so that their effect never changes."""

import unicodedata

# Those that Unicode doesn't take apart.
_PLAINER = str.maketrans({"’": "'", "ø": "o", "ł": "l", "đ": "d", "æ": "ae", "œ": "oe"})


def folded(text: str) -> str:
    """Without case, accents, curly apostrophes or runs of spaces."""
    plain = unicodedata.normalize("NFKD", text.casefold()).translate(_PLAINER)
    return " ".join("".join(each for each in plain if not unicodedata.combining(each)).split())
