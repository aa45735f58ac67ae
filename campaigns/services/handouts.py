"""Handouts and clues: prepared in secret, then shown to everybody or to some."""

import re
from collections.abc import Collection, Mapping

from campaigns import journal, limits, pictures
from campaigns.models import Campaign, Handout, Seat
from campaigns.rights import demand_gm
from campaigns.text import markdown
from rules.audience import Audience, Circle
from rules.refusal import Reason, Refusal
from rules.turn import Line


def handout_in(campaign: Campaign, handout_id: int) -> Handout:
    handout = campaign.handouts.filter(id=handout_id).first()
    if handout is None:
        raise Refusal(Reason.MISSING, "There is no such handout.")
    return handout


def prepare(gm: Seat, title: str, *, clue: bool, text: str = "", key: str = "") -> Handout:
    with journal.gm_action(gm, key) as action:
        limits.demand_room(action.campaign.handouts.all(), limits.MOST_HANDOUTS, "handouts")
        action.record_quietly("prepare-handout")
        return action.campaign.handouts.create(title=title, clue=clue, text=text)


def show(gm: Seat, handout_id: int, seats: Collection[int] | None, key: str = "") -> None:
    """To these players as well as any who have it; with None, to everybody."""
    demand_gm(gm)
    markdown.rendered(handout_in(gm.campaign, handout_id).text)  # cached before screens need it
    with journal.gm_action(gm, key) as action:
        handout = handout_in(action.campaign, handout_id)
        had = set(handout.readers.all())
        new = [s for s in action.campaign.seats.all() if s.plays and s.pk in (seats or ())]
        new = [seat for seat in new if seat not in had]
        if handout.public:
            raise Refusal(Reason.NO_EFFECT, "Everybody has that already.")
        if seats is not None and not new:
            raise Refusal(Reason.INVALID, "Choose a player who doesn't have it yet.")
        readers = ["all"] if seats is None else [str(seat.pk) for seat in new]
        handout.showings |= dict.fromkeys(readers, action.campaign.last_entry)
        handout.public = seats is None
        handout.save()
        handout.readers.add(*new)
        if handout.public:
            action.record("show-handout", [_line(handout, "everybody")])
        # An entry has one confidant, and a reader is not told who else has it.
        for seat in new:
            action.record("show-handout", [_line(handout, seat.name)], Audience(Circle.GM, seat.pk))


def _line(handout: Handout, whom: str) -> Line:
    text = f"A {handout.kind} for {whom}: {handout.title}"
    return Line(text, notable=True, link=link_to(handout))


def link_to(handout: Handout) -> str:
    return f"handouts/#handout-{handout.pk}"


def relinked(link: str, ids: Mapping[int, int]) -> str:
    """The same link where handouts have other ids. One that was deleted stays nowhere."""
    return re.sub(r"(?<=#handout-)[0-9]{1,18}", lambda old: str(ids.get(int(old[0]), 0)), link)


def take_back(gm: Seat, handout_id: int, seats: Collection[int] = (), key: str = "") -> None:
    """From these players; with none, from everybody."""
    with journal.gm_action(gm, key) as action:
        handout = handout_in(action.campaign, handout_id)
        keep = [seat for seat in handout.readers.all() if seats and seat.pk not in seats]
        handout.public = False
        handout.showings = {str(seat.pk): handout.reached(seat.actor) for seat in keep}
        handout.save()
        handout.readers.set(keep)
        action.record_quietly("take-back-handout")


def set_picture(gm: Seat, handout_id: int, picture: str) -> None:
    with journal.gm_action(gm) as action:
        handout = handout_in(action.campaign, handout_id)
        pictures.discard_later(gm.campaign_id, handout.picture)
        handout.picture = picture
        handout.save()
        action.record_quietly("set-picture")


def delete(gm: Seat, handout_id: int, key: str = "") -> None:
    with journal.gm_action(gm, key) as action:
        handout = handout_in(action.campaign, handout_id)
        pictures.discard_later(gm.campaign_id, handout.picture)
        handout.delete()
        action.record_quietly("delete-handout")
