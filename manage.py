#!/usr/bin/env python3
"""Django's command line, on the same data folder as `toughluck serve`."""

import os
import sys

if __name__ == "__main__":
    # The real settings create the real data folder, which running the tests should not.
    package = "tests" if sys.argv[1:2] == ["test"] else "toughluck"
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", f"{package}.settings")
    if sys.argv[1:2] == ["runserver"]:
        os.environ.setdefault("TOUGHLUCK_DEBUG", "1")
    try:
        from django.core.management import execute_from_command_line
    except ImportError:
        sys.exit("Django is not installed here. Run ./run once, then: . .venv/bin/activate")
    execute_from_command_line(sys.argv)
