"""Which address phones are given. The adapters are pretended, and only loopback is listened on."""

import json
import re
import subprocess
import sys
import threading
from itertools import takewhile

import ifaddr
import pytest

from tests.support.servers.pretend import adapters
from tests.support.servers.server import PATIENCE, ROOT, own_server
from tests.support.servers.wire import client, get
from toughluck.config.network import lan_addresses
from toughluck.server.terminal import print_qr_code

pytestmark = pytest.mark.slow
LAPTOP = {"lo": "127.0.0.1", "docker0": "172.17.0.1", "wlan0": "192.168.1.23"}


@pytest.fixture
def server(tmp_path, staged):
    with own_server(tmp_path, staged) as server:
        yield server


@pytest.fixture
def start_on(server):
    """Start on a machine with these addresses; return the banner and the port."""

    def start_on(addresses, *flags):
        pretence = {"PRETENDED_ADAPTERS": json.dumps(addresses), "PYTHONIOENCODING": "utf-8"}
        command = ["serve", "--data", str(server.data), "--port", "0", *flags]
        process = subprocess.Popen(
            [sys.executable, "-m", "tests.support.servers.pretend", *command],
            cwd=ROOT,
            env=server.environment | pretence,
            stdout=subprocess.PIPE,
            encoding="utf-8",
        )
        started.append(process)
        watchdog = threading.Timer(PATIENCE, process.kill)
        watchdog.start()
        banner = "".join(takewhile(lambda line: "Ctrl-C" not in line, process.stdout))
        watchdog.cancel()
        port = re.search(r"http://\S+:(\d+)", banner)[1]
        return banner, port

    started = []
    yield start_on
    for process in started:
        process.kill()
        process.communicate()


@pytest.mark.parametrize(
    ("addresses", "expected"),
    [
        (LAPTOP, ["192.168.1.23", "172.17.0.1"]),
        ({"utun3": "10.8.0.2", "en0": "10.0.0.7"}, ["10.0.0.7", "10.8.0.2"]),
        (
            {"Hyper-V Virtual Ethernet Adapter": "172.20.0.1", "Intel(R) Wi-Fi 6": "192.168.0.9"},
            ["192.168.0.9", "172.20.0.1"],
        ),
        ({"wwan0": "100.64.0.5", "wlan0": "192.168.0.9"}, ["192.168.0.9", "100.64.0.5"]),
        ({"lo": "127.0.0.1", "eth0": "169.254.3.4", "wlan0": "fe80::1"}, []),
    ],
    ids=["containers", "a tunnel", "Windows", "a mobile network", "no network"],
)
def test_the_address_that_a_phone_can_reach_comes_first(monkeypatch, addresses, expected):
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters(addresses))
    assert lan_addresses() == expected


@pytest.mark.parametrize("home", ["192.168.1.23", "10.0.0.7", "172.20.10.2"])
@pytest.mark.parametrize(
    ("description", "name", "address", "prefix_length"),
    [
        ("NordLynx Tunnel", "NordLynx", "10.5.0.2", 16),
        ("TAP-Windows Adapter V9", "Ethernet 2", "192.168.255.6", 24),
        ("Wintun Userspace Tunnel", "Local Area Connection", "192.168.7.2", 24),
        ("ZeroTier Virtual Port", "Ethernet 3", "192.168.100.4", 24),
        ("Cloudflare WARP Interface Tunnel", "CloudflareWARP", "172.16.0.2", 32),
        ("Famatech Radmin VPN Ethernet Adapter", "Radmin VPN", "26.1.2.3", 8),
        ("An unheard-of Ethernet adapter", "Ethernet 4", "192.168.192.4", 24),
        *((name, name, "192.168.100.4", 24) for name in ("ztks5abcde", "feth1234", "tap0")),
        ("nordlynx", "nordlynx", "10.5.0.2", 16),
        ("CloudflareWARP", "CloudflareWARP", "100.96.0.4", 32),
        ("office", "office", "192.168.9.2", 24),  # WireGuard takes its file's name
    ],
)
def test_a_vpn_never_wins(monkeypatch, home, description, name, address, prefix_length):
    vpn = ifaddr.Adapter("{id}", description, [ifaddr.IP(address, prefix_length, name)])
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: [vpn, *adapters({"Wi-Fi": home})])
    assert lan_addresses() == [home, address]


def test_with_lan_the_banner_its_qr_code_and_invitations_all_name_the_lan_address(start_on, capsys):
    banner, port = start_on(LAPTOP, "--lan", "--demo")
    lan, here = f"http://192.168.1.23:{port}", f"http://127.0.0.1:{port}"
    assert "Asked to listen on 0.0.0.0\n" in banner
    assert set(re.findall(r"http://[^/]+", banner)) == {lan}
    print_qr_code(f"{lan}/")
    assert capsys.readouterr().out in banner

    for host, status in (("192.168.1.23", 200), ("172.17.0.1", 200), ("192.168.1.24", 400)):
        assert get(here, headers={"Host": f"{host}:{port}"}).status_code == status
    with client() as gm:
        dashboard = gm.get(here + re.search(r"^GM .*(/seat/\S+)$", banner, re.MULTILINE)[1])
    assert f"{lan}/join/" in dashboard.text


def test_with_lan_but_no_network_it_says_so_and_shows_no_code(start_on):
    banner, port = start_on({"lo": "127.0.0.1"}, "--lan")
    assert f"Tough Luck is at http://127.0.0.1:{port}/" in banner
    assert "Only this computer can connect. Check its network" in banner
    assert "█" not in banner


def test_without_lan_it_asks_for_loopback_alone(start_on):
    banner, _ = start_on(LAPTOP)
    assert "Asked to listen on 127.0.0.1\n" in banner
    assert "192.168" not in banner


PUBLIC = "https://table.test"
THROUGH_THE_TUNNEL = {"Host": "table.test", "X-Forwarded-Proto": "https"}


@pytest.mark.parametrize("sub_path", ["", "/game"])
def test_with_lan_and_a_public_url_both_work_and_invitations_offer_both(start_on, sub_path):
    banner, port = start_on(LAPTOP, "--lan", "--demo", "--public-url", PUBLIC + sub_path)
    lan, here = f"http://192.168.1.23:{port}", f"http://127.0.0.1:{port}"
    assert f"is at {PUBLIC}{sub_path}/\nOn this network, it is also at {lan}{sub_path}/" in banner
    seat = here + re.search(rf"^GM .*{lan}(\S+)$", banner, re.MULTILINE)[1]

    for headers, secure in (
        ({"Host": f"192.168.1.23:{port}"}, False),
        ({"Host": f"localhost:{port}"}, False),
        (THROUGH_THE_TUNNEL, True),
    ):
        with client(headers=headers) as gm:
            seated = gm.get(seat, follow_redirects=False)
            cookies = "; ".join(f"{name}={value}" for name, value in seated.cookies.items())
            page = gm.get(here + seated.headers["Location"], headers={"Cookie": cookies})
            assert {cookie.secure for cookie in gm.cookies.jar} == {secure}
        assert ("Strict-Transport-Security" in page.headers) == secure
        assert all(f'value="{each}{sub_path}/join/' in page.text for each in (lan, PUBLIC))

    for headers in (
        {"Host": "table.test"},
        {"Host": f"192.168.1.24:{port}"},
        THROUGH_THE_TUNNEL | {"X-Forwarded-Proto": "http"},
        THROUGH_THE_TUNNEL | {"Host": f"localhost:{port}"},
    ):
        assert get(f"{here}{sub_path}/", headers=headers).status_code == 400


def test_a_public_url_without_lan_is_the_only_address(start_on):
    _, port = start_on(LAPTOP, "--public-url", PUBLIC)
    page = get(f"http://127.0.0.1:{port}/")
    assert (page.status_code, "--lan" in page.text) == (400, True)
