"""Who plays at a measured table: sheets as full as they get after a few evenings."""

from typing import Any

from benchmarks.orders import Form
from rules.registry import GAMES

NAMES = ("Ines", "Teodor", "Wren", "Odile", "Barnaby", "Cosima", "Yusuf", "Marit", "Kenji", "Pilar")
TRAITS = ("customs officer", "notices small things", "bad knee", "owes a favour", "never forgets")
GEAR = ("torch", "passenger list", "pipe wrench", "tide tables")
SCENE = ("ankle-deep water", "failing lights", "thick fog")
PROSE = "The last crossing of the night left with forty-one passengers, and has forty-two. "

_ASPECTS = ("occupation", "hobby", "weakness", "terror")
SHEETS: dict[str, dict[str, Any]] = {
    "lucky6": {
        "luck": 2,
        "traits": [{"name": name} for name in TRAITS],
        "gear": [{"name": name} for name in GEAR],
        "afflictions": [{"severity": "medium", "name": "Gashed shin"}],
    },
    "horror": {
        "scores": {"class": 1, "brains": 3, "brawn": 4, "reflex": 2},
        "aspects": [{"kind": k, "name": name} for k, name in zip(_ASPECTS, TRAITS, strict=False)],
        "equipment": [{"name": name} for name in GEAR],
    },
    "fortune": {"origin": "rolled", "hundred": 5, "level": 1},
    "karma": {
        "hero_factor": 2,
        "story_luck": 4,
        "dice": [{"kind": "trope", "name": name, "sides": 8} for name in TRAITS[:3]],
    },
}


def character_file(number: int, games: tuple[str, ...]) -> dict[str, Any]:
    return {
        "format": "toughluck-character",
        "version": 1,
        "name": f"{NAMES[number % len(NAMES)]} Calloway",
        "pronouns": "they/them",
        "description": PROSE * 2,
        "notes": PROSE * 6,
        "sheets": {game: {"version": 1, **SHEETS[game]} for game in games},
        "saved_rolls": [{"name": "Flare gun", "notation": "2d6 + 1"}],
    }


def usual_roll(game: str, sheet: dict[str, Any]) -> list[tuple[str, str]]:
    """The form of a roll with two factors, from a sheet as it is stored."""
    match game:
        case "lucky6":
            helps, hinders = sheet["traits"][0]["id"], sheet["afflictions"][0]["id"]
            return [("advantage", f"trait:{helps}"), ("disadvantage", f"affliction:{hinders}")]
        case "horror":
            picks = (sheet["aspects"][0], sheet["equipment"][0])
            return [("attribute", "brains"), *(("modifier", each["id"]) for each in picks)]
        case "karma":
            return [("dice", each["id"]) for each in sheet["dice"][:2]]
    return [("modifier", "1"), ("difficulty", "7")]


# One scene of the measured play, in order. Ten of its 25 actions change a sheet.
MIX = (
    *("roll", "hindered", "talk", "roll", "award", "roll", "hindered", "talk") * 2,
    *("roll", "hindered", "harm", "roll", "award", "talk", "hindered", "roll", "end"),
)


def actions(game: str, character: int, sheet: dict[str, Any]) -> dict[str, tuple[str, Form]]:
    """Return the key and the fields of each move in the mix, for one character.

    Only in Lucky 6 can a roll be made to change a sheet, so elsewhere that is another award.
    A `{sign}` is minus and plus by turns, since setting the same value again is refused.
    """
    who, roll = ("character", str(character)), GAMES[game].main_roll.key
    award = {
        "lucky6": ("lucky6.adjust-luck", [who, ("amount", "1")]),
        "horror": ("horror.adjust-purse", [who, ("purse", "xp"), ("amount", "1")]),
        "fortune": ("fortune.set-level", [who, ("level", "{sign}2")]),
        "karma": ("karma.award", [("characters", str(character))]),
    }[game]
    found = {"roll": (roll, [who, *usual_roll(game, sheet)]), "award": award}
    if game != "lucky6":
        return found | {"hindered": award, "harm": award}
    helps, hinders = (f"trait:{trait['id']}" for trait in sheet["traits"][:2])
    return found | {
        "hindered": (roll, [who, ("advantage", helps), ("disadvantage", hinders)]),
        "harm": ("lucky6.harm", [who, ("severity", "light"), ("name", "Winded")]),
    }
