"""The filter on a query and the predicate on a row are one rule."""

from itertools import product

import pytest

from campaigns.models import Entry
from rolls.models import Roll
from rules.audience import ANY_PLAYER, Audience, Circle

pytestmark = pytest.mark.postgres


def test_the_filter_and_the_predicate_agree_on_every_audience_and_viewer(cast):
    seats = [person.seat for person in (cast.gm, cast.player, cast.other)]
    audiences = list(product(Circle, [None, *(seat.pk for seat in seats)]))
    rolls = [cast.player.roll(3) for _ in audiences]
    for (circle, confidant), roll in zip(audiences, rolls, strict=True):
        entry = cast.entry(roll)
        for row in (entry, entry.roll):
            row.audience = Audience(circle, confidant)
            row.save()
    for model, viewer in product((Entry, Roll), (ANY_PLAYER, *(seat.actor for seat in seats))):
        by_predicate = {row for row in model.objects.all() if row.audience.includes(viewer)}
        assert set(model.objects.visible_to(viewer)) == by_predicate
        assert 0 < len(by_predicate) < model.objects.count()


def test_the_filter_gives_each_viewer_the_rolls_that_the_rules_let_them_see(cast):
    for visibility in ("everyone", "gm", "blind", "self"):
        cast.player.roll(3, visibility=visibility)

    def seen_by(person):
        return {row.record["visibility"] for row in Roll.objects.visible_to(person.seat.actor)}

    assert seen_by(cast.player) == {"everyone", "gm", "self"}
    assert seen_by(cast.gm) == {"everyone", "gm", "blind"}
    assert seen_by(cast.other) == {"everyone"}
