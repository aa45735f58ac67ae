"""The command: run the parts, each within its time, and print their figures."""

import asyncio
import json
import os
import platform
import resource
import signal
import sys
import tempfile
from argparse import ArgumentParser
from pathlib import Path

from benchmarks import report
from benchmarks.runs import PARTS, Figures

SECONDS_FOR_A_PART = 900
OPEN_FILES = 8192  # two sockets for each of 1,800 people, and as many in the server


def main() -> None:
    parser = ArgumentParser("./run bench", description="Measure the real server, on loopback.")
    which = parser.add_mutually_exclusive_group()
    which.add_argument("--quick", action="store_true", help="only one table, and its pages")
    which.add_argument("--only", choices=PARTS, action="append", help="only these parts")
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    flags = parser.parse_args()

    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that the servers end too
    now, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = OPEN_FILES if most == resource.RLIM_INFINITY else min(OPEN_FILES, most)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(now, wanted), most))

    figures: Figures = {"cores": os.cpu_count(), "python": platform.python_version()}
    for name in ["table"] if flags.quick else flags.only or PARTS:
        print(f"Measuring: {name}", file=sys.stderr)
        with tempfile.TemporaryDirectory(prefix="toughluck-bench-") as folder:
            figures |= asyncio.run(asyncio.wait_for(PARTS[name](Path(folder)), SECONDS_FOR_A_PART))
    rounded = {key: round(it, 3) if isinstance(it, float) else it for key, it in figures.items()}
    print(json.dumps(rounded) if flags.json else report.as_table(figures))


if __name__ == "__main__":
    try:
        main()
    except KeyboardInterrupt:
        sys.exit(130)
