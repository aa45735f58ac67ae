"""`toughluck notebook check`, which needs neither a server nor a data folder."""

import json
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path


def add_to(add_command: Callable[..., ArgumentParser]) -> None:
    notebook = add_command("notebook", help="work with a notebook's Markdown files")
    commands = notebook.add_subparsers(required=True, metavar="COMMAND")
    check = commands.add_parser("check", help="report what an import would make of some notes")
    check.set_defaults(run=_check)
    check.add_argument("path", type=Path, metavar="PATH", help="a folder, a zip or one file")
    about = "players may read whatever isn't marked as the GM's"
    check.add_argument("--public", action="store_true", help=about)
    check.add_argument("--json", action="store_true", help="print the pages and warnings as JSON")


def _check(flags: Namespace) -> int:
    # Imported here, so that the other commands start without the Markdown parser.
    from campaigns.notebook.files import reader, report, sources

    name = flags.path.resolve().name if flags.path.is_dir() else flags.path.name
    with sources.opened({name: flags.path}) as source:
        notebook = reader.read(source, public=flags.public)
    text = json.dumps(report.as_json(notebook)) if flags.json else report.as_text(notebook)
    # A title may have characters that the terminal can't encode, and `| head` may close the pipe.
    encoding = sys.stdout.encoding or "utf-8"
    with suppress(BrokenPipeError):
        print(text.encode(encoding, "replace").decode(encoding), flush=True)
    return 0
