"""`manage.py test` hands over to pytest, in which the tests are written."""

import os
import subprocess
import sys

from django.core.management.base import BaseCommand


class Command(BaseCommand):
    help = "Run the tests with pytest, which gets every argument."

    def run_from_argv(self, argv: list[str]) -> None:
        environment = os.environ | {"DJANGO_SETTINGS_MODULE": "tests.settings"}
        sys.exit(subprocess.call([sys.executable, "-m", "pytest", *argv[2:]], env=environment))
