"""Parsing the flags of Karma's command."""

from argparse import ArgumentParser

from rules.karma.command import KarmaCommand

COMMAND = KarmaCommand()


def flags(line):
    parser = ArgumentParser(exit_on_error=False)
    COMMAND.add_flags(parser)
    return parser.parse_args(line.split())
