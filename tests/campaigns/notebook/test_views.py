"""Reading and writing the notebook through its routes."""

import datetime
import json

import pytest
from django.http import QueryDict
from PIL import Image

from campaigns.notebook import kinds, sharing
from campaigns.notebook.models import Page
from campaigns.notebook.views import listing
from campaigns.notebook.views.forms import DetailsForm
from tests.support.cast import entry_of, html_of, nothing_written, queries
from tests.support.desk import saved, upload
from tests.support.markup import read
from tests.support.notebook import fresh, page, titles_for, write
from tests.support.page_checks import assert_all_is_wired, assert_strict, marked


@pytest.fixture(autouse=True)
def _own_folder(settings, tmp_path):
    settings.DATA_FOLDER = tmp_path


def main(person, route, *args, **query):
    response = person.get(route, *args, **query)
    assert response.status_code == 200, response.text
    return read(response).by_id("nb-main")


def create(person, title, kind):
    response = person.post("new-page", title=title, kind=kind)
    made = Page.objects.latest("pk")
    assert response["Open"].split("?")[0] == person.url("edit-page", made.pk)
    return made


def test_every_view_of_every_kind_is_sound_and_keeps_typed_markup_as_text(cast):
    views = [("notebook",), ("new-page",), ("notebook-bin",)]
    views += [("notebook-section", key) for key in listing.SECTIONS]
    for kind in kinds.KINDS:
        made = page(cast.gm, marked(kind), kind, text=marked("a"), secret=marked("b"))
        write(cast.gm, made, "text", marked("c"))
        routes = ["page", "edit-page", "page-versions", "show-page"]
        routes += ["reveal-page"] * (kind != "diary")
        views += [(route, made.pk) for route in routes]
    for view in views:
        response = cast.gm.get(*view)
        assert response.status_code == 200, view
        assert "<xss" not in response.text, view
        assert_strict(response, view)
        assert_all_is_wired(read(response), view)


def test_a_link_to_nothing_leads_the_gm_to_create_its_page(cast):
    street = page(cast.gm, "Decatur Street", "place", text="Home of [[Sal Vitti]].")
    (link,) = main(cast.gm, "page", street.pk).by_class("missing-link")
    form = read(cast.gm.client.get(link["href"])).by_id("new-page")
    assert form.fields == {"title": "Sal Vitti", "kind": "note"}
    sal = create(cast.gm, "Sal Vitti", "person")
    assert main(cast.gm, "page", street.pk).by_class("wiki-link")[0]["data-page"] == str(sal.pk)
    assert "Decatur Street" in read(cast.gm.get("page", sal.pk)).by_id("nb-aside").text
    assert main(cast.gm, "page", sal.pk).by_class("nb-emblem")[0].text == "SV"


def test_a_bad_title_kind_or_detail_is_refused_with_its_reason(cast):
    scene = page(cast.gm, "Pawnshop", "scene")
    with nothing_written():
        for response, reason in (
            (cast.gm.post("new-page", title=" ", kind="note"), "Give the page a title."),
            (cast.gm.post("new-page", title="A", kind="spell"), "Choose a kind of page."),
            (cast.gm.post("rename-page", scene.pk, title="x" * 81), "Keep this to 80"),
            (cast.gm.post("set-page-details", scene.pk, traits="x\n" * 500), "it has 500"),
        ):
            assert (response.status_code, reason in response.text) == (422, True), response.text


def test_the_editor_changes_a_title_a_kind_and_the_kinds_details(cast):
    made = create(cast.gm, "Invoice", "scene")
    entry_of(cast.gm.post("rename-page", made.pk, title="Oil invoice"))
    entry_of(cast.gm.post("set-page-details", made.pk, traits="steam\r\n\r\n loud "))
    assert fresh(made).details.traits == ("steam", "loud")
    entry_of(cast.gm.post("set-page-kind", made.pk, kind="clue"))
    entry_of(cast.gm.post("set-page-details", made.pk, style="typed"))
    write(cast.gm, made, "text", "40 gal. clear oil")
    shown = main(cast.gm, "page", made.pk)
    assert (shown.all("h1")[0].text, shown.by_class("drawn-typed")[0].text) == (
        "Oil invoice",
        "40 gal. clear oil",
    )


def test_a_new_kind_of_details_needs_no_new_form():
    class Spell(kinds.Details, frozen=True, kw_only=True):
        level: int = 1
        school: str = ""
        ritual: bool = False

    form = DetailsForm(Spell(), QueryDict("level=3&school=Fire&ritual=on"))
    assert form.is_valid()
    assert Spell(**form.cleaned_data) == Spell(level=3, school="Fire", ritual=True)


def test_saving_a_persons_details_keeps_their_starting_fields(cast):
    sal = page(cast.gm, "Sal", "person", stored_details={"fields": {"traits": "sly"}})
    entry_of(cast.gm.post("set-page-details", sal.pk, is_type="on"))
    assert (fresh(sal).details.is_type, fresh(sal).details.fields) == (True, {"traits": "sly"})


def test_scenes_are_grouped_and_moved_by_the_buttons_of_their_list(cast):
    a, b, c = (page(cast.gm, title, "scene") for title in "ABC")

    def order():
        return [x.group + x.title for x in cast.campaign.pages.order_by("position")]

    def press(name):
        button = main(cast.gm, "notebook-section", "scene").by_id(name)
        entry_of(cast.gm.client.post(button["hx-post"], json.loads(button["hx-vals"])))
        return order()

    for scene, group in ((a, "1"), (b, "1"), (c, "2")):
        entry_of(cast.gm.post("place-scene", scene.pk, group=group))
    assert order() == ["1A", "1B", "2C"]
    assert press(f"down-{a.pk}") == ["1B", "1A", "2C"]
    assert press(f"down-{a.pk}") == ["1B", "2A", "2C"]
    assert press(f"up-{c.pk}") == ["1B", "2C", "2A"]
    assert press(f"up-{c.pk}") == ["1B", "1C", "2A"]


def test_a_conclusion_counts_its_found_clues_and_says_where_the_rest_lie(cast):
    conclusion = page(cast.gm, "The morgue is involved", "conclusion")
    clues = [page(cast.gm, title, "clue", shown=True) for title in ("Invoice", "Ticket")]
    for clue in clues:
        entry_of(cast.gm.post("point-clue", clue.pk, conclusion=conclusion.pk))
    assert "Only two clues lead here" in main(cast.gm, "page", conclusion.pk).text
    tag = page(cast.gm, "Toe tag", "clue")
    page(cast.gm, "The cellar", "scene", secret="On the slab: [[Toe tag]]")
    entry_of(cast.gm.post("point-clue", tag.pk, conclusion=conclusion.pk))
    text = main(cast.gm, "page", conclusion.pk).text
    assert "2 of 3 found" in text
    assert "Toe tag , in The cellar" in text
    assert "lead here" not in text
    assert "The morgue is involved" in main(cast.gm, "page", tag.pk).text
    entry_of(cast.gm.post("point-clue", tag.pk, conclusion=conclusion.pk, remove="yes"))
    assert "2 of 2 found" in main(cast.gm, "page", conclusion.pk).text


def test_the_preview_of_showing_is_what_the_chosen_reader_then_gets(cast):
    page(cast.gm, "Sal", "person", shown=[cast.player])
    letter = page(cast.gm, "Letter", "handout", text="Ask [[Sal]].", secret="Forged")
    seat = cast.player.seat.pk

    def text_in(element):
        return element.by_class("nb-text")[0]

    assert not text_in(main(cast.gm, "show-page", letter.pk)).all("a")
    preview = main(cast.gm, "show-page", letter.pk, seats=seat)
    assert "Forged" not in preview.text
    entry_of(cast.gm.post("show-page", letter.pk, seats=seat))
    assert text_in(main(cast.player, "page", letter.pk)) == text_in(preview)
    assert "known to Pat" in main(cast.gm, "page", letter.pk).text
    assert "Letter" not in titles_for(cast.other)
    entry_of(cast.gm.post("show-page", letter.pk, everybody="yes"))
    entry_of(cast.gm.post("take-back-page", letter.pk, seats=seat))
    assert ("Letter" in titles_for(cast.player), "Letter" in titles_for(cast.other)) == (
        False,
        True,
    )


def test_previews_warn_of_an_other_name_in_a_readers_text(cast):
    page(cast.gm, "Mother Ansa", "person", other_names="The Widow\nAnsa\nWid")
    note = page(cast.gm, "Rumour", text="Ansa fears the widow.", secret="[[The Widow]] pays.")
    for route in ("edit-page", "show-page", "reveal-page"):
        warnings = [each.text for each in main(cast.gm, route, note.pk).by_class("nb-warning")]
        assert warnings == ["Readers will see “The Widow”, which is another name of Mother Ansa."]


def test_one_paragraph_is_previewed_and_revealed(cast):
    sal = page(cast.gm, "Sal", "person", shown=True, secret="He lies.\n\nHe **fences**\nlamps.")
    form = main(cast.gm, "reveal-page", sal.pk, paragraph=1).by_id("reveal-1")
    assert form.all("strong")[0].text == "fences"
    assert cast.gm.post("reveal-page", sal.pk, **json.loads(form["hx-vals"])).status_code == 204
    text = main(cast.player, "page", sal.pk).text
    assert "Learned in play He fences lamps." in text
    assert "He lies" not in text
    assert "Revealed already" in main(cast.gm, "reveal-page", sal.pk, paragraph=1).text


def test_a_revealed_paragraph_leaves_its_comments_behind(cast):
    secret = "He stoops. %%He is `dead`.%% He counts <!-- Hush --> in `%%a%%`."
    sal = page(cast.gm, "Sal", "person", shown=True, secret=secret)
    form = main(cast.gm, "reveal-page", sal.pk).by_id("reveal-0")
    assert "dead" not in form.text
    assert cast.gm.post("reveal-page", sal.pk, **json.loads(form["hx-vals"])).status_code == 204
    assert fresh(sal).learned == "He stoops. He counts in `%%a%%`."
    assert "Revealed already" in main(cast.gm, "reveal-page", sal.pk).text


def test_a_page_comes_back_from_the_bin_and_a_text_from_its_versions(cast):
    note = page(cast.gm, "Rumour", text="First draft", shown=True)
    write(cast.gm, note, "text", "Second draft")
    assert "First draft" in main(cast.gm, "page-versions", note.pk).text
    cast.gm.post("restore-version", note.pk, note.versions.get().pk)
    assert fresh(note).text == "First draft"
    cast.gm.post("bin-page", note.pk)
    assert cast.player.get("page", note.pk).status_code == 404
    assert "Rumour" in main(cast.gm, "notebook-bin").text
    cast.gm.post("restore-page", note.pk)
    assert "First draft" in main(cast.player, "page", note.pk).text
    cast.gm.post("bin-page", note.pk)
    entry_of(cast.gm.post("purge-page", note.pk))
    assert not Page.objects.exists()


def test_a_players_note_on_a_page_is_private_or_for_the_party(cast):
    sal = page(cast.gm, "Sal", "person", shown=True)
    write(cast.player, sal, "private_comment", "I owe him")
    write(cast.player, sal, "party_comment", "He lied")
    for person, private in ((cast.player, True), (cast.other, False), (cast.gm, False)):
        text = main(person, "page", sal.pk).text
        assert ("Pat: He lied" in text, "I owe him" in text) == (True, private)


def test_a_diary_entry_is_dated_and_private_until_it_is_shared(cast):
    fields = {"title": "Day one", "kind": "diary"}
    cast.player.client.post(cast.player.url("new-page"), fields, headers={"Today": "2027-01-08"})
    entry = Page.objects.get()
    assert entry.details.date == datetime.date(2027, 1, 8)
    entry_of(cast.player.post("set-page-details", entry.pk, date="2027-01-09"))
    assert cast.gm.get("page", entry.pk).status_code == 404
    entry_of(cast.player.post("share-page", entry.pk, shared="yes"))
    assert "Diary entry by Pat · 9 January 2027" in main(cast.other, "page", entry.pk).text
    assert "Day one" in main(cast.other, "notebook-section", "diary").text
    assert cast.other.get("edit-page", entry.pk).status_code == 403
    entry_of(cast.player.post("share-page", entry.pk))
    assert titles_for(cast.gm) == titles_for(cast.other) == set()


def test_the_partys_and_private_notes_are_made_once_and_a_binned_one_stays_binned(cast):
    def opened(person, topic):
        return person.post("open-notes", topic=topic)["Open"].split("?")[0]

    party = opened(cast.player, "party")
    assert opened(cast.other, "party") == opened(cast.gm, "party") == party
    assert opened(cast.player, "private") != opened(cast.other, "private")
    opened(cast.gm, "gm")
    assert titles_for(cast.gm) == {"Party notes", "GM's notes"}
    assert titles_for(cast.player) == {"Party notes", "Private notes"}
    cast.gm.post("bin-page", Page.objects.get(communal=True).pk)
    assert opened(cast.player, "party") != party


@pytest.mark.parametrize("route", ["set-page-picture", "attach-picture"])
def test_an_avif_picture_is_taken_and_served_only_to_readers(cast, route):
    made = page(cast.gm, "Map", "handout")
    response = upload(cast.gm, route, made.pk, saved(Image.new("RGB", (8, 8)), "AVIF"))
    if route == "attach-picture":
        write(cast.gm, made, "text", response.json()["markdown"])
    (picture,) = main(cast.gm, "page", made.pk).all("img")
    assert cast.player.client.get(picture["src"]).status_code == 404
    sharing.show(cast.gm.seat, made.pk, None)
    assert cast.player.client.get(picture["src"]).status_code == 200


def test_a_sheet_lists_the_pages_that_its_seat_was_shown_last(cast):
    page(cast.gm, "Ticket", "clue", text="No. 4471", shown=True)
    letter = page(cast.gm, "Letter", "handout", text="Burn this", shown=[cast.player])

    def newest(person):
        return [each.text for each in person.page().by_id("notebook").by_class("wiki-link")]

    assert [newest(cast.player), newest(cast.other)] == [["Letter", "Ticket"], ["Ticket"]]
    cursor = cast.cursor
    cast.gm.post("take-back-page", letter.pk)
    assert "Letter" not in read(html_of(cast.player.catch_up(cursor))).by_id("notebook").text


def test_an_update_tells_of_a_saved_page_but_not_of_a_roll(cast):
    note = page(cast.gm, "Rumour", shown=True)
    before = cast.player.follow(0).revision
    cast.player.roll(4)
    assert cast.player.follow(0).revision == before
    write(cast.gm, note, "text", "News")
    assert cast.player.follow(0).revision == int(
        cast.player.get("page-drawer", note.pk)["Revision"]
    )
    assert cast.player.follow(0).revision > before


def test_a_page_costs_the_same_however_many_there_are_and_a_section_lists_them_all(cast):
    sal = page(cast.gm, "Sal", "person")

    def cost_with(more):
        rows = (Page(campaign=cast.campaign, kind="person", title=f"P{n}") for n in more)
        Page.objects.bulk_create(rows)
        return queries(lambda: cast.gm.get("page", sal.pk)), len(
            list(read(cast.gm.get("page", sal.pk)))
        )

    assert cost_with(range(20)) == cost_with(range(20, 250))
    parts = [main(cast.gm, "notebook-section", "person", **{"from": at}) for at in (0, 200)]
    assert len({link.text for part in parts for link in part.by_class("wiki-link")}) == 251


def test_a_person_says_where_they_were_met_and_links_to_that_scene_while_it_is_readable(cast):
    shop, sal = page(cast.gm, "Pawnshop", "scene"), page(cast.gm, "Sal", "person")
    for each in (shop, sal):
        sharing.appear(each, cast.entry(cast.cursor), cast.now.scene)
    met = main(cast.player, "page", sal.pk)
    assert "met in Scene 1" in met.text
    assert [link["data-page"] for link in met.by_class("wiki-link")] == [str(shop.pk)]
    cast.gm.post("take-back-page", shop.pk)
    assert not main(cast.player, "page", sal.pk).by_class("wiki-link")
