"""The real command line on a pretended network. Whatever it asks for, it listens on loopback."""

import json
import os
import socket
import sys

import ifaddr

from toughluck.cli import main

create_server = socket.create_server


def adapters(addresses):
    """What ifaddr would find on a machine with these addresses, by adapter."""
    # ifaddr gives an IPv6 address as a tuple.
    return [
        ifaddr.Adapter(name, name, [ifaddr.IP((ip, 0, 0) if ":" in ip else ip, 24, name)])
        for name, ip in addresses.items()
    ]


def on_loopback(address, **options):
    print(f"Asked to listen on {address[0]}")
    return create_server(("127.0.0.1", address[1]))


if __name__ == "__main__":
    ifaddr.get_adapters = lambda: adapters(json.loads(os.environ["PRETENDED_ADAPTERS"]))
    socket.create_server = on_loopback
    sys.exit(main())
