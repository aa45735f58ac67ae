"""What a printed sheet holds, and for whom. The browser tests put it on paper."""

import pytest

from rules.lucky6.sheet import Affliction, Severity, Sheet, Trait
from rules.registry import GAMES
from table import printing
from tests.fifth import games as fifth_pages
from tests.fifth.rules import SitDown, Wager
from tests.support.cast import Cast, queries
from tests.support.desk import write
from tests.support.markup import read

mixed = pytest.mark.parametrize("game", ["mixed"])


def papers(person, route, *args, **query):
    response = person.get(route, *args, **query)
    assert response.status_code == 200
    return read(response).by_class("paper")


def own(person):
    (paper,) = papers(person, "print-character", person.character)
    return paper


def tallies(paper):
    return [each.text for each in paper.by_class("tally")]


def summaries(paper):
    return " ".join(each.text for each in paper.by_class("summary"))


@mixed
def test_a_sheet_has_every_games_numbers_as_they_stand_and_no_form_control(cast):
    cast.give_luck(2)
    cast.harm("medium", "<b>gashed</b> arm")
    cast.gm.do("horror.adjust-track", track="sanity", amount=-1)
    cast.gm.do("horror.give-episode", face=5)
    cast.assign(level=-2, reason="born under a ladder")
    cast.adjust("tenths", "1.5")
    cast.house_field("Rations", counter="on", start=4, most=6)
    paper = own(cast.player)

    assert {"Luck points 2", "Character Points 6.5", "Rations 4 of 6"} <= set(tallies(paper))
    for words in ("<b>gashed</b> arm", "3 of 4 left", "unable to act for 3 minutes", "a ladder"):
        assert words in paper.text
    (level,) = (each for each in paper if "aria-current" in each.attributes)
    assert level.text == "−2 Specially bad low die"
    assert not {each.tag for each in paper} & {"input", "textarea", "select", "button"}


@mixed
def test_the_summary_follows_the_campaigns_options(cast):
    options = {
        "lucky6-many_spends": "as many as you have",
        "lucky6-reveal_each": "for each character",
        "horror-halve_only_brawn": "Brains plus half of Brawn",
        "fortune-triples_move_all": "anybody's luck",
        "fortune-criticals_fade": "eases by one",
        "karma-any_one_is_costly": "shows any 1",
    }
    before = summaries(*papers(cast.player, "print-blank"))
    cast.choose(dict.fromkeys(options, "True"))
    after = summaries(*papers(cast.player, "print-blank"))
    for words in options.values():
        assert words in after
        assert words not in before


@mixed
def test_a_blank_sheet_has_the_gms_fields_and_nobodys_words_for_all_games_or_one(cast):
    cast.house_field("Debts")
    (whole,) = papers(cast.watcher, "print-blank")
    assert all(game.title in whole.text for game in GAMES.values())
    assert "Debts" in whole.text
    assert not any(word in whole.text for word in ("Ines", "customs", "None"))
    (one,) = papers(cast.player, "print-blank", game="horror")
    assert [key for key, game in GAMES.items() if game.title in one.text] == ["horror"]


def test_a_game_that_a_character_has_not_joined_yet_is_printed_blank(cast):
    cast.switch_to("lucky6", "karma")
    paper = own(cast.player)
    assert "customs officer" in paper.text
    assert "Story Luck" in tallies(paper)


def test_the_party_is_printed_without_npcs_the_retired_or_the_ready_made(cast):
    def names(route, *args):
        return [paper.name for paper in papers(cast.gm, route, *args)]

    assert names("print-ready-made") == []
    wren, purser = cast.create(cast.gm, "Wren"), cast.npc(revealed=True)
    assert names("print-party") == ["Ines", "Teodor"]
    assert names("print-ready-made") == names("print-character", wren) == ["Wren"]
    cast.gm.do("retire", how="dead")
    assert names("print-party") == ["Teodor"]
    assert "Retired: dead" in own(cast.player).text
    assert cast.gm.get("print-character", purser).status_code == 404
    assert cast.player.get("print-character", wren).status_code == 403


@mixed
def test_no_print_holds_a_secret_of_the_gms_and_a_players_holds_no_other_players(cast):
    ines = cast.player.character
    write(cast.gm, "note.gm", "zqgmnotes")
    write(cast.gm, f"note.character-{ines}", "zqonines")
    cast.npc("zqlurker", notes="zqplan")
    cast.tracker("zqtracker", hidden="on")
    cast.gm.post("add-handout", title="zqhandout")
    cast.other.reword(cast.other.field("notes"), "olusnotes")

    for_pat = cast.player.get("print-character", ines).text + cast.player.get("print-blank").text
    to_hand_out = cast.gm.get("print-party").text
    for secret in ("zqgmnotes", "zqonines", "zqlurker", "zqplan", "zqtracker", "zqhandout"):
        assert secret not in for_pat + to_hand_out
    assert "olusnotes" in to_hand_out
    assert "olusnotes" not in for_pat


@mixed
def test_a_bigger_party_costs_no_more_queries(cast):
    few = queries(lambda: cast.gm.get("print-party"))
    for number in range(3):
        cast.join(f"Player {number}", f"Character {number}")
    assert queries(lambda: cast.gm.get("print-party")) == few


def test_the_sheet_and_the_preview_lead_to_each_other_in_the_same_seat(cast):
    pat, as_seat = cast.player, f"?seat={cast.player.seat.pk}"
    assert pat.url("print-character", pat.character) + as_seat in pat.home().text
    links = [each["href"] for each in read(pat.get("print-character", pat.character)).all("a")]
    assert links == [pat.url("sheet", pat.character) + as_seat, pat.url("print-blank") + as_seat]


class WagerCast(Cast):
    game = Wager()

    @staticmethod
    def creation(who, name, trait):
        return SitDown(character=who)


def test_a_game_with_no_design_for_paper_is_printed_field_by_field(db, monkeypatch):
    monkeypatch.setitem(GAMES, Wager.key, WagerCast.game)
    monkeypatch.setattr("characters.games.__path__", list(fifth_pages.__path__))
    cast = WagerCast(monkeypatch)
    assert "Chips 3" in own(cast.player).text
    (blank,) = papers(cast.player, "print-blank")
    assert "Chips Notes" in blank.text
    assert Wager.pitch in summaries(blank)


def test_lists_and_records_are_put_into_words_field_by_field():
    sheet = Sheet(
        traits=(Trait(id="1", name="nosy"), Trait(id="2", name="tall")),
        afflictions=(Affliction(id="3", severity=Severity.LIGHT, name="winded"),),
    )
    assert dict(printing.facts_of(GAMES["lucky6"], sheet)) == {
        "traits": "nosy; tall",
        "gear": "",
        "afflictions": "severity: light, name: winded, treated: no",
        "luck": "0",
        "out": "",
    }
