"""The handouts that a page shows. However many a campaign has, a page renders only so much."""

from collections.abc import Mapping, Sequence

from campaigns.web.pages import SeatInfo
from rules.audience import Actor
from table.render.documents import HANDOUTS_AT_HAND, HandoutInfo, handout_texts, visible_handouts
from table.render.regions import Context, Target
from table.render.sources import Sources

SECRET_AT_HAND = 30
MOST_ON_A_PAGE = 50
# In characters of text. A handout's buttons, and the GM's choice of each player, count as some.
ROOM_ON_A_PAGE, _BUTTONS, _CHOICE = 250_000, 2_000, 100


Seats = Mapping[int, SeatInfo]


def library_page(sources: Sources, target: Target) -> Context:
    """Return the handouts from the subject's onwards, and the titles of all the others."""
    handouts = visible_handouts(sources.documents.handouts, target.viewer)
    start = next((at for at, each in enumerate(handouts) if each.id == target.subject), 0)
    page = handouts[start : start + MOST_ON_A_PAGE]
    shown = _that_fit(page, handout_texts(page), target.viewer, sources.seats)
    others = (*handouts[:start], *handouts[start + len(shown) :])
    return {"handouts": shown, "titles": [(each.id, each.title) for each in others]}


def at_hand(
    handouts: list[HandoutInfo], texts: Mapping[int, str], viewer: Actor, seats: Seats
) -> Context:
    """Return a player's newest few, or the GM's newest secret ones and the last two shown."""
    own = visible_handouts(handouts, viewer)
    if viewer.gm:
        out = sorted((h for h in own if h.showings), key=lambda h: -max(h.showings.values()))
        secret = [each for each in own if not each.showings][:SECRET_AT_HAND]
        near = sorted(_that_fit([*out[:2], *secret], {}, viewer, seats), key=lambda h: h["id"])
    else:
        near = _that_fit(own[:HANDOUTS_AT_HAND], texts, viewer, seats)
    return {"handouts": near, "more": len(own) - len(near)}


def _that_fit(
    handouts: Sequence[HandoutInfo], texts: Mapping[int, str], viewer: Actor, seats: Seats
) -> list[Context]:
    shown, room = [], ROOM_ON_A_PAGE
    choices = sum(seat.plays for seat in seats.values()) if viewer.gm else 0
    for handout in handouts:
        if room <= 0:
            break
        shown.append(_handout(handout, viewer, seats) | {"text": texts.get(handout.id, "")})
        room -= len(shown[-1]["text"]) + _BUTTONS + _CHOICE * choices
    return shown


def _handout(handout: HandoutInfo, viewer: Actor, seats: Seats) -> Context:
    """Return a handout's context. A player is not told who else has it."""
    shown = {name: getattr(handout, name) for name in ("id", "title", "picture", "kind", "public")}
    if not viewer.gm:
        return shown
    readers = [seats[each] for each in handout.readers if not seats[each].removed]
    others = [seat for seat in seats.values() if seat.plays and seat not in readers]
    return shown | {"readers": readers, "others": others}
