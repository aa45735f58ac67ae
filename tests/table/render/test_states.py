"""Every page and region, for every viewer, as a table goes through fights and their aftermath."""

import pytest

from tests.support.page_checks import assert_all_is_drawn, marked

pytestmark = pytest.mark.slow


def enemies(cast):
    cast.npc(f"{marked('Lurker')} x2", traits=marked("trait"))
    npc = cast.npc(marked("Purser"), revealed=True, traits=marked("trait"))
    for field in ("description", "notes"):
        cast.gm.reword(f"character.{npc}..{field}", marked(field))
    return npc


def an_obstacle(cast, npc):
    cast.ask(cast.player, cast.other, target=npc, attribute="brawn", question=marked("request"))
    cast.gm.do("dismiss-npc", character=npc)
    assert "no longer in the story" in cast.player.page().by_id("prompt").text
    assert cast.player.request is None


def a_lucky_6_evening(cast):
    gm, ines, teodor, npc = cast.gm, cast.player, cast.other, enemies(cast)
    ines.roll(5, target=npc, weapon="hand")
    cast.ask(teodor, defend=True, target=npc, disadvantage=f"typed:{marked('factor')}")
    yield "harm to confirm, and a request"
    gm.do("lucky6.start-combat")
    gm.do("lucky6.declare", character=npc, words=marked("plan"))
    ines.do("lucky6.declare", words=marked("declaration"))
    teodor.roll(1, 1, request=teodor.request)
    teodor.roll(5, target=ines.character, weapon="deadly")
    cast.harm("heavy", marked("blow"))
    for _ in range(2):
        gm.do("lucky6.harm", character=npc, severity="heavy", name=marked("wound"))
    yield "a round"
    gm.do("lucky6.end-round", round=1)
    yield "the fallen"
    gm.undo(cast.cursor)
    an_obstacle(cast, npc)
    yield "an obstacle"
    cast.end("scene")
    gm.do("lucky6.rule-on-fate", dead=True)
    cast.end("adventure")
    yield "dead"


def a_horror_evening(cast):
    gm, ines, teodor, npc = cast.gm, cast.player, cast.other, enemies(cast)
    cast.choose({"one_shot": False, "players_correct": True})
    for person in (ines, teodor):
        person.do("horror.add-equipment", name=marked("weapon"), weapon=True)
        person.do("horror.add-aspect", kind="terror", name=marked("terror"))
        person.do("horror.give-episode", face=2)
    teodor.roll(6, item=marked("item"))
    fright = ines.roll(1, 4, attribute="nerve", question=marked("fright"))
    ines.do("horror.ask-question", question=fright, words=marked("question"))
    ines.roll(1, 3, attribute="nerve")
    cast.fight(6)
    yield "frights, and initiative half rolled"
    teodor.roll(5, request=teodor.request)
    gm.do("horror.answer-question", question=fright, answer="No")
    weapon = teodor.sheet["equipment"][0]["id"]
    teodor.roll(6, 6, attribute="brawn", target=npc, weapon=weapon, modifier=weapon)
    cast.give("rerolls", 1)
    ines.roll(1, 1, attribute="brawn", defend=True, target=npc)
    yield "a fight with a tie and a held loss"
    an_obstacle(cast, npc)
    cast.lose("wounds", 3, character=teodor.character)
    yield "an obstacle, and somebody unconscious"
    gm.do("horror.rule-on-fate", character=teodor.character, dead=False)
    cast.give("xp", 30)
    cast.end("adventure")
    ines.do("horror.buy-acquisition", name=marked("purchase"))
    yield "the aftermath"
    teodor.do("horror.pay-price", price="retire")
    cast.fight()
    cast.lose("wounds", 3)
    gm.do("horror.rule-on-fate", dead=True)
    yield "dead, in a fight with nobody left"


EITHER = ("Ines", "Teodor", "Lurker", "Purser", "description", "notes", "request")


def test_every_state_of_a_lucky_6_table_is_drawn_safely(cast):
    typed = ("trait", "factor", "plan", "declaration", "blow", "wound")
    assert_all_is_drawn(cast, a_lucky_6_evening, EITHER + typed)


@pytest.mark.parametrize("game", ["horror"])
def test_every_state_of_a_horror_table_is_drawn_safely(cast):
    typed = ("weapon", "terror", "item", "fright", "question", "purchase")
    assert_all_is_drawn(cast, a_horror_evening, EITHER + typed)
