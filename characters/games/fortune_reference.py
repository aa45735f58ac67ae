"""Fortune's tables and numbers, for the rules reference."""

from rules.dice import named, signed
from rules.fortune import hundred, levels, natures, record
from rules.fortune.natures import Nature

# The game's own description of each nature. The mechanics are our rulings, and are in `rules`.
IDEAS = {
    Nature.FATED: "What is meant to happen, happens",
    Nature.NARRATIVE: "What the story needs, happens",
    Nature.MIRACULOUS: "Ordinary, until a wonder comes",
    Nature.DOOMED: "Unlucky for ever, with ruin ahead",
    Nature.MISFORTUNATE: "Unlucky until magic lifts it",
    Nature.FORTUNATE: "Bad luck never sticks",
    Nature.SERENDIPITOUS: "Your good luck rubs off",
    Nature.CALAMITOUS: "Your bad luck rubs off",
    Nature.STABLE: "Slow to change",
    Nature.UNSTABLE: "Quick to change",
    Nature.ERRATIC: "Never settles",
    Nature.CHAOTIC: "Nothing is certain, not even the dice",
    Nature.WILD: "Dice that grow and shrink",
    Nature.RISKY: "All on one die",
    Nature.EVEN: "More dice, fewer surprises",
    Nature.CONNECTED: "One luck between two",
    Nature.INDEBTED: "Luck that is owed to another",
    Nature.DIALECTICAL: "Every swing brings its opposite",
    Nature.CYCLICAL: "Comes and goes like a tide",
    Nature.TRANSITIONAL: "Turning into other luck",
    Nature.DERIVATIVE: "Hangs on something in the story",
}


def context() -> dict[str, object]:
    return {
        "plain": named(hundred.DiceSet.PLAIN.sides),
        "difficulty": record.DIFFICULTY,
        "critical": levels.CRITICAL,
        "exceptional": levels.EXCEPTIONAL,
        "levels": [
            (level, reading.fortune, levels.how_read(level))
            for level, reading in levels.LEVELS.items()
        ],
        "hundred": [
            (str(first) if first == last else f"{first}-{last}", hundred.luck_on(first))
            for first, last, _ in hundred.ROWS
        ],
        "triples": _triples(),
        "to_neutral": levels.TO_NEUTRAL,
        "natures": [(nature, IDEAS[nature]) for nature in Nature],
        "sealed": [nature.label for nature in Nature if nature in natures.SEALED],
        "aura": natures.AURA,
        "sizes": hundred.SIZES,
        "cycle": natures.DEFAULT_CYCLE,
    }


def _triples() -> list[tuple[int, str]]:
    steps = {face: signed(step) for face, step in levels.TRIPLES.items()}
    others = {levels.TO_NEUTRAL: "To neutral", levels.TO_OPPOSITE: "To its opposite"}
    return sorted((steps | others).items())
