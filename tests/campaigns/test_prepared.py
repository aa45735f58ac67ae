"""A prepared query answers as its queryset does, whatever it was first built with."""

import pytest
from django.forms.models import model_to_dict

from campaigns.models import Entry
from campaigns.prepared import Prepared, write
from rules.audience import Actor


def entries(campaign, kinds, seat, gm, before):
    rows = Entry.objects.filter(campaign__id=campaign, kind__in=kinds).visible_to(Actor(seat, gm))
    rows = rows if before is None else rows.filter(number__lt=before)
    return rows.select_related("roll").order_by("number")


def columns(rows):
    return [(model_to_dict(e), hasattr(e, "roll") and model_to_dict(e.roll)) for e in rows]


def test_it_gives_the_same_rows_for_each_viewer_and_shape_of_argument(cast):
    prepared, here = Prepared(entries), cast.campaign.pk
    last = [cast.player.roll(4, visibility=each) for each in ("everyone", "gm", "blind", "self")][
        -1
    ]
    sizes = set()
    for person in (cast.gm, cast.player, cast.other):
        for kinds in ((), ("join",), ("lucky6.roll",), ("join", "lucky6.roll")):
            for campaign, before in ((here, None), (here, last), (10**30, -1)):
                asked = (campaign, kinds, person.seat.pk, person.seat.gm, before)
                assert columns(prepared(*asked)) == columns(entries(*asked)), asked
                sizes.add(len(prepared(*asked)))
    assert len(sizes) > 4


def test_a_query_that_changes_its_argument_is_refused(cast):
    with pytest.raises(AssertionError, match="an argument was changed"):
        Prepared(lambda number: Entry.objects.filter(number=number - 1))(3)


def test_a_written_row_reads_back_whole(cast):
    entry = Entry(campaign=cast.now, number=999, kind="say", scene=1, stored_lines=[{"text": "é"}])
    write(entry)
    assert model_to_dict(Entry.objects.get(number=999)) == model_to_dict(entry)
    entry.undone_by, entry.alters = 1000, [1]
    write(entry)
    assert model_to_dict(Entry.objects.get(number=999)) == model_to_dict(entry)
