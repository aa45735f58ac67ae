"""No view of the notebook tells a player of what is hidden from them (F10, F28, F29)."""

import re

import pytest
from PIL import Image

from campaigns.notebook.views import listing
from tests.support.cast import entry_of
from tests.support.desk import saved, upload
from tests.support.notebook import fresh, page, write

MARKER = "Zanzibar"
OF_A_PAGE = ("page", "page-drawer", "edit-page", "page-versions", "show-page", "reveal-page")


def views_of(person, pages):
    """Return the status and text of every view of the notebook, by its address."""
    views = [("notebook",), ("new-page",), ("notebook-bin",)]
    views += [("notebook-section", key) for key in listing.SECTIONS]
    views += [(route, each.pk) for route in OF_A_PAGE for each in pages]
    responses = {view: person.get(*view) for view in views}
    responses |= {typed: person.get("complete-link", q=typed) for typed in ("", "s", "zan")}
    changing = r'data-(cursor|revision|as-of)="\d+"'
    return {key: (r.status_code, re.sub(changing, "", r.text)) for key, r in responses.items()}


@pytest.fixture
def visible(cast):
    return [
        page(cast.gm, "Sal", "person", text="Works for [[the nun]].", shown=True),
        page(cast.gm, "Ticket", "clue", text="Pawned to [[Sal]].", shown=True),
        page(cast.gm, "Shop", "scene", shown=True),
        page(cast.gm, "Stolen", "conclusion", shown=True),
        page(cast.player, "Day one", "diary", text="I met [[the nun]].", shown=True),
    ]


def hide_things(cast, visible):
    """Put the marker wherever a player may not read, and return the hidden pages."""
    sal, ticket, shop, stolen, _ = visible
    hidden = [
        page(cast.gm, "The nun", "person", text=f"{MARKER} pays [[Sal]]"),
        page(cast.gm, f"{MARKER} letter", "handout", text="[[Sal]]", shown=[cast.other]),
        page(cast.other, f"{MARKER} diary", "diary", text="[[Sal]]"),
        page(cast.gm, f"{MARKER} binned", text="[[Sal]]", shown=[cast.other]),
        page(cast.gm, f"{MARKER} truth", "conclusion"),
        *(page(cast.gm, f"{MARKER} {n}", "clue") for n in range(listing.IN_A_SECTION)),
    ]
    cast.gm.post("bin-page", hidden[3].pk)
    entry_of(cast.gm.post("point-clue", ticket.pk, conclusion=hidden[4].pk))
    entry_of(cast.gm.post("point-clue", hidden[5].pk, conclusion=stolen.pk))
    entry_of(cast.gm.post("place-scene", shop.pk, group=MARKER))
    entry_of(cast.gm.post("set-page-details", shop.pk, traits=MARKER))
    for each in visible:
        for text in (f"{MARKER} at first", f"{MARKER} knows [[Ticket]]"):
            assert write(cast.gm, each, "secret", text).status_code == 200
    write(cast.gm, sal, "other_names", MARKER)
    write(cast.other, sal, "private_comment", MARKER)
    for text in (MARKER, sal.text):
        write(cast.gm, sal, "text", text)
    return hidden[:5]


@pytest.mark.parametrize("who", ["player", "watcher"])
def test_hidden_things_change_no_view_of_a_players(cast, visible, who):
    person = getattr(cast, who)
    before = views_of(person, visible)
    hidden = hide_things(cast, visible)
    assert views_of(person, visible) == before
    for where, html in person.everything().items():
        assert MARKER not in html, where
    for route in OF_A_PAGE:
        missing = person.get(route, 999_999)
        for response in (person.get(route, each.pk) for each in hidden):
            assert (response.status_code, response.text) == (missing.status_code, missing.text)
    assert MARKER in cast.gm.get("page", visible[0].pk).text


def test_a_player_who_edits_a_page_neither_sees_nor_loses_the_gms_text(cast, visible):
    diary = visible[-1]
    write(cast.gm, diary, "secret", MARKER)
    write(cast.player, diary, "text", "Rewritten")
    assert MARKER not in cast.player.get("edit-page", diary.pk).text
    assert (fresh(diary).text, fresh(diary).secret) == ("Rewritten", MARKER)


def test_a_picture_in_the_gms_text_is_served_once_it_is_revealed(cast, visible, settings, tmp_path):
    settings.DATA_FOLDER, sal = tmp_path, visible[0]
    sent = upload(cast.gm, "attach-picture", sal.pk, saved(Image.new("RGB", (8, 8))))
    placed = sent.json()["markdown"]
    name = placed.removeprefix("![[").removesuffix(".webp]]")
    write(cast.gm, sal, "secret", placed)
    assert name not in cast.player.get("page", sal.pk).text
    assert cast.player.get("picture", name).status_code == 404
    cast.gm.post("reveal-page", sal.pk, paragraph=placed)
    assert cast.player.get("picture", name).status_code == 200
