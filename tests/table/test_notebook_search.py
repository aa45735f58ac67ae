"""Search and completion over the notebook, and the index behind them."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaigns.notebook import pages, revealing, sharing
from campaigns.notebook.index import indexing, links
from campaigns.notebook.index.search import PAGES_AT_ONCE
from campaigns.notebook.kinds import PersonDetails, SceneDetails
from campaigns.notebook.models import Page, Showing, Word
from campaigns.services import lifecycle
from tests.support.desk import hits
from tests.support.markup import read
from tests.support.notebook import page, write


def found(person, query):
    """Return the titles of the pages that a search lists."""
    anchors = (anchor for hit in hits(person, query) for anchor in hit.all("a"))
    return [anchor.text for anchor in anchors if "/notebook/" in anchor["href"]]


def completed(person, typed, kinds=()):
    return [each.title for each in links.complete(person.seat, typed, kinds)]


def add_in_bulk(cast, count, text="The ferry"):
    made = Page.objects.bulk_create(
        Page(campaign=cast.campaign, kind="note", title=f"Deck {n}", text=text)
        for n in range(count)
    )
    Showing.objects.bulk_create(Showing(page=each, after=0) for each in made)
    indexing.reindex_pending(cast.campaign.pages.all())


def test_each_part_of_a_page_is_found_by_exactly_those_who_may_read_it(cast):
    gm, pat, olu = cast.gm, cast.player, cast.other
    danny = page(gm, "Danny", "person", shown=True, text="apple", secret="birch\n\ncedar")
    revealing.reveal(gm.seat, danny.pk, "cedar")
    write(gm, danny, "other_names", "Elm")
    pages.set_details(gm.seat, danny.pk, PersonDetails(fields={"traits": "fir, tall"}))
    write(pat, danny, "party_comment", "gorse")
    write(pat, danny, "private_comment", "hazel")
    write(gm, danny, "private_comment", "ivy")
    dock = page(gm, "Dock", "scene", shown=[olu], text="juniper")
    pages.set_details(gm.seat, dock.pk, SceneDetails(traits=("kelp",)))
    page(pat, "Monday", "diary", text="larch")
    page(pat, "Tuesday", "diary", text="maple", shown=True)
    pages.put_in_bin(gm.seat, page(gm, "Old", shown=True, text="nettle").pk)
    words = "danny apple birch cedar elm fir gorse hazel ivy juniper kelp larch maple nettle"

    def finds(person):
        return " ".join(word for word in words.split() if found(person, word))

    assert finds(gm) == "danny apple birch cedar elm fir gorse ivy juniper kelp maple"
    assert finds(pat) == "danny apple cedar gorse hazel larch maple"
    assert finds(olu) == "danny apple cedar gorse juniper maple"
    assert found(olu, "apple birch") == found(olu, "apple hazel") == []
    assert found(gm, "apple birch") == ["Danny"]
    assert hits(olu, "apple")[0].text == "Danny person apple · cedar · gorse"
    assert found(cast.elsewhere, "apple") == []


def test_hidden_writing_changes_nothing_in_a_players_results_or_completion(cast):
    gm, pat = cast.gm, cast.player
    older = page(gm, "Ticket", shown=True, text="The ferry, and [[Marker|a stranger]].")
    page(gm, "Map", shown=True, text="The ferry")

    def seen():
        results = [read(pat.get("search", q=q)).all("main")[0].text for q in ("ferry", "marker")]
        return results, [completed(pat, typed) for typed in ("", "m", "ferry")]

    before = seen()
    assert "The ferry, and a stranger." in before[0][0]
    assert "marker" not in "".join(before[0]).lower()
    for number in range(PAGES_AT_ONCE + 1):
        page(gm, f"Marker ferry {number}", text="ferry")
    page(gm, "Marker", text="[[Ticket]]")
    write(gm, older, "other_names", "Ferry\nMarker")
    write(gm, older, "secret", "Marker ferry")
    write(cast.other, older, "private_comment", "Marker ferry")
    page(cast.other, "Marker ferry", "diary")
    assert seen() == before


@pytest.mark.parametrize(
    ("text", "queries"),
    [
        ("\t1893. The light\xadhouse", ["1893", "1893.", "lighthouse", "light\xadho", "LIGHT"]),
        ("The o\ufb03cer's \ufb01le", ["officer's", "file", "\ufb01l"]),
        ("2d6*10 and 1d4*5", ["2d6*10", "1d4"]),
        ("a wet\0 ticket", ["wet ticket"]),
        ("ذهب إلى المَدِيـنة وDanny\u200f معه", ["المدينة", "مدينة", "الى", "danny", "معه dan"]),
        ("灯台守のにっきを読む", ["灯台", "守", "にっき", "っき", "を読"]),
        ("ประภาคารเก่า", ["ประภาคาร", "เก่า"]),
        ("पुराना प्रकाशस्तंभ", ["प्रकाश"]),
        ("| a | b |\n|---|---|\n| **Dan**ny<br>Reyes | _Åse_ |", ["danny reyes", "ase"]),
        ("x" * 300, ["x" * 100]),
    ],
)
def test_pasted_text_is_found(cast, text, queries):
    pasted = page(cast.gm, "Pasted", shown=True)
    assert write(cast.gm, pasted, "text", text).status_code == 200
    assert [query for query in queries if found(cast.player, query) != ["Pasted"]] == []


def test_a_word_is_found_by_its_start_and_ideographs_only_side_by_side(cast):
    page(cast.gm, "Notes", text="lighthouse 東の京 [a map](https://example.com/atlas)")
    assert [q for q in ("house", "東京", "atlas", "lighthouses") if found(cast.gm, q)] == []


def test_names_come_first_and_further_hits_are_a_link_away(cast):
    page(cast.gm, "Ferryman", shown=True)
    add_in_bulk(cast, PAGES_AT_ONCE + 2)
    assert found(cast.player, "ferry")[:2] == ["Ferryman", f"Deck {PAGES_AT_ONCE + 1}"]
    more = read(cast.player.get("search", q="ferry")).by_id("more-pages")["href"]
    rest = read(cast.player.client.get(cast.player.url("search") + more))
    assert [each.text for each in rest.by_class("hits")[0].all("a")] == [f"Deck {n}" for n in "210"]
    assert not rest.by_id("more-pages")
    assert cast.player.get("search", q="ferry", start="-1e9").status_code == 200


def test_an_edit_writes_only_the_words_that_differ_and_erasing_leaves_none(cast):
    notes = page(cast.gm, "Notes", text="one two three")
    before = set(notes.words.values_list("pk", flat=True))
    write(cast.gm, notes, "text", "one two four")
    assert len(before ^ set(notes.words.values_list("pk", flat=True))) == 2
    pages.rename(cast.gm.seat, notes.pk, "Jottings")
    assert [q for q in ("three", "four", "notes", "jott") if found(cast.gm, q)] == ["four", "jott"]
    lifecycle.erase(cast.now)
    assert not Word.objects.exists()


def test_completion_offers_names_that_start_so_and_then_those_with_such_a_word(cast):
    gm, pat = cast.gm, cast.player
    for title in ("Old Dan", "Dánny Reyes", "Dan", "Jordan"):
        page(gm, title, "person", shown=True, text="dance")
    page(gm, "The Mask", "faction", shown=True, other_names="Danforth")
    hall = page(gm, "Dance hall", "place", shown=True)
    sharing.take_back(gm.seat, hall.pk)
    assert completed(gm, "DAN") == ["Dan", "Dance hall", "Dánny Reyes", "The Mask", "Old Dan"]
    assert completed(pat, "dan") == ["Dan", "Dánny Reyes", "Old Dan"]
    assert completed(gm, "dan", ["place"]) == ["Dance hall"]
    assert completed(pat, "danny r") == completed(pat, "rey da") == ["Dánny Reyes"]
    assert completed(pat, "%") == completed(cast.rival, "") == []
    assert len(completed(pat, "")) == 5


def test_more_pages_cost_no_more_queries_and_none_reads_a_whole_table(cast):
    def queries():
        with CaptureQueriesContext(connection) as made:
            assert len(found(cast.player, "the ferry")) == PAGES_AT_ONCE
            assert len(completed(cast.player, "de")) == links.MOST_COMPLETIONS
        return [each["sql"] for each in made]

    add_in_bulk(cast, PAGES_AT_ONCE)
    few = queries()
    add_in_bulk(cast, 100)
    many = queries()
    assert len(many) == len(few)
    if connection.vendor == "sqlite":  # PostgreSQL rightly scans tables as small as these
        for sql in (each for each in many if "campaigns_word" in each):
            with connection.cursor() as cursor:
                plan = str(cursor.execute(f"EXPLAIN QUERY PLAN {sql}").fetchall())
            assert "pages_by_word (campaign_id=? AND scope=? AND key>? AND key<?)" in plan
            assert "SCAN" not in plan
