"""Markdown can be read, and can do nothing else."""

import string

import pytest

from campaigns.markdown import escaped, rendered
from tests.cast import html_of
from tests.table import desk
from tests.table.desk import done, write
from tests.table.markup import read

HOSTILE = [
    "<script>alert(1)</script>",
    "<img src=x onerror=alert(1)>",
    '<button hx-post="/pause/" hx-trigger="load" data-action>press</button>',
    '<a href="https://example.invalid/" hx-on:click="alert(1)">press</a>',
    '</textarea></div><div id="notice" hx-swap-oob="true">out',
    '"><svg onload=alert(1)>',
    "<style>body { display: none }</style><!--",
    "[a](javascript:alert(1)) [b](JaVaScRiPt:alert(1)) <javascript:alert(1)>",
    "[a](&#106;avascript:alert(1)) [b](javascript&colon;alert(1)) [c](java&#x09;script:alert(1))",
    "[a](data:text/html,boo) [b](data:image/png;base64,AAAA) [c](&#100;ata:image/gif;base64,AA)",
    "[a](vbscript:boo) [b](file:///boo) [c](//example.invalid/) [d](/campaigns/1/pause/)",
    '[a](https://example.invalid/ "x\\" hx-get=\\"/") [b](https://example.invalid/"hx-get="/)',
    "![a](https://example.invalid/seen.png) ![b](data:image/png;base64,AAAA)",
    "![a][p] ![p] [b][run]\n\n[p]: https://example.invalid/seen.png\n[run]: javascript:alert(1)",
    '```" hx-get="/\n<script>alert(1)</script>\n```',
    "| a |\n|:-:|\n| <img src=x> |",
]
PLAIN_TAGS = {"p", "br", "a", "pre", "code", "strong", "table", "thead", "tbody", "tr", "th", "td"}


def assert_harmless(drawn):
    for element in drawn:
        assert element.tag in PLAIN_TAGS
        assert set(element.attributes) <= (
            {"href", "rel", "target", "title"} if element.tag == "a" else set()
        )
        if "href" in element.attributes:
            assert element["href"].startswith("https://example.invalid/")
            assert {"noopener", "noreferrer"} <= set(element["rel"].split())


@pytest.mark.parametrize("text", HOSTILE)
def test_html_scripts_and_pictures_from_elsewhere_come_out_harmless(text):
    drawn = read(rendered(text))
    assert drawn.text
    assert_harmless(drawn)


def test_hostile_markdown_is_harmless_everywhere_that_it_is_drawn(cast):
    text = "\n\n".join(["**It begins**", *HOSTILE])
    gm, pat = cast.gm, cast.player
    write(gm, "note.premise", text)
    write(pat, "note.party", text)
    desk.show(cast, desk.handout(cast, "A letter", text))
    done(gm.post("play-plan", desk.plan(cast, "The hold", notes=text), scene=1))
    done(gm.post("start-session"))
    done(gm.post("end-session"))
    desk.rewrite(cast, desk.recap_parts(cast)["everyone"], text)
    desk.publish(cast)

    for where, (html, count) in {
        "invitation": (cast.stranger.client.get(cast.invitation), 1),
        "sheet": (pat.home(), 1),
        "stream": (html_of(pat.catch_up(0)), 1),
        "dashboard": (gm.home(), 1),
        "home": (gm.get("home"), 2),
        "library": (gm.get("library"), 1),
        "session": (gm.get("session", 1), 1),
        "prep": (gm.get("prep"), 0),
        "search": (gm.get("search", q="<script>alert(1)"), 0),
    }.items():
        page = read(html)
        drawn = [each for each in page.by_class("markdown") if each.all("strong")]
        assert len(drawn) == count, where
        for each in drawn:
            assert_harmless(each)
            assert "<script>alert(1)</script>" in each.text, where
        assert all("src" in script.attributes for script in page.all("script")), where
        sources = {image["src"] for image in page.all("img")}
        assert not sources & {"x", "https://example.invalid/seen.png"}, where
        assert not any(
            "alert" in name or name.startswith("on") for e in page for name in e.attributes
        )
    assert desk.field_in(gm.page(), "note.party") == text
    assert text in read(pat.get("session", 1)).by_id("copy-public")["data-copy-text"]


def test_ordinary_markdown_is_drawn_with_its_headings_below_the_pages_own():
    drawn = read(rendered("# Log\n\n*one*\n~~two~~\n\n> 3. [write](mailto:a@example.invalid)"))
    tags = ["h3", "p", "em", "br", "s", "blockquote", "ol", "li", "a"]
    assert [element.tag for element in drawn] == tags
    assert drawn.all("ol")[0]["start"] == "3"
    assert drawn.all("a")[0]["href"] == "mailto:a@example.invalid"


def test_escaped_words_read_as_typed_in_bold_and_at_the_end_of_a_heading():
    shapes = ("{0}Ines{0}", "{0}{0}Ines{0}{0}", "Cabin {0}", "{0} Ines")
    names = [shape.format(mark) for mark in string.punctuation for shape in shapes]
    for name in (*names, "[a](https://example.invalid)", "R&amp;D", "&#35;1", "<b>x</b>"):
        drawn = read(rendered(f"## At {escaped(name)}\n\n- **{escaped(name)}** falls"))
        assert [element.tag for element in drawn] == ["h4", "ul", "li", "strong"], name
        assert (drawn.all("h4")[0].text, drawn.all("strong")[0].text) == (f"At {name}", name)
