"""Normalising text for search."""

import unicodedata

# Characters that Unicode normalisation does not decompose.
_PLAINER = {"’": "'", "ø": "o", "ł": "l", "đ": "d", "æ": "ae", "œ": "oe", "\N{ARABIC TATWEEL}": ""}
# Normalising sorts each run of accents in quadratic time, and holds the GIL meanwhile.
_NORMALISED_AT_ONCE = 200


def folded(text: str) -> str:
    """Return text in lower case, without accents, invisible marks, curly quotes or extra spaces."""
    if text.isascii():
        return " ".join(text.lower().split())
    pieces = (
        text[at : at + _NORMALISED_AT_ONCE] for at in range(0, len(text), _NORMALISED_AT_ONCE)
    )
    plain = "".join(unicodedata.normalize("NFKD", piece.casefold()) for piece in pieces)
    for each in set(plain):
        if each in _PLAINER or unicodedata.combining(each) or unicodedata.category(each) == "Cf":
            plain = plain.replace(each, _PLAINER.get(each, ""))
    return " ".join(plain.split())
