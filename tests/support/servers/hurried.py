"""The real command line, with less patience: HURRIED gives constants their values, as JSON."""

import json
import os
import sys
from importlib import import_module

from toughluck.cli import main
from toughluck.server import serve

set_up_django = serve.set_up_django


def hurry(server, constants):
    server.module = __name__
    server.environment["HURRIED"] = json.dumps(constants)
    return server


def set_up_in_a_hurry(data):
    set_up_django(data)
    for path, value in json.loads(os.environ["HURRIED"]).items():
        module, name = path.rsplit(".", 1)
        assert hasattr(import_module(module), name), path
        setattr(import_module(module), name, value)


if __name__ == "__main__":
    serve.set_up_django = set_up_in_a_hurry
    sys.exit(main())
