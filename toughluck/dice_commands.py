"""`toughluck roll` and `toughluck odds`, which need neither Django nor a data folder."""

import json
import re
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable
from secrets import randbelow

from rules.dice import ScriptedDice
from rules.refusal import Reason, Refusal
from rules.registry import GAMES


def add_to(add_command: Callable[..., ArgumentParser]) -> None:
    for name, run, about in (("roll", _roll, "make a roll"), ("odds", _odds, "show exact odds")):
        games = add_command(name, help=about).add_subparsers(required=True, metavar="GAME")
        for game in GAMES.values():
            if game.command is None:
                continue
            command = games.add_parser(game.key, help=game.title)
            command.set_defaults(run=run, command=game.command)
            game.command.add_flags(command)
            command.add_argument("--json", action="store_true", help="print one JSON object")
            if run is _roll:
                about = "use these faces, in the order thrown, such as 1,5,4,3"
                command.add_argument("--dice", type=_faces, metavar="FACES", help=about)


def _faces(text: str) -> list[int]:
    faces = re.split(r"\s*,\s*|\s+", text.strip())
    if not all(face.isdecimal() for face in faces):
        raise ArgumentTypeError(f"give whole numbers with commas between, not {text!r}")
    return [int(face) for face in faces]


def _roll(flags: Namespace) -> int:
    given = ScriptedDice(flags.dice or ())
    report = flags.command.roll(flags, given if flags.dice else lambda sides: 1 + randbelow(sides))
    if given.left:
        needed = len(flags.dice) - len(given.left)
        raise Refusal(
            Reason.INVALID, f"{len(flags.dice)} dice were given; this roll takes {needed}."
        )
    print(json.dumps(report.fields) if flags.json else report.text)
    return 0


def _odds(flags: Namespace) -> int:
    chances = flags.command.odds(flags)
    if flags.json:
        print(json.dumps({"odds": {result: str(each.odds) for result, each in chances.items()}}))
        return 0
    rows = [(str(result), each.outcome, each.odds) for result, each in chances.items()]
    rows.append(("", "Success", sum(each.odds for each in chances.values() if each.success)))
    width = max(len(outcome) for _, outcome, _ in rows)
    margin = max(2, *(len(result) for result, _, _ in rows))
    for result, outcome, odds in rows:
        print(f"{result:>{margin}}  {outcome:<{width}}  {float(odds):6.1%}  {odds}")
    return 0
