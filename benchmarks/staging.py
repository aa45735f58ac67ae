"""Filling a database by the product's own services. `benchmarks.stagehand` runs it."""

import io
import json
from urllib.parse import urlencode

from django.contrib.auth.models import User
from django.db import connection
from django.http import QueryDict
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from benchmarks import cast
from benchmarks.orders import ROLLS_A_SCENE, Order, Place, Staged
from benchmarks.years import Years
from campaigns import handouts, papers, plans, seating, services, sessions, talk
from campaigns.models import Campaign, Seat
from rules.npcs import RevealAllNpcs
from rules.registry import GAMES
from rules.story import EndScene
from rules.table import HouseRules
from rules.trackers import AddTracker
from table.casting import add_npcs
from table.files import character, packing, unpacking
from table.forms import npc_steps, read_move
from table.playing import make_move
from toughluck.demo.staging import set_scene

MOST_PLAYED = 1000  # any more are copies of these


def stage(order: Order) -> list[Staged]:
    gm = _set_the_table(order)
    _play(gm, min(order.rolls, MOST_PLAYED))
    if order.rolls > MOST_PLAYED:
        Years(Campaign.objects.get(pk=gm.campaign_id)).repeat_until(order.rolls // MOST_PLAYED)
        _play(gm, 2 * ROLLS_A_SCENE)
    campaigns = [Campaign.objects.get(pk=gm.campaign_id)]
    archive = b"".join(packing.archive_for(gm)) if order.copies > 1 else b""
    for _ in range(order.copies - 1):
        user, _ = User.objects.get_or_create(username="keeper")
        copy = unpacking.bring_in(user, "copy.zip", io.BytesIO(archive)).campaign
        copy.seats.update(user=None)
        campaigns.append(copy)
    staged = [Staged(_places(each), each.scene) for each in campaigns]
    staged[0].queries = _queries(staged[0])
    return staged


def _set_the_table(order: Order) -> Seat:
    options = {key: GAMES[key].options() for key in order.games}
    gm = services.found_campaign(services.Setup("The Night Ferry", HouseRules(), options), None)
    for number in range(order.players):
        seat = seating.join(gm.campaign, f"Player {number + 1}")
        file = json.dumps(cast.character_file(number, order.games)).encode()
        character.bring_in(seat, "character.json", file)
    steps = npc_steps(gm.campaign.games_on, QueryDict("traits=dripping wet, patient&wounds=2"))
    add_npcs(gm, "passenger x3", steps)
    make_move(gm, RevealAllNpcs())
    add_npcs(gm, "The Pilot", steps)
    for name in ("The tide", "Suspicion"):
        make_move(gm, AddTracker(name=name))
    for topic in ("premise", "gm", "party"):
        papers.write(gm, f"paper.note.{topic}", cast.PROSE * 8, "")
    for number in range(6):
        handout = handouts.prepare(gm, f"Notice {number}", clue=True, text=cast.PROSE * 4)
        if number % 2:
            handouts.show(gm, handout.pk, None)
        plans.prepare(gm, f"Deck {number}")
    sessions.start(gm)
    return gm


def _play(gm: Seat, rolls: int) -> None:
    players = list(zip(gm.campaign.seats.filter(gm=False), _places(gm.campaign)[1:], strict=True))
    throw = gm.campaign.games_on[0].main_roll
    for number in range(rolls):
        if number % ROLLS_A_SCENE == 0:
            make_move(gm, EndScene(scene=Campaign.objects.get(pk=gm.campaign_id).scene))
            set_scene(gm, "Down to the car deck", *cast.SCENE)
        seat, place = players[number % len(players)]
        if number % 4 == 0:
            talk.say(seat, cast.PROSE)
        form = QueryDict(
            urlencode([*place.fields, ("question", f"Does the door hold? ({number})")])
        )
        make_move(seat, read_move(throw, form))


def _places(campaign: Campaign) -> list[Place]:
    game, places = campaign.games_on[0], []
    for seat in campaign.seats.prefetch_related("characters"):
        place = Place(reverse("take-seat", args=[seat.token]), campaign.get_absolute_url())
        for who in seat.characters.all():
            place.page = f"{reverse('sheet', args=[campaign.pk, who.pk])}?seat={seat.pk}"
            place.roll = reverse("move", args=[campaign.pk, game.main_roll.key])
            usual = cast.usual_roll(game.key, who.sheets[game.key])
            place.fields = [("character", str(who.pk)), *usual]
        places.append(place)
    return places


def _queries(staged: Staged) -> dict[str, int]:
    gm, player = staged.places[:2]
    counts = {}
    for name, place in (("dashboard", gm), ("sheet", player)):
        client = Client(headers={"Host": "127.0.0.1"})
        client.get(place.link)
        with CaptureQueriesContext(connection) as queries:
            assert client.get(place.page).status_code == 200
        counts[name] = len(queries)
    return counts
