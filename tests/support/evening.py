"""An evening that a long campaign can be copied from."""

from tests.support.reviewing import free_roll

ROLLS_AN_EVENING = 10


def play_an_evening(cast):
    """At a table of all four games, with secrets, a later change and a loss that comes late."""
    ines, teodor = cast.player, cast.other
    cast.give_luck(1)
    cast.gm.do("horror.adjust-purse", purse="rerolls", amount=1)
    ines.do("lucky6.spend-luck", roll=ines.roll(2, 3, advantage=ines.trait, question="Is it shut?"))
    teodor.roll(5, visibility="gm")
    ines.roll(1, game="horror", attribute="nerve", question="What is in the tank?")
    ines.roll(2, 6, 9, game="fortune")
    teodor.roll(6, 5, 6, game="karma", bonus=[6, 8])
    cast.gm.do("reveal-roll", roll=ines.roll(4, visibility="blind"))
    teodor.roll(4, game="horror", attribute="brawn")
    free_roll(ines, "2d6+1 # Fare", 2, 5)
    free_roll(cast.gm, "d20", 17)
    ines.roll(6, scale="open")
    cast.end()
