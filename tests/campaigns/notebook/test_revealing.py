"""What readers get of the paragraphs of a GM's text that has comments in it."""

import json

import pytest

from campaigns.notebook import revealing
from campaigns.notebook.models import Page
from campaigns.notebook.revealing import ALL_COMMENT, AMBIGUOUS, UNCLOSED
from tests.support.markup import read
from tests.support.notebook import fresh, page


@pytest.mark.parametrize(
    ("secret", "expected"),
    [
        ("Kind. %%Dead,¶and knows it.%% Counts.", ["Kind.", "Counts."]),
        ("Kind. <!-- Dead,¶and knows it. --> Counts.", ["Kind.", "Counts."]),
        ("Tall.¶50%% odds.¶Kind. %% Killer.¶The will. %%", ["Tall.", *[UNCLOSED] * 3]),
        ("5%% of¶Kind. %% Killer. %% Tea.¶6%% more", ["5", AMBIGUOUS, "more"]),
        ("Kind. %%Dead,¶gone.%% Tall. %%Ask%% Lame.", ["Kind.", AMBIGUOUS]),
        ("Never say Rita did.¶%% Or¶Rita did.¶%%", ["Never say Rita did.", *[ALL_COMMENT] * 3]),
        ("%% Say: Locked. Or not? %%¶Locked.", ["%% Say: Locked. Or not? %%", "Locked."]),
        ("- %% x %%\n- Tea¶1. %% y %%", [ALL_COMMENT, "- Tea", ALL_COMMENT]),
        ("Code `%%`.\r\n\r\nNext. %%x%%", ["Code `%%`.", "Next."]),
    ],
)
def test_comments_stay_the_gms(secret, expected):
    paragraphs = revealing.paragraphs_of(Page(secret=secret.replace("¶", "\n\n")))
    assert [each.for_readers or each.problem for each in paragraphs] == expected


def chosen(cast, sal, at):
    return read(cast.gm.get("reveal-page", sal.pk, paragraph=at)).by_id(f"reveal-{at}")


def test_of_two_equal_paragraphs_only_the_one_outside_a_comment_is_revealed(cast):
    sal = page(cast.gm, "Sal", "person", shown=True, secret="%%\n\nLocked.\n\n%%\n\nLocked.")
    assert (ALL_COMMENT in chosen(cast, sal, 1).text, chosen(cast, sal, 1).all("button")) == (
        True,
        [],
    )
    assert "inside a comment" in cast.gm.post("reveal-page", sal.pk, paragraph="Locked.", at=1).text
    cast.gm.post("reveal-page", sal.pk, **json.loads(chosen(cast, sal, 3)["hx-vals"]))
    assert fresh(sal).learned == "Locked."


def test_a_paragraph_that_starts_with_a_comment_is_revealed_once(cast):
    sal = page(cast.gm, "Sal", "person", shown=True, secret="First.\n\n%% note %% Second.")
    for source in ("First.", "%% note %% Second.", "%% note %% Second."):
        cast.gm.post("reveal-page", sal.pk, paragraph=source)
    assert fresh(sal).learned == "First.\n\nSecond."
    assert "Revealed already" in chosen(cast, sal, 1).text


def test_the_preview_warns_where_a_comment_spans_paragraphs(cast):
    secret = "Hums. %%Name her\n\nDrinks. %%He sank it.\n\nPlain. %%Note%%"
    sal = page(cast.gm, "Sal", "person", shown=True, secret=secret)
    assert ["left out" in chosen(cast, sal, at).text for at in range(3)] == [True, True, False]
