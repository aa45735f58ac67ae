"""Splitting a page into the words that are indexed, and querying that index."""

import re
from collections import defaultdict
from collections.abc import Iterable

from django.db import connection
from django.db.models import QuerySet

from campaigns.notebook.kinds import PersonDetails, SceneDetails
from campaigns.notebook.models import Comment, Page, Word
from campaigns.text.search_text import folded
from campaigns.text.wiki_links import without_links
from rules.audience import Actor

KEY_BYTES = 48
MOST_PREFIXES = 8
DELETED_AT_ONCE = 500

NAMES = (Word.Scope.TITLE, Word.Scope.OTHER_NAMES)

# Where a script has no spaces, each ideograph counts as a word, and so does each pair of letters.
_IDEOGRAPHS = "\u3400-\u9fff\U00020000-\U0003ffff"
_UNSPACED = "\u0e00-\u109f\u1780-\u17ff\u3040-\u30ff"  # Thai to Burmese, Khmer, kana
_SEMITIC = "\u05d0-\u05ea\u0620-\u0669\u066e-\u06d3"  # an English name may be joined to these
_WORD = re.compile(rf"[^\W_{_IDEOGRAPHS}{_UNSPACED}{_SEMITIC}]+|[{_SEMITIC}]+|[{_IDEOGRAPHS}]")
_PAIR = re.compile(f"(?=([{_UNSPACED}]{{1,2}}))")
# Arabic and Hebrew join "the", "and" and some prepositions to the front of a word.
_PARTICLE = re.compile(
    "^(?:[\u0648\u0641]?[\u0628\u0643]?\u0627\u0644|\u0644\u0644"
    "|[\u0648\u0628\u0644\u05d1\u05d4\u05d5\u05dc])(?=..)"
)

_ADDRESS = re.compile(r"\[([^\[\]\n]*)\]\([^()\n]*\)")
_LAYOUT = re.compile(r"<br ?/?>|\[![\w-]+\]|\[[ xX]\]|:?-{3,}:?|\|")
_EMPHASIS = re.compile(r"\\([!-/:-@\[-`{-~])|\*\*+|~~|`|(?<!\w)[*_]+|[*_](?!\w)")


def plain_text(markdown: str) -> str:
    """Return roughly the words that a reader sees. It is far quicker than parsing the text."""
    text = _LAYOUT.sub(" ", _ADDRESS.sub(r"\1", without_links(markdown)))
    return _EMPHASIS.sub(r"\1", text)


def texts_of(page: Page, comments: Iterable[Comment]) -> dict[int, list[str]]:
    """Return all that a page says as plain text, by scope."""
    texts: defaultdict[int, list[str]] = defaultdict(list)
    texts[Word.Scope.TITLE] = [page.title]
    texts[Word.Scope.READERS] = [plain_text(page.text), plain_text(page.learned)]
    texts[Word.Scope.OTHER_NAMES] = page.other_names.splitlines()
    texts[Word.Scope.GM] = [plain_text(page.secret), page.group]
    match page.details:
        case SceneDetails(traits=traits):
            texts[Word.Scope.GM] += traits
        case PersonDetails(fields=fields):
            typed = (each for each in fields.values() if each != "on" and not each.isdigit())
            texts[Word.Scope.GM] += typed
    for comment in comments:
        scope = -comment.seat_id if comment.private else Word.Scope.READERS
        texts[scope].append(plain_text(comment.text))
    return texts


def scopes_for(viewer: Actor) -> list[int]:
    """Return the scopes that a viewer may read, of a page that the viewer may read."""
    scopes = Word.Scope.values if viewer.gm else [Word.Scope.TITLE, Word.Scope.READERS]
    return [*scopes, -viewer.seat]


def _split(text: str) -> set[str]:
    plain = folded(text)
    return {*_WORD.findall(plain), *(() if plain.isascii() else _PAIR.findall(plain))}


def _key(word: str) -> bytes:
    return word.encode(errors="ignore")[:KEY_BYTES]


def whole_name(name: str) -> bytes:
    """Return the key under which a name is indexed whole. Its space sets it apart from words."""
    return _key(f" {folded(name)}")


def prefixes_in(typed: str) -> list[bytes]:
    """Return the keys of the longest few words of a query."""
    return sorted(map(_key, _split(typed)), key=lambda key: (-len(key), key))[:MOST_PREFIXES]


def starting_with(campaign_id: int, scopes: Iterable[int], prefix: bytes) -> QuerySet[Word]:
    after = prefix + b"\xff"  # no byte of UTF-8 is so high
    return Word.objects.filter(
        campaign=campaign_id, scope__in=scopes, key__gte=prefix, key__lt=after
    )


def index_words(page: Page) -> None:
    """Bring a page's rows of the index up to date, writing only those that differ."""
    wanted: set[tuple[int, bytes]] = set()
    for scope, texts in texts_of(page, page.comments.all()).items():
        found = _split(" ".join(texts))
        found |= {_PARTICLE.sub("", word) for word in found if not word.isascii()}
        keys = [*map(_key, found), *(map(whole_name, texts) if scope in NAMES else ())]
        wanted.update((int(scope), key) for key in keys)
    rows = page.words.values_list("pk", "scope", "key")
    known = {(scope, bytes(key)): pk for pk, scope, key in rows}
    gone = [known[each] for each in known.keys() - wanted]
    for at in range(0, len(gone), DELETED_AT_ONCE):
        Word.objects.filter(pk__in=gone[at : at + DELETED_AT_ONCE]).delete()
    if new := sorted(wanted - known.keys()):
        with connection.cursor() as cursor:  # `bulk_create` would hold the lock much longer
            cursor.executemany(
                'INSERT INTO campaigns_word (campaign_id, page_id, "scope", "key") '
                "VALUES (%s, %s, %s, %s)",
                [(page.campaign_id, page.pk, *each) for each in new],
            )
