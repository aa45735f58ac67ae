"""Downloading what only one seat can read, and the names that downloads get."""

from urllib.parse import unquote

import pytest

from campaigns.notebook import sharing
from campaigns.web.responses import as_download
from tests.support import notebook


def download(person):
    return person.get("private-writing").getvalue().decode()


@pytest.mark.parametrize("game", ["lucky6", "horror", "fortune", "karma"])
def test_a_seat_downloads_its_private_notes_and_practice_rolls_and_nobody_elses(cast):
    pat = cast.player
    notebook.page(pat, "Suspects", text="Olu did it.\n\n<b>阿里</b> & I saw")
    pat.roll(visibility="self", question="Could I jump it?")
    pat.post("free-roll", notation="2d6 + 1", visibility="self", label="Rain")
    pat.roll(question="Is the door open?")
    own = download(pat)
    assert "Olu did it.\n\n<b>阿里</b> & I saw" in own
    assert "Ines · Could I jump it?" in own
    assert "dice: [3] [3] · 7" in own
    assert "door" not in own
    for person in (cast.other, cast.gm):
        assert download(person).endswith("## Private notes\n\nNone.\n")


def test_private_diaries_and_comments_are_downloaded_without_a_gms_text_or_a_hidden_title(cast):
    pat, gm = cast.player, cast.gm
    diary = notebook.page(pat, "Monday", "diary", text="Seasick", shown=True)
    notebook.write(gm, diary, "secret", "Marker")
    sharing.share(pat.seat, diary.pk, shared=False)
    kept, lost = (notebook.page(gm, title, shown=True) for title in ("Ticket", "Marker"))
    for page in (kept, lost):
        notebook.write(pat, page, "private_comment", "Forged?")
        notebook.write(cast.other, page, "private_comment", "Marker")
    sharing.take_back(gm.seat, lost.pk)
    assert download(pat).endswith(
        "notes\n\n### Monday\n\nSeasick\n\n### On Ticket\n\nForged?\n"
        "\n### On a page that is gone\n\nForged?\n"
    )


def test_the_download_is_offered_beside_the_notes(cast):
    links = [each["href"] for each in cast.player.page().by_id("notebook").all("a")]
    assert f"{cast.player.url('private-writing')}?seat={cast.player.seat.pk}" in links


@pytest.mark.parametrize(
    ("name", "stem"),
    [
        ("अर्जुन सिंह", "अर्जुन-सिंह"),
        ("น้ำใจ", "น้ำใจ"),
        ("Zoe\u0308 O'Neil", "zo\xeb-oneil"),
        ('../a: "b"\r\n', "a-b"),
        ("\u2764\ufe0f \u0301", "toughluck"),
        ("龍" * 80, "龍" * 76),
    ],
)
def test_a_file_name_keeps_the_letters_and_marks_of_any_script(name, stem):
    header = unquote(as_download(name, ".json")["Content-Disposition"])
    assert header.endswith((f"''{stem}.json", f'"{stem}.json"'))
