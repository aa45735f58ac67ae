"""The moves of Fortune and Karma: who may make each, and a table on which it would work."""

GM, OWNER, CORRECTOR = "the GM", "its player too", "its player too, if the table allows"


def plain(**arguments):
    return lambda cast: arguments


def with_luck(nature, luck=None, /, **arguments):
    def arrange(cast):
        cast.assign(nature, **luck or {})
        return arguments

    return arrange


def a_triple(nature, **arguments):
    def arrange(cast):
        cast.assign(nature)
        return {"roll": cast.player.roll(2, 2, 2), **arguments}

    return arrange


def a_hundred_due(cast):
    cast.gm.do("fortune.grant-hundred")
    return {}


def a_link(cast):
    cast.assign("connected")
    return {"other": cast.other.character}


def holding(held, /, **arguments):
    def arrange(cast):
        cast.adjust(held, 2)
        return arguments

    return arrange


def a_pool(**arguments):
    """Three successes, whose two spare ones have paid 1 Karma."""
    return lambda cast: {"roll": cast.player.roll(6, 5, 5, bonus=[6, 6]), **arguments}


def a_proposal(priced=None, **arguments):
    return lambda cast: {"proposal": cast.propose(wish="shortcut", price=priced), **arguments}


def a_resource(cast):
    cast.player.do("karma.buy-resource", words="a van", target=4)
    return {"resource": cast.player.sheet["resources"][0]["id"]}


def a_trademark(**arguments):
    def arrange(cast):
        cast.gm.do("karma.give-trademark", name="whip", sides=4)
        return {"trademark": cast.player.sheet["trademarks"][0]["id"], **arguments}

    return arrange


def a_skill(cast):
    cast.player.do("karma.add-trait", kind="skill", name="fencing")
    return {"kind": "skill", "trait": cast.player.sheet["skills"][0]["id"]}


def a_trope_to_lower(cast):
    cast.player.do("karma.lower-trope", trope="combat")
    return {}


LUCK_MOVES = {
    "fortune.roll": (OWNER, plain()),
    "fortune.amend": (GM, a_triple("dialectical", difficulty=1)),
    "fortune.declare": (GM, a_triple("fated", outcome="success")),
    "fortune.narrate": (GM, a_triple("miraculous")),
    "fortune.assign": (CORRECTOR, plain(nature="wild")),
    "fortune.grant-hundred": (GM, plain()),
    "fortune.let-stand": (GM, with_luck("", {"level": -4})),
    "fortune.throw-hundred": (OWNER, a_hundred_due),
    "fortune.set-level": (CORRECTOR, plain(level=3)),
    "fortune.flip": (GM, with_luck("dialectical", {"level": 2}, level=2)),
    "fortune.step-on": (CORRECTOR, with_luck("cyclical")),
    "fortune.set-count": (CORRECTOR, with_luck("stable", count=6)),
    "fortune.set-last-die": (CORRECTOR, with_luck("wild", sides=4)),
    "fortune.link": (OWNER, a_link),
    "fortune.set-cycle": (OWNER, with_luck("cyclical", levels="+2 -2")),
    "fortune.set-target": (OWNER, with_luck("transitional", target=2)),
    "karma.roll": (OWNER, plain()),
    "karma.buy": (OWNER, a_pool(ware="lucky_successes")),
    "karma.rule-on-reward": (GM, a_pool(approved=False)),
    "karma.amend": (GM, a_pool(target=6)),
    "karma.set-discord": (GM, a_pool(discord=True)),
    "karma.rule-on-die": (GM, a_pool(die="1", eliminated=True)),
    "karma.rule-on-successes": (GM, a_pool(successes=5)),
    "karma.rule-on-cost": (GM, a_pool(costly=True)),
    "karma.award": (GM, lambda cast: {"characters": cast.player.character}),
    "karma.adjust": (CORRECTOR, plain(purse="tenths", amount="0.3")),
    "karma.spend-with-note": (OWNER, holding("downtime", purse="downtime", amount=1, note="rest")),
    "karma.buy-karma": (OWNER, plain()),
    "karma.split-pot": (OWNER, holding("pot", pot=2, downtime=1)),
    "karma.step-luck-die": (OWNER, plain(to=4)),
    "karma.set-hero": (CORRECTOR, plain(hero_factor=3)),
    "karma.add-die": (OWNER, plain(name="sharp eyes")),
    "karma.remove-die": (OWNER, lambda cast: {"die": cast.player.sheet["dice"][0]["id"]}),
    "karma.raise-trope": (OWNER, plain(trope="combat", to=8)),
    "karma.lower-trope": (OWNER, plain(trope="combat")),
    "karma.keep-trope": (OWNER, a_trope_to_lower),
    "karma.buy-trademark": (OWNER, plain(name="whip", sides=6)),
    "karma.raise-trademark": (OWNER, a_trademark(to=6)),
    "karma.set-trope": (CORRECTOR, plain(trope="brains", sides=12)),
    "karma.set-trademark": (CORRECTOR, a_trademark(sides=12)),
    "karma.give-trademark": (CORRECTOR, plain(name="whip", sides=12)),
    "karma.add-trait": (OWNER, plain(kind="hook", name="never leaves a friend")),
    "karma.remove-trait": (OWNER, a_skill),
    "karma.buy-resource": (OWNER, plain(words="a van", target=5)),
    "karma.drop-resource": (OWNER, a_resource),
    "karma.nudge-tracker": (OWNER, lambda cast: {"tracker": cast.tracker(), "step": 1}),
    "karma.propose": (OWNER, plain(wish="shortcut", words="the back stairs")),
    "karma.price": (GM, a_proposal(price=2)),
    "karma.drop": (OWNER, a_proposal()),
    "karma.take": (OWNER, a_proposal(2, price=2)),
    "karma.remove-detail": (GM, lambda cast: {"detail": cast.detail()}),
}
