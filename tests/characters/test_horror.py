"""Founding a Horror campaign, and making a character in it."""

import pytest
from django.urls import reverse

from campaigns.models import Campaign
from tests.support.cast import nothing_written
from tests.support.creation import WORDS, placed
from tests.support.markup import read


@pytest.fixture
def game():
    return "horror"


def derived(page):
    rows = page.by_id("derived")
    return {a.text: b.text for a, b in zip(rows.all("dt"), rows.all("dd"), strict=True)}


def redraw(person, **fields):
    with nothing_written():
        response = person.post("new-character", redraw="horror", **fields)
    assert response.status_code == 200
    return read(response)


def found(cast, **typed):
    return cast.gm.submit(reverse("new-campaign"), {"name": "The Weir", "game": "horror"} | typed)


@pytest.mark.parametrize(
    ("options", "nerve", "items"),
    [({}, "3", "1"), ({"horror-halve_only_brawn": True, "horror-base_allowance": 2}, "5", "3")],
)
def test_a_campaigns_options_decide_nerve_and_starting_items(cast, options, nerve, items):
    assert found(cast, **options).status_code == 302
    campaign = Campaign.objects.get(name="The Weir")
    assert campaign.games == ["horror"]
    shown = derived(redraw(cast.join("Noor", campaign=campaign), **placed(2, 4, 3, 1)))
    assert shown == {"Wounds": "3", "Sanity": "4", "Nerve": nerve, "Items": items}


@pytest.mark.parametrize("allowance", ["-1", "some", "1000"])
def test_a_bad_allowance_gets_a_message_and_horror_stays_chosen(cast, allowance):
    with nothing_written():
        response = found(cast, **{"horror-base_allowance": allowance})
    page = read(response)
    assert response.status_code == 422
    assert page.problem_with("horror-base_allowance")
    assert (page.fields["game"], page.fields["name"]) == ("horror", "The Weir")


def test_a_mistake_in_the_options_of_a_game_that_was_not_chosen_is_no_obstacle(cast):
    assert found(cast, **{"lucky6-starting_luck": "lots"}).status_code == 302


def test_the_settings_change_nerve_for_sheets_that_exist(cast):
    cast.choose({"horror-halve_only_brawn": True})
    assert cast.now.games == ["horror"]
    roll = cast.player.roll(2, attribute="nerve")
    assert "Nerve 5" in cast.player.page().entries[roll].text


def test_a_new_character_has_what_was_placed_and_typed(cast):
    noor = cast.join("Noor")
    response = noor.submit(noor.url("new-character"), WORDS | placed(3, 2, 4, 1))
    noor.character = noor.seat.characters.get().pk
    assert response.url.startswith(noor.url("sheet", noor.character))
    assert noor.sheet["scores"] == {"class": 3, "brains": 2, "brawn": 4, "reflex": 1}
    assert cast.left("wounds", noor.character) == "4 of 4"
    assert cast.left("sanity", noor.character) == "2 of 2"
    assert all(words in noor.page().by_id("sheet").text for words in list(WORDS.values())[1:])
    added = [noor.attempt("horror.add-equipment", name=name).status_code for name in "abc"]
    assert added == [204, 204, 409]


@pytest.mark.parametrize("scores", [(4, 4, 2, 1), (1, 2, 3, None), (None,) * 4, (1, 2, 3, 5)])
def test_a_bad_placement_gets_one_message_and_keeps_what_was_typed(cast, scores):
    noor = cast.join("Noor")
    with nothing_written():
        response = noor.post("new-character", **WORDS, **placed(*scores))
    page = read(response)
    assert response.status_code == 422
    assert page.text.count("1, 2, 3 and 4, each number once") == 1
    kept = WORDS | {name: n for name, n in placed(*scores).items() if n != "5"}
    assert kept.items() <= page.fields.items()


def test_a_missing_terror_gets_a_message_beside_it_and_keeps_the_placement(cast):
    noor, typed = cast.join("Noor"), WORDS | placed(1, 2, 3, 4) | {"horror-terror": " "}
    with nothing_written():
        page = read(noor.post("new-character", **typed))
    assert page.problem_with("horror-terror")
    assert placed(1, 2, 3, 4).items() <= page.fields.items()


def test_derived_values_and_cautions_follow_each_number_as_it_is_placed(cast):
    noor = cast.join("Noor")
    assert set(derived(noor.page()).values()) == {"?"}
    page = redraw(noor, **placed(1, 1, None, "junk"))
    assert derived(page) == {"Wounds": "?", "Sanity": "1", "Nerve": "?", "Items": "0"}
    assert "Brains 1 rarely survives one fright" in page.by_id("derived").text
    assert "each number once" not in page.text


def test_roll_one_for_me_fills_in_a_character_that_needs_only_a_name(cast):
    noor, suggestions = cast.join("Noor"), []
    for faces in ([1] * 8, [4, 3, 2, 1, 12, 12, 12, 12]):
        cast.dice.extend(faces)
        suggestions.append(redraw(noor, suggest="yes"))
    first, second = suggestions
    assert all(first.fields[name] != second.fields[name] for name in first.fields)
    assert derived(second)["Wounds"] == second.fields["horror-brawn"]
    assert noor.post("new-character", name="Noor", **second.fields).status_code == 302


def test_roll_one_for_me_keeps_a_players_own_words_and_replaces_its_own(cast):
    cast.dice.extend([1] * 8)
    typed = {"horror-occupation": "lamplighter", "horror-hobby": "caving"}
    fields = redraw(cast.join("Noor"), suggest="yes", **typed).fields
    assert (fields["horror-occupation"], fields["horror-hobby"]) == ("lamplighter", "beekeeping")


def test_only_a_step_that_the_form_has_can_be_redrawn(cast):
    noor = cast.join("Noor")
    for step in ("lucky6", "", "\0"):
        assert noor.post("new-character", redraw=step).status_code == 404


def test_a_player_whose_character_died_makes_another_and_can_still_read_the_first(cast):
    cast.lose("wounds", 3)
    cast.gm.do("horror.rule-on-fate", dead=True)
    assert cast.player.attempt("horror.test").status_code == 409
    response = cast.player.post("new-character", **WORDS, **placed(1, 2, 3, 4))
    assert cast.player.get("table").url == response.url
    assert "dead" in cast.player.page().text
    assert cast.player.seat.characters.count() == 2
