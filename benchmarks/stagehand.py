"""A process that fills the data folder it is given. It reads orders, and writes what it staged."""

import sys
from pathlib import Path

import msgspec
from django.core.management import call_command
from django.db import connection

from benchmarks.orders import Order
from toughluck.server.serve import set_up_django

if __name__ == "__main__":
    set_up_django(Path(sys.argv[1]))
    from benchmarks.staging import stage  # it needs Django set up

    with connection.cursor() as cursor:  # nothing is measured yet, and nothing here is precious
        lax = {"sqlite": "PRAGMA synchronous=OFF", "postgresql": "SET synchronous_commit = off"}
        cursor.execute(lax[connection.vendor])
    call_command("migrate", verbosity=0)
    orders = msgspec.json.decode(sys.stdin.read(), type=list[Order])
    sys.stdout.buffer.write(msgspec.json.encode({each.name: stage(each) for each in orders}))
