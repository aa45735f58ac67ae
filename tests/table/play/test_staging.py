"""Scenes that are prepared ahead, and playing them."""

import pytest

from table.play.store import load_table
from tests.support.cast import KEY, entry_of, nothing_written
from tests.support.desk import done, plan, refused, write
from tests.support.markup import read
from tests.support.moves import every_game

STALE = (409, "That scene is no longer the one being played.")


def stage(cast):
    table = load_table(cast.now)
    traits = [trait.name for trait in table.scene.traits]
    return table.scene.number, table.scene.title, traits, [who.name for who in table.npcs]


def the_hold(cast):
    npcs = {"name": "cultist x2", "notes": "want the key"}, {"name": "cultist"}, {"name": "Bosun"}
    return plan(cast, "The hold", *npcs, traits="dark\n\n  knee-deep   water\nfog", notes="*Rats*")


@every_game
def test_a_prepared_scene_dresses_the_present_one_and_its_npcs_arrive_hidden_and_numbered(cast):
    cast.gm.do("add-scene-trait", name="fog")
    number, cursor = the_hold(cast), cast.cursor
    assert stage(cast) == (1, "", ["fog"], [])
    assert cast.gm.page().by_id(f"set-plan-{number}").text == "The hold"

    entry = entry_of(cast.gm.post("play-plan", number, scene=1, key=KEY))
    with nothing_written():
        assert entry_of(cast.gm.post("play-plan", number, scene=1, key=KEY)) == entry
    npcs = ["Cultist 1", "Cultist 2", "Cultist 3", "Bosun"]
    assert stage(cast) == (1, "The hold", ["fog", "dark", "knee-deep water"], npcs)
    arrived = [(who.hidden, who.notes) for who in load_table(cast.now).npcs]
    assert arrived == [(True, "want the key")] * 2 + [(True, "")] * 2
    assert cast.gm.page().by_id("plans").text == "Rats"
    for source, html in cast.player.everything(cursor).items():
        assert "The hold" in html, source
        assert not any(secret in html for secret in ("Cultist", "Bosun", "Rats")), source


def test_played_after_an_ending_it_winds_up_the_old_scene_and_one_undo_takes_all_back(cast):
    cast.gm.do("add-scene-trait", name="gulls")
    cast.harm("light", "Shivering")
    cast.npc("cultist")
    number, before = the_hold(cast), stage(cast)
    entry = entry_of(cast.gm.post("play-plan", number, scene=1, ending="yes"))
    npcs = ["Cultist", "Cultist 2", "Cultist 3", "Cultist 4", "Bosun"]
    after = (2, "The hold", ["dark", "knee-deep water", "fog"], npcs)
    assert (stage(cast), cast.player.afflictions) == (after, {})

    cast.gm.undo(entry)
    assert (stage(cast), cast.player.afflictions) == (before, {"light": "Shivering"})
    for source, html in cast.player.everything().items():
        assert "Bosun" not in html, source
    done(cast.gm.post("play-plan", number, scene=1, ending="yes"))
    assert stage(cast) == after


def test_a_stale_page_plays_nothing(cast):
    number = the_hold(cast)
    cast.end()
    assert refused(cast.gm.post, "play-plan", number, scene=1) == STALE
    assert refused(cast.gm.post, "play-plan", number, scene=1, ending="yes") == STALE
    missing = "There is no such prepared scene."
    assert refused(cast.elsewhere.post, "play-plan", number, scene=1)[1] == missing
    done(cast.gm.post("delete-plan", number))
    assert refused(cast.gm.post, "play-plan", number, scene=2)[1] == missing


@pytest.mark.parametrize("game", ["mixed"])
def test_a_planned_npc_gets_its_sheets_as_prepared_and_a_dropped_one_does_not_come(cast):
    eel = {"name": "Eel", "traits": "slippery, long", "wounds": "4", "creature": "on"}
    number = plan(cast, "The tank", {"name": "Keeper"}, eel)
    keeper = cast.campaign.plans.get().npcs[0].id
    done(cast.gm.post("drop-planned-npc", number, keeper))
    assert "Keeper" not in read(cast.gm.get("prep")).by_id(f"planned-{number}").text
    done(cast.gm.post("play-plan", number, scene=1))
    npc = cast.campaign.characters.get(npc=True)
    assert [trait["name"] for trait in npc.sheets["lucky6"]["traits"]] == ["slippery", "long"]
    enemy = npc.sheets["horror"]
    assert (npc.name, enemy["most"], enemy["creature"]) == ("Eel", 4, True)


def test_a_mistake_in_a_plan_is_refused_with_its_cause_and_brings_nobody_on(cast):
    number = plan(cast, "The hold", {"name": "Bosun"})
    for npc, why in [
        ({"name": "rat x21"}, "Add from 1 to 20 at a time."),
        ({"name": "rat", "traits": "a" * 81}, "Keep each trait to 80 characters."),
        ({"name": " "}, "This can't be empty."),
    ]:
        assert refused(cast.gm.post, "plan-npc", number, **npc) == (422, why)
    write(cast.gm, f"plan.{number}.traits", "a" * 81)
    status, why = refused(cast.gm.post, "play-plan", number, scene=1)
    assert (status, why.startswith("Keep each trait to 80 characters: “aaa")) == (422, True)
    write(cast.gm, f"plan.{number}.traits", "\n".join(map(str, range(200))), base="a" * 81)
    answer = refused(cast.gm.post, "play-plan", number, scene=1, ending="yes")
    assert answer == (409, "That list is full at 50. Remove something first.")


def test_its_notes_outlast_a_renaming_and_an_undo_puts_it_back_on_offer(cast):
    number = the_hold(cast)
    played = entry_of(cast.gm.post("play-plan", number, scene=1))
    cast.gm.reword("scene.1..title", "The bilge", "The hold")
    assert "Rats" in cast.gm.page().by_id("plans").text
    cast.gm.undo(played)
    assert cast.gm.page().by_id(f"set-plan-{number}").text == "The hold"
