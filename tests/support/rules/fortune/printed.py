"""The game's tables, written out apart from the code that is tested against them."""

# Which of the sorted dice a level reads, and what it adds.
READINGS = {
    -3: ("low", -3),
    -2: ("low", 0),
    -1: ("middle", -1),
    0: ("middle", 0),
    1: ("middle", 1),
    2: ("high", 0),
    3: ("high", 3),
}
# Where each row of the triples table takes a level of -1, and one of +2 if nothing stopped it.
TRIPLES = {
    1: (-5, -2),
    2: (-2, 1),
    3: (0, 3),
    4: (-3, 0),
    5: (0, 0),
    6: (2, 5),
    7: (3, 6),
    8: (-4, -1),
    9: (1, -2),
    10: (1, 4),
}

_LEVELS = {-4: "87-89", -3: "1-2", -2: "12", -1: "44", 0: "14-21"}
_LEVELS |= {1: "4-6", 2: "41-43", 3: "13", 4: "7"}
_DICE = {
    "pathetic": ("65-66", (4, 4, 4)),
    "bad": ("28-30", (6, 6, 6)),
    "low": ("47-48", (8, 8, 8)),
    "good": ("31-33", (12, 12, 12)),
    "great": ("37-39", (20, 20, 20)),
    "reduced": ("77-78", (4, 6, 8)),
    "lowered": ("67-68", (6, 8, 10)),
    "waning": ("57-58", (8, 10, 12)),
    "waxing": ("8-10", (10, 12, 20)),
    "strange_a": ("25-27", (4, 8, 12)),
    "strange_b": ("34-36", (6, 10, 20)),
    "strange_c": ("45-46", (4, 6, 12)),
    "strange_d": ("49-50", (4, 10, 12)),
    "strange_e": ("52-54", (6, 8, 12)),
    "strange_f": ("55-56", (6, 12, 20)),
    "strange_g": ("70-72", (8, 10, 20)),
    "strange_h": ("74-76", (4, 6, 20)),
    "strange_i": ("79-80", (4, 6, 10)),
    "strange_j": ("81-82", (4, 8, 10)),
    "strange_k": ("83-84", (4, 8, 20)),
    "strange_l": ("86", (8, 12, 20)),
    "strange_m": ("91", (4, 10, 20)),
    "strange_n": ("92", (4, 12, 20)),
    "strange_o": ("93", (6, 8, 20)),
    "strange_p": ("94", (6, 10, 12)),
}
# With the level that each starts at.
_NATURES = {
    "fated": ("40", 0),
    "narrative": ("96", 0),
    "miraculous": ("99", 0),
    "doomed": ("59", -2),
    "misfortunate": ("85", -2),
    "fortunate": ("100", 1),
    "serendipitous": ("3", 2),
    "calamitous": ("73", -2),
    "stable": ("90", 0),
    "unstable": ("95", 0),
    "erratic": ("51", 0),
    "chaotic": ("69", 0),
    "wild": ("11", 0),
    "risky": ("97", 0),
    "even": ("98", 0),
    "connected": ("24", 0),
    "indebted": ("22-23", 0),
    "dialectical": ("64", 0),
    "cyclical": ("60-63", 0),
}

D10S = (10, 10, 10)
DICE_SETS = {"plain": D10S} | {name: sides for name, (_, sides) in _DICE.items()}


def _faces(span):
    first, _, last = span.partition("-")
    return range(int(first), int(last or first) + 1)


# A face of the d100, and the level, the set of dice and the nature that it gives.
HUNDRED = sorted(
    [(face, level, "plain", None) for level, span in _LEVELS.items() for face in _faces(span)]
    + [(face, 0, name, None) for name, (span, _) in _DICE.items() for face in _faces(span)]
    + [
        (face, level, "plain", name)
        for name, (span, level) in _NATURES.items()
        for face in _faces(span)
    ]
)
FACE_OF = {nature: face for face, _, _, nature in HUNDRED if nature}


def result_of(level, faces):
    """None where the level alone settles the roll."""
    if level not in READINGS:
        return None
    die, bonus = READINGS[level]
    ordered = sorted(faces)
    return {"low": ordered[0], "middle": ordered[len(faces) // 2], "high": ordered[-1]}[die] + bonus
