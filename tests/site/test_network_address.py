"""The address that `serve` prints. Networks are made up, in a namespace with no way out."""

import json
import shutil
import subprocess
import sys
from io import StringIO

import pytest
import segno

from game.management.commands import serve
from tests.support.server import ROOT
from tests.support.services import wait_until
from tests.support.tools import require

ISOLATED = ("unshare", "--map-root-user", "--net")
LOOK_UP = """
import json
from pathlib import Path
from game.management.network_addresses import network_addresses

def traffic():
    return Path("/proc/net/snmp").read_text(), Path("/proc/net/arp").read_text()

before = traffic()
print(json.dumps(network_addresses()))
assert traffic()[1] == before[1], "It asked for a neighbour."
sent = [line for line in traffic()[0].splitlines() if line.startswith("Udp:")]
assert set(sent[1].split()[1:]) == {"0"}, "It sent a datagram."
"""
VIRTUAL = "192.168.56.1"


@pytest.mark.parametrize(
    ("adapters", "gateway", "expected"),
    [
        ([VIRTUAL, "10.4.0.7"], "10.4.0.1", ["10.4.0.7", VIRTUAL]),
        ([VIRTUAL, "172.20.10.2"], "172.20.10.1", ["172.20.10.2", VIRTUAL]),
        (["100.70.0.7"], "100.70.0.1", ["100.70.0.7"]),
        (["172.17.0.1", "10.4.0.7"], None, ["10.4.0.7", "172.17.0.1"]),
        ([], None, []),
    ],
    ids=["school", "hotspot", "shared-range", "no-internet", "no-network"],
)
def test_the_default_route_comes_first(adapters, gateway, expected):
    require(shutil.which("ip") and shutil.which("unshare"), "iproute2", "apt install iproute2")
    if subprocess.run([*ISOLATED, "true"], capture_output=True).returncode:
        pytest.skip("This system allows no network namespace.")
    steps = ["ip link set lo up"]
    for n, address in enumerate(adapters):
        steps += [
            f"ip link add near{n} type veth peer name far{n}",
            f"ip address add {address}/24 dev near{n}",
            f"ip link set near{n} up && ip link set far{n} up",
        ]
    if gateway:
        steps.append(f"ip route add default via {gateway}")
    script = " && ".join([*steps, 'exec "$@"'])
    command = [*ISOLATED, "sh", "-c", script, "sh", sys.executable, "-c", LOOK_UP]
    assert json.loads(subprocess.check_output(command, cwd=ROOT)) == expected


class Terminal(StringIO):
    def isatty(self):
        return True


@pytest.fixture
def announce(monkeypatch, settings):
    settings.NETWORK_URL = ""

    def printed(host, addresses, output):
        monkeypatch.setattr(serve, "network_addresses", lambda: addresses)
        serve.Command(stdout=output)._announce(host, 8000)
        return wait_until(output.getvalue)

    return printed


def test_a_terminal_gets_the_first_address_as_a_qr_code(announce, settings):
    printed = announce("0.0.0.0", ["10.4.0.7", VIRTUAL], Terminal())
    assert settings.NETWORK_URL == "http://10.4.0.7:8000"
    assert f"if that does not open, http://{VIRTUAL}:8000/" in printed
    code = StringIO()
    segno.make("http://10.4.0.7:8000/", micro=False).terminal(code, compact=True)
    assert all(row in printed for row in code.getvalue().splitlines())


def test_no_code_is_drawn_for_this_device_alone_or_into_a_log(announce):
    assert "█" not in announce("127.0.0.1", ["10.4.0.7"], Terminal())
    assert "join a network" in announce("0.0.0.0", [], Terminal())
    assert "█" not in announce("0.0.0.0", ["10.4.0.7"], StringIO())
