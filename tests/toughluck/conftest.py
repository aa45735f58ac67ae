"""A fixture that runs the command in this process."""

import subprocess

import pytest

from toughluck.cli import main


@pytest.fixture
def toughluck(capsys):
    def toughluck(line):
        try:
            status = main(line.split())
        except SystemExit as ended:
            status = ended.code
        return subprocess.CompletedProcess(line, status, *capsys.readouterr())

    return toughluck
