#!/usr/bin/env python3
"""Django's command line, on the same data folder as `toughluck serve`."""

import os
import sys
from importlib.util import find_spec

if __name__ == "__main__":
    if sys.argv[1:2] == ["test"]:
        if not find_spec("pytest"):
            sys.exit("pytest is not installed here. ./run test installs it and runs the tests.")
        # The real settings create the real data folder, which running the tests should not.
        os.environ.setdefault("DJANGO_SETTINGS_MODULE", "tests.settings")
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "toughluck.settings")
    if sys.argv[1:2] == ["runserver"]:
        os.environ.setdefault("TOUGHLUCK_DEBUG", "1")
    try:
        from django.core.management import execute_from_command_line
    except ImportError:
        sys.exit("Django is not installed here. Run ./run once, then: . .venv/bin/activate")
    execute_from_command_line(sys.argv)
