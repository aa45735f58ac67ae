"""What the notebook's Markdown adds to CommonMark, and what it leaves out."""

import pytest

from campaigns.text import markdown
from campaigns.text.markdown import rendered
from campaigns.text.search_text import folded
from campaigns.text.source_blocks import block_slices
from campaigns.text.wiki_links import Dice, WikiLink
from tests.support import notebook
from tests.support.markup import read


def html(text):
    return rendered(text).replace(' dir="auto"', "").replace("\n", "")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("one\ntwo<br>three", "<p>one<br>two<br>three</p>"),
        ("\tIt was dark.\n\n        Then light.", "<p>It was dark.</p><p>Then light.</p>"),
        ("2d6*10 and 1d4*5", "<p>2d6*10 and 1d4*5</p>"),
        ("(d4+1)*5, STR*2 and d%*3", "<p>(d4+1)*5, STR*2 and d%*3</p>"),
        ("*2d6* and **10**", "<p><em>2d6</em> and <strong>10</strong></p>"),
        ("1893. The ferry sank.", "<p>1893. The ferry sank.</p>"),
        ("==a **b**== == c ===d===", "<p><mark>a <strong>b</strong></mark> == c ===d===</p>"),
        ("A list ^names\n\n^other\n\nx^2", "<p>A list</p><p>x^2</p>"),
        ("`[[a|b]] <br> ^id`", "<p><code>[[a|b]] &lt;br&gt; ^id</code></p>"),
        ("```\n[[a|b]]\n^id\n```", "<pre><code>[[a|b]]^id</code></pre>"),
        ("nu\0l", "<p>nul</p>"),
    ],
)
def test_text_reads_as_it_was_meant(text, expected):
    assert html(text) == expected


def test_a_table_is_aligned_by_classes_and_its_cells_hold_labelled_links():
    text = "| a | b |\n|:-:|--:|\n| [[Vetch|the lampman]] | [[Sedge\\|her]]<br>too |\n^id"
    cells = read(rendered(text)).all("td")
    assert [cell.attributes for cell in cells] == [
        {"class": "align-center"},
        {"class": "align-right"},
    ]
    assert markdown.parse(text).links == [
        WikiLink("Vetch", "", "the lampman"),
        WikiLink("Sedge", "", "her"),
    ]


def test_tasks_have_checkboxes():
    items = read(rendered("- [x] Name it\n- [ ] Draw it\n- [y] Other")).all("li")
    boxes = [["checked" in box.attributes for box in item.all("input")] for item in items]
    assert boxes == [[True], [False], []]
    assert [item.text for item in items] == ["Name it", "Draw it", "[y] Other"]


def test_a_callout_has_its_title_or_else_its_type():
    drawn = read(rendered("> [!WARNING]- The *tide*\n> Run.\n> > [!tip]\n> > Swim.\n\n> Quote"))
    assert [each.text for each in drawn.by_class("callout-title")] == ["The tide", "Tip"]
    assert [each.attributes.get("class") for each in drawn.all("blockquote")] == [
        "callout callout-bad",
        "callout callout-good",
        None,
    ]


def test_each_block_finds_its_own_direction():
    drawn = read(rendered("# عنوان\n\nقبل Danny بيوم\n\n- one\n\n> two"))
    assert [each.tag for each in drawn if "dir" in each.attributes] == [
        "h3",
        "p",
        "ul",
        "blockquote",
    ]


def test_a_numbered_list_keeps_its_numbers():
    def numbers(text):
        return [each["value"] for each in read(rendered(text)).all("li")]

    assert numbers("1. a\n2. b\n4. c") == ["1", "2", "4"]
    assert numbers("1. a\n1. b\n1. c") == ["1", "2", "3"]


def test_only_code_that_is_dice_notation_can_be_rolled():
    text = "`2d6+1` `dice: 1D4*5` `d6zz` `12` `df` `dice: [[Gems]]` `999999d6`"
    dice = [each for each in markdown.parse(text).pieces if isinstance(each, Dice)]
    assert dice == [Dice("2d6+1"), Dice("1D4*5")]


def test_an_address_cannot_forge_a_slot():
    assert "\ufdd0" not in rendered("<https://example.invalid/%EF%B7%907%EF%B7%90> \ufdd07\ufdd0")


def test_text_from_a_pdf_saves_and_folds_to_its_plain_words(cast):
    page = notebook.page(cast.gm, "Log")
    assert notebook.write(cast.gm, page, "text", "The of\u00adﬁcer\0 slept").status_code == 200
    assert notebook.fresh(page).text == "The of\u00adﬁcer slept"
    assert folded(notebook.fresh(page).text) == "the officer slept"


def test_a_text_splits_into_blocks_and_list_items_without_its_headings():
    blocks = [
        "One\nparagraph ^id",
        "- a\n  - under a",
        "- b",
        "> [!gm]\n> c",
        "|a|\n|-|\n|[[b|c]]|",
    ]
    text = "\n\n".join(["# Title", *blocks])
    assert [text[each] for each in block_slices(text)] == blocks


D100 = "| d100 | Name | Trade |\n|-|-|-|\n" + "".join(
    f"| {n} | Ines | cook |\n" for n in range(1, 101)
)
RICH_D100 = "| d100 | Find |\n|-|-|\n" + "".join(
    f"| {n} | **A purse** of `2d6*10` coins, from [[Tobiah Vetch|the lampman]] |\n"
    for n in range(1, 101)
)
NOTE = (
    "## The quay\n\n**Vetch** keeps the ==lamp==, and *hates* [[Mother Sedge]]. Roll `2d6+1`.\n\n"
    "> [!tip] If asked\n> He lies about the bell.\n\n- [ ] Draw the quay\n- [x] Name the ferry\n\n"
)


@pytest.mark.parametrize(
    "text",
    [(D100 + "\n") * 19, ((RICH_D100 + "\n") * 8)[:50_000], (NOTE * 300)[:50_000]],
    ids=["short rows", "rich rows", "notes"],
)
def test_long_notes_and_real_tables_are_within_the_limits(text):
    assert markdown.check(text).pieces
