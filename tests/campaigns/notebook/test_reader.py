"""Reading Markdown files, through `toughluck notebook check`."""

import json
import re
import subprocess
import sys

import pytest

from campaigns.notebook.files import reader, sources
from campaigns.services.autosave import LONGEST_TEXT
from campaigns.text import markdown
from tests.support.notes import VAULT, vault_files, zipped
from toughluck.cli import main

DOCTOR, VETCH, CELLAR = "Dr. Ysolde Quennell", "Tobiah Vetch", "The Cellar"


@pytest.fixture
def check(tmp_path, capsys):
    """Return a function that gives the report on a path or on some files, or else the error."""

    def check(what, *flags):
        if isinstance(what, dict):
            (tmp_path / "in.zip").write_bytes(zipped(what))
            what = tmp_path / "in.zip"
        status = main(["notebook", "check", str(what), "--json", *flags])
        printed = capsys.readouterr()
        return printed.err if status else json.loads(printed.out)

    return check


def numbers(marker, text):
    return {int(each) for each in re.findall(rf"{marker}-(\d+)", text)}


def test_the_sample_vault_makes_the_pages_of_its_table(check):
    report = check(VAULT, "--public")
    found = {
        page["title"]: (page["kind"], set(page["links"]), numbers("GMONLY", page["secret"]))
        for page in report["pages"]
    }
    ledger, tables, sedge = "Wet Ledger Page", "Harbour Tables", "Mother Sedge"
    assert found == {
        "00 Home": ("note", {"Gullhithe", DOCTOR, VETCH, CELLAR}, set()),
        DOCTOR: ("person", {VETCH, "The Ebb Wardens", CELLAR}, {1, 2, 3}),
        VETCH: ("person", {DOCTOR, sedge}, {4, 5, 6, 7, 8}),
        "Gullhithe": ("place", {DOCTOR, CELLAR}, {9}),
        CELLAR: ("place", {ledger}, {10, 11}),
        "The Cellar (Archive)": ("note", set(), set()),
        "The Ebb Wardens": ("faction", {DOCTOR, VETCH}, {12, 13}),
        ledger: ("clue", set(), {14, 15, 16}),
        "Session 01 \u2013 Low Tide": ("scene", {tables, ledger, DOCTOR, sedge}, {17, 18}),
        tables: ("table", {VETCH}, set()),
        "Rumours": ("table", {DOCTOR}, set()),
        sedge: ("person", {"Gullhithe"}, set()),
    }
    public = " ".join(page["text"] for page in report["pages"])
    assert numbers("PUBLIC", public) == set(range(1, 9))
    assert not re.search(r"GMONLY|Verger|style=|iframe|collapsed|\^names|dataview", public)
    assert [
        (table["die"], [(row["low"], row["high"]) for row in table["rows"]])
        for page in report["pages"]
        for table in page["tables"]
    ] == [
        ("d100", [(1, 40), (41, 75), (76, 99), (100, 100)]),
        ("d6", [(1, 3), (4, 5), (6, 6)]),
        ("2d6", [(2, 2), (3, 9), (10, 12)]),
        ("d66", [(11, 26), (31, 56), (61, 66)]),
        ("d100", [(1, 2), (3, 3), (5, 100)]),
        ("d4", [(1, 1), (2, 2), (3, 3), (4, 4)]),
    ]
    for words in (
        *("Drowned Choir", "several notes", "dataview", "“share”", "“publish”", "statblock"),
        *("iframe", "not fetched", "lost sketch.png", "leaflet", "is empty", "another note"),
        *("YAML", "embedded notes", "guessed", "Nothing for 4", "z_Templates", "files: 3"),
    ):
        assert any(words in warning for warning in report["warnings"]), words


def test_by_default_all_text_is_the_gms(check):
    pages = check(VAULT)["pages"]
    assert {page["text"] for page in pages} == {""}
    secret = " ".join(page["secret"] for page in pages)
    assert (numbers("GMONLY", secret), numbers("PUBLIC", secret)) == (
        set(range(1, 19)),
        set(range(1, 9)),
    )


@pytest.mark.parametrize(("old", "new"), [(" ", "\xa0"), ("\n", " \n")])
def test_stray_spaces_disclose_nothing(check, old, new):
    notes = {name: each for name, each in vault_files().items() if name.endswith(".md")}
    changed = {name: each.replace(old.encode(), new.encode()) for name, each in notes.items()}
    public = " ".join(page["text"] for page in check(changed, "--public")["pages"])
    assert (numbers("PUBLIC", public), numbers("GMONLY", public)) == (set(range(1, 9)), set())


def test_a_zip_reads_as_its_folder_does(check):
    assert check(vault_files(), "--public") == check(VAULT, "--public")


def test_the_command_does_not_import_django():
    code = f"from toughluck.cli import *; main(['notebook', 'check', {str(VAULT)!r}, '--json']);"
    code += "sys.exit('django' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True).returncode == 0


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be"])
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_a_note_reads_the_same_however_it_was_saved(check, encoding, newline):
    note = "---\ntype: npc\n---\nZoë 🎲\n\n## GM\nLies\n".replace("\n", newline)
    content = ("\ufeff" * (encoding == "utf-16-be") + note).encode(encoding)
    (page,) = check({"Zoë.md": content}, "--public")["pages"]
    assert (page["title"], page["kind"], page["text"]) == ("Zoë", "person", "Zoë 🎲")
    assert page["secret"].startswith("## GM\nLies\n")


@pytest.mark.parametrize(
    "note",
    [
        "SHOWN %% HIDDEN to the end",
        "`%%` SHOWN %%HIDDEN%%",
        "SHOWN\n\nGM notes\n--------\nHIDDEN",
        "## 🔒 **Secrets**\n```\n# a comment\n```\nHIDDEN\n## Next\nSHOWN",
        "## DM only\n> ## Quoted\n> HIDDEN\n\nHIDDEN\n# Next\nSHOWN",
        "SHOWN. **GM:** HIDDEN\nHIDDEN",
        "**Secrets**\n\nHIDDEN\n\nHIDDEN\n## Next\nSHOWN",
        "**GM note:** these\n\n- HIDDEN\n- HIDDEN\n\nSHOWN",
        "- **Secret:** HIDDEN\n  - HIDDEN\n- SHOWN",
        "- ## GM\n\t- HIDDEN\n- ## Looks\n\t- SHOWN",
        "- > [!gm]\n  > HIDDEN\n\nSHOWN",
        "```ad-secret\nHIDDEN\n\nHIDDEN\n```\nSHOWN",
        "> SHOWN\n> ```statblock\n> HIDDEN\n> ```",
        "SHOWN\n<details><summary>GM only</summary>\n\nHIDDEN\n</details>",
        "SHOWN\n<h2>Secret</h2>HIDDEN",
        "SHOWN\nmotive:: HIDDEN\n- plan:: HIDDEN",
        "SHOWN [motive:: HIDDEN] (plan:: [[HIDDEN]])",
        "**Secretary:** SHOWN <!-- HIDDEN\n\nHIDDEN -->",
        "---\ngm: true\nbroken: [\n---\nHIDDEN",
        "---\nmotive: HIDDEN\nHIDDEN",
        "---\na: &a [HIDDEN]\nb: *a\n---\nSHOWN",
        "# Secret door\nHIDDEN",
    ],
)
def test_what_is_marked_stays_with_the_gm(check, note):
    (page,) = check({"Secret door.md": note}, "--public")["pages"]
    assert "HIDDEN" not in page["text"]
    assert page["secret"].count("HIDDEN") == note.count("HIDDEN")
    assert page["text"].count("SHOWN") == note.count("SHOWN")


def test_links_are_rewritten_to_titles_and_keep_their_words(check):
    notes = {
        "a/one.md": "| A | [the inn](../b/inn%20(old).md) |\n\n[[b/inn (old)]] [[c#]] `[x](c.md)`",
        "b/inn (old).md": "---\ntitle: 'Room #4'\n---\n[[one]] [web](https://example.invalid/a.md)",
    }
    one, inn = check(notes)["pages"]
    assert one["secret"] == "| A | [[inn (old)\\|the inn]] |\n\n[[inn (old)]] [[c#]] `[x](c.md)`"
    assert (one["links"], inn["links"]) == (["Room #4"], ["one"])


@pytest.mark.parametrize("block", ["w{} and some words\n\n", "- *w{}*\n", "w{} ", "w{}."])
def test_a_long_note_goes_on_in_further_pages_and_loses_nothing(check, block):
    assert reader.LONGEST_PART == LONGEST_TEXT
    pages = check({"Long.md": "".join(map(block.format, range(10_000)))})["pages"]
    assert [page["links"] for page in pages] == [[page["title"]] for page in pages[1:]] + [[]]
    for page in pages:
        assert len(page["secret"]) <= LONGEST_TEXT
        markdown.check(page["secret"])
    whole = "".join(page["secret"].partition("\n\nContinued in")[0] for page in pages)
    assert re.findall(r"w(\d+)", whole) == [str(each) for each in range(10_000)]


@pytest.mark.parametrize(
    ("files", "words"),
    [
        ({"a.md": "", "café.md": "café au lait".encode("cp1252")}, "In café.md: this is not UTF-8"),
        ({"a.md": "", "../../out.md": "x"}, "../../out.md lies outside"),
        ({"a.md": "---\ntoughluck: 2\n---\n"}, "In a.md: a newer version"),
        ({"a.md": "---\ntoughluck: 1\ntype: clue\nstyle: loud\n---\n"}, "In a.md: a property"),
        ({"big.md": b"a" * (sources.LARGEST_NOTE + 1)}, "In big.md: a note can have 5 MB"),
        ({f"{n}.md": "" for n in range(5001)}, "5,000 notes, and this has 5,001"),
        ({"a.pdf": "x"}, "no notes here"),
    ],
)
def test_what_cannot_be_read_is_refused_with_its_cause(check, files, words):
    assert words in check(files)


def test_a_zip_is_refused_by_its_unpacked_size_and_skipped_files_do_not_count(check, monkeypatch):
    monkeypatch.setattr(sources, "MOST_BYTES", 1000)
    monkeypatch.setattr(sources, "MOST_NOTES", 1)
    assert check({"a.md": "", ".trash/b.md": "b" * 2000, "Templates/c.md": "c" * 2000})["pages"]
    monkeypatch.delattr("zipfile.ZipFile.read")
    assert "can have 1 GB" in check({"a.md": "", "b.png": bytes(2000)})


def test_a_member_that_understates_its_size_is_not_unpacked_past_it(check, tmp_path):
    content = zipped({"a.md": "a" * 1_000_000})
    lying = content.replace((1_000_000).to_bytes(4, "little"), (10).to_bytes(4, "little"))
    (tmp_path / "lying.zip").write_bytes(lying)
    assert "In a.md: the zip is damaged" in check(tmp_path / "lying.zip")
