"""The names and addresses by which this machine can be reached."""

import socket
from ipaddress import IPv4Address, ip_address

import ifaddr

# Adapters that containers, virtual machines and tunnels add, which a phone can seldom reach.
VIRTUAL = (
    *("br-", "docker", "lxc", "lxd", "podman", "veth"),
    *("bridge", "hyper-v", "vbox", "virbr", "virtualbox", "vmnet", "vmware"),
    *("tailscale", "tun", "utun", "wg", "wireguard"),
)


def lan_addresses() -> list[str]:
    """This machine's IPv4 addresses, the one that a phone most likely reaches first."""
    found = [
        (adapter.nice_name.lower().startswith(VIRTUAL), not address.is_private, str(address))
        for adapter in ifaddr.get_adapters()
        for address in (IPv4Address(ip.ip) for ip in adapter.ips if isinstance(ip.ip, str))
        if not (address.is_loopback or address.is_link_local)
    ]
    return [address for *_, address in sorted(found, key=lambda each: each[:2])]


def own_names() -> list[str]:
    name = socket.gethostname()
    return [*lan_addresses(), name, f"{name}.local"]


def is_everywhere(host: str) -> bool:
    try:
        return ip_address(host).is_unspecified
    except ValueError:
        return False


def is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def in_url(host: str) -> str:
    return f"[{host}]" if ":" in host else host
