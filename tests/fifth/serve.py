"""The real command line, with Wager's files found as if they lay beside the other games'."""

import sys
from pathlib import Path

import django

from rules.registry import GAMES
from tests.fifth.rules import Wager
from tests.support.servers import rigged

HERE = Path(__file__).parent
set_up_django = django.setup


def set_up_with_wager(**options):
    django.setup = set_up_django
    set_up_django(**options)
    from django.conf import settings

    from characters import games

    games.__path__.append(str(HERE / "games"))
    settings.TEMPLATES[0]["DIRS"].append(HERE / "templates")


if __name__ == "__main__":
    GAMES[Wager.key] = Wager()
    django.setup = set_up_with_wager
    sys.exit(rigged.run())
