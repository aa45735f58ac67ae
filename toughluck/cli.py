"""The `toughluck` command."""

import json
import re
import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Sequence
from importlib.metadata import version
from pathlib import Path
from secrets import randbelow

from rules.dice import ScriptedDice
from rules.refusal import Reason, Refusal
from rules.registry import GAMES


def main(arguments: Sequence[str] | None = None) -> int:
    flags = _parser().parse_args(arguments)
    try:
        status: int = flags.run(flags)
    except Refusal as refusal:
        print(f"toughluck: {refusal}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 0
    return status


def _parser() -> ArgumentParser:
    parser = ArgumentParser("toughluck", description="Live sheets and dice for a game's table.")
    parser.add_argument("--version", action="version", version=version("toughluck"))
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    serve = commands.add_parser("serve", help="start the server")
    serve.set_defaults(run=_serve)
    serve.add_argument("--data", type=Path, metavar="DIR", help="the folder to keep everything in")
    serve.add_argument("--host", metavar="H", help="the address to listen on (default: 127.0.0.1)")
    serve.add_argument("--port", type=_port, default=8000, metavar="N", help="(default: 8000)")
    serve.add_argument("--lan", action="store_true", help="let phones on this network connect")
    serve.add_argument("--demo", action="store_true", help="add a ready campaign for each game")

    for name, about in (
        ("invite-gm", "print a link that makes one GM's account"),
        ("reset-password", "print a link that sets an account's password"),
        ("sign-up", "let anybody make a GM's account, or stop that"),
    ):
        hosting = commands.add_parser(name, help=about)
        hosting.set_defaults(run=_host, task=name)
        hosting.add_argument("--data", type=Path, metavar="DIR", help="the server's data folder")
    commands.choices["reset-password"].add_argument("username")
    commands.choices["sign-up"].add_argument("state", choices=("open", "closed"))

    for name, run, about in (("roll", _roll, "make a roll"), ("odds", _odds, "show exact odds")):
        games = commands.add_parser(name, help=about).add_subparsers(required=True, metavar="GAME")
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
    return parser


def _port(text: str) -> int:
    if not text.isdecimal() or int(text) > 65535:
        raise ArgumentTypeError(f"a port is a number up to 65535, not {text!r}")
    return int(text)


def _faces(text: str) -> list[int]:
    faces = re.split(r"\s*,\s*|\s+", text.strip())
    if not all(face.isdecimal() for face in faces):
        raise ArgumentTypeError(f"give whole numbers with commas between, not {text!r}")
    return [int(face) for face in faces]


def _serve(flags: Namespace) -> int:
    # Imported here, so that rolling dice needs neither Django nor a data folder.
    from toughluck.serve import CannotStart, serve

    try:
        serve(flags.data, flags.host, flags.port, lan=flags.lan, demo=flags.demo)
    except CannotStart as error:
        print(f"toughluck: {error}", file=sys.stderr)
        return 1
    return 0


def _host(flags: Namespace) -> int:
    from toughluck import commands
    from toughluck.serve import CannotStart

    try:
        match flags.task:
            case "invite-gm":
                print(commands.invite_gm(flags.data))
            case "reset-password":
                print(commands.reset_password(flags.data, flags.username))
            case _:
                print(commands.set_sign_up(flags.data, is_open=flags.state == "open"))
    except CannotStart as error:
        print(f"toughluck: {error}", file=sys.stderr)
        return 1
    return 0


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
