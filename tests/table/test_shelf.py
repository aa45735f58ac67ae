"""The order in which handouts are at hand."""

from table.shelf import Shelf
from tests.table.desk import handout, show


def test_each_player_has_handouts_in_the_order_in_which_they_reached_them(cast):
    def titles(person):
        return [each.title for each in Shelf(cast.now).handouts(person.seat.actor)]

    map_, letter = handout(cast, "Map"), handout(cast, "Letter")
    show(cast, map_, cast.other)
    show(cast, letter)
    show(cast, map_, cast.player)
    assert (titles(cast.player), titles(cast.other)) == (["Map", "Letter"], ["Letter", "Map"])
