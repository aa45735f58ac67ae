"""The handouts that a page shows. However many a campaign has, a page renders only so much."""

from collections.abc import Sequence

from campaigns.models import Handout
from table.view import Context, View

HANDOUTS_AT_HAND = 5
SECRET_AT_HAND = 30
MOST_ON_A_PAGE = 50
# In characters of text. A handout's buttons, and the GM's choice of each player, count as some.
ROOM_ON_A_PAGE, _BUTTONS, _CHOICE = 250_000, 2_000, 100


def page(view: View, first: int | None) -> Context:
    """Return the handouts from the one with this id onwards, and the titles of all the others."""
    handouts = view.shelf.handouts(view.viewer)
    start = next((at for at, each in enumerate(handouts) if each.pk == first), 0)
    shown = _that_fit(view, handouts[start : start + MOST_ON_A_PAGE], with_text=True)
    others = (*handouts[:start], *handouts[start + len(shown) :])
    return {"handouts": shown, "titles": [(each.pk, each.title) for each in others]}


def at_hand(view: View) -> Context:
    """For a player the newest few. For the GM, the newest secret ones and the last two shown."""
    handouts = view.shelf.handouts(view.viewer)
    if view.viewer.gm:
        out = [each for each in handouts if each.showings]
        out.sort(key=lambda each: -max(each.showings.values()))
        secret = [each for each in handouts if not each.showings][:SECRET_AT_HAND]
        near = _that_fit(view, [*out[:2], *secret], with_text=False)
        near.sort(key=lambda each: each["id"])
    else:
        near = _that_fit(view, handouts[:HANDOUTS_AT_HAND], with_text=True)
    return {"handouts": near, "more": len(handouts) - len(near)}


def _that_fit(view: View, handouts: Sequence[Handout], *, with_text: bool) -> list[Context]:
    texts = view.shelf.texts_of(handouts) if with_text else {}
    shown, room = [], ROOM_ON_A_PAGE
    for handout in handouts:
        if room <= 0:
            break
        shown.append(_handout(view, handout) | {"text": texts.get(handout.pk, "")})
        room -= len(shown[-1]["text"]) + _BUTTONS + _CHOICE * len(view.players) * view.viewer.gm
    return shown


def _handout(view: View, handout: Handout) -> Context:
    """A player is not told who else has it."""
    shown = {name: getattr(handout, name) for name in ("id", "title", "picture", "kind", "public")}
    if not view.viewer.gm:
        return shown
    readers = [view.seats[each] for each in view.shelf.readers(handout)]
    readers = [seat for seat in readers if not seat.removed]
    others = [seat for seat in view.players if seat not in readers]
    return shown | {"readers": readers, "others": others}
