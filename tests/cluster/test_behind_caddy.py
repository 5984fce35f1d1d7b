"""The very Caddyfile, before native processes as Compose and the systemd unit would run them."""

import os
import re
import shutil
import signal
import socket
import ssl
import subprocess
import sys
from contextlib import closing, contextmanager
from functools import partial
from http.client import HTTPConnection, HTTPSConnection
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread
from types import SimpleNamespace

import pytest
import requests
from redis import Redis
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from tests.faults.deployment import METRICS_TOKEN
from tests.support.client import Client
from tests.support.server import ROOT, Server
from tests.support.services import free_port, is_listening, wait_until
from tests.support.tools import require

# Keeps Caddy on loopback, with a certificate authority of its own that it installs nowhere.
STAY_AT_HOME = """{
    admin off
    local_certs
    skip_install_trust
    ocsp_stapling off
    auto_https disable_redirects
    default_bind 127.0.0.1
}
"""
FORGED = {"X-Forwarded-For": "127.0.0.99", "X-Real-IP": "127.0.0.99", "X-Forwarded-Proto": "http"}


@pytest.fixture(scope="module")
def cluster_settings():
    url = f"https://127.0.0.1:{free_port()}"
    return {"SIXDOTS_PUBLIC_URL": url, "SIXDOTS_TRUSTED_PROXIES": "127.0.0.1"}


@pytest.fixture(scope="module")
def caddy(cluster, cluster_settings, tmp_path_factory):
    home, url = tmp_path_factory.mktemp("caddy"), cluster_settings["SIXDOTS_PUBLIC_URL"]
    with running_caddy(home, url, cluster.one, cluster.two) as running:
        yield running


@contextmanager
def running_caddy(home, url, *servers):
    program = require(shutil.which("caddy"), "Caddy", "apt install caddy")
    port = int(url.rpartition(":")[2])
    (home / "Caddyfile").write_text(STAY_AT_HOME + (ROOT / "Caddyfile").read_text())
    environment = {
        "PATH": os.environ["PATH"],
        **dict.fromkeys(["HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"], str(home)),
        "SIXDOTS_DOMAIN": f"127.0.0.1:{port}",
        "SIXDOTS_UPSTREAMS": " ".join(f"127.0.0.1:{server.port}" for server in servers),
    }
    with (home / "log").open("w") as log:
        process = subprocess.Popen([program, "run"], cwd=home, env=environment, stderr=log)
    try:
        wait_until(lambda: is_listening(port) and "obtained" in (home / "log").read_text())
        root = str(home / "caddy/pki/authorities/local/root.crt")
        tls = ssl.create_default_context(cafile=root)
        wait_until(lambda: shakes_hands(port, tls))
        yield SimpleNamespace(url=url, port=port, root=root, tls=tls, log=home / "log")
    finally:
        process.kill()
        process.wait()


def shakes_hands(port, tls):
    try:
        with socket.create_connection(("127.0.0.1", port)) as line:
            tls.wrap_socket(line, server_hostname="127.0.0.1").close()
    except ssl.SSLError:
        return False
    return True


class SecureClient(Client):
    def __init__(self, caddy):
        self.caddy = caddy
        super().__init__(caddy.url)
        self.http.headers["Origin"] = caddy.url

    def get(self, path, **options):
        self.http.verify = self.caddy.root
        return super().get(path, **options)

    def dial(self, game_id, **options):
        return super().dial(game_id, ssl=self.caddy.tls, **options)


@pytest.fixture
def player(caddy):
    client = SecureClient(caddy)
    yield client
    client.close()


def test_links_cookies_and_headers_are_those_of_the_public_address(caddy, player):
    game_id = player.create("friend")["id"]
    page = player.get(f"/g/{game_id}")
    assert f"{caddy.url}/g/{game_id}" in page.text
    assert page.headers["Strict-Transport-Security"] == "max-age=31536000"
    secure = {cookie.name: cookie.secure for cookie in player.http.cookies}
    assert secure == {"csrftoken": True, "sixdots": True}


def test_other_origins_are_refused(player):
    game_id = player.create("local")["id"]
    with pytest.raises(InvalidStatus):
        player.dial(game_id, origin="https://elsewhere.example")
    player.http.headers["Origin"] = "https://elsewhere.example"
    assert player.post("/api/games", {"mode": "local"}).status_code == 403


def test_plain_http_through_a_proxy_is_sent_to_https(cluster, caddy, visit):
    answer = visit(cluster.one).get("/games", headers=FORGED, allow_redirects=False)
    assert (answer.status_code, answer.headers["Location"]) == (301, f"{caddy.url}/games")


def test_the_public_cannot_read_metrics_even_with_the_token(player):
    answer = player.get("/metrics", headers={"Authorization": f"Bearer {METRICS_TOKEN}"})
    assert answer.status_code == 404


@pytest.mark.parametrize("through_caddy", [True, False])
def test_a_visitor_cannot_choose_their_address(cluster, caddy, player, through_caddy):
    """The limits' keys in Redis show which address each process believed."""
    game_id, source = player.create("local")["id"], ("127.0.0.7", 0)
    port = caddy.port if through_caddy else cluster.one.port
    with Redis.from_url(cluster.redis.url, decode_responses=True) as redis:
        redis.flushall()
        if through_caddy:
            http = HTTPSConnection("127.0.0.1", port, source_address=source, context=caddy.tls)
        else:
            http = HTTPConnection("127.0.0.1", port, source_address=source)
        token = player.http.cookies["csrftoken"]
        own = {"Cookie": f"csrftoken={token}", "X-CSRFToken": token, "Origin": caddy.url}
        http.request("POST", "/api/games", '{"mode": "local"}', {**own, **FORGED})
        assert http.getresponse().status == 200
        http.close()
        with connect(
            f"{'wss' if through_caddy else 'ws'}://127.0.0.1:{port}/ws/games/{game_id}",
            sock=socket.create_connection(("127.0.0.1", port), source_address=source),
            ssl=caddy.tls if through_caddy else None,
            origin=caddy.url,
            additional_headers=FORGED,
        ) as watcher:
            watcher.recv(20)
        counted = {tuple(key.split(":")[3:5]) for key in redis.keys("*:limit:*:127.*")}
    assert counted == {(name, "127.0.0.7") for name in ("players", "address-games", "sockets")}


def test_a_long_address_or_cookie_is_answered_and_fails_no_process(caddy, player):
    logged, long = len(caddy.log.read_text()), "x" * 17_000
    for _ in range(2):
        assert player.get(f"/learn?{long}").status_code == 414
    for _ in range(2):
        assert player.get("/learn", headers={"Cookie": f"other={long}"}).status_code == 431
    assert player.create("local")["status"] == "playing"
    assert '"level":"error"' not in caddy.log.read_text()[logged:]


def test_a_game_goes_on_while_one_process_is_replaced_and_then_the_other_dies(
    cluster, caddy, player
):
    game_id = player.create("local")["id"]
    ends = ((cluster.one, signal.SIGTERM, (0, 1)), (cluster.two, signal.SIGKILL, (2, 3)))
    for server, how, line in ends:
        logged = len(caddy.log.read_text())
        server.stop(how)
        try:
            socket = player.open(game_id)
            wait_until(lambda since=logged: "HTTP request failed" in caddy.log.read_text()[since:])
            for _ in range(3):
                assert player.create("local")["status"] == "playing"
            socket.move(*line)
        finally:
            server.start()
    assert player.state(game_id)["moves"] == [[0, 1, 0], [2, 3, 1]]


def test_a_page_gets_its_own_versions_files_while_two_versions_run(cluster, tmp_path):
    """A plain file server stands in for the process that has not been upgraded yet."""
    path = "/static/0123456789/js/pages/game.js"
    for name in (path, "/robots.txt"):
        file = tmp_path / f"older{name}"
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text("older")
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path / "older")
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as older:
        Thread(target=older.serve_forever, daemon=True).start()
        servers = cluster.one, SimpleNamespace(port=older.server_port)
        with running_caddy(tmp_path, f"https://127.0.0.1:{free_port()}", *servers) as caddy:
            answers = [requests.get(caddy.url + path, verify=caddy.root) for _ in range(4)]
        older.shutdown()
    assert [each.text for each in answers] == ["older"] * 4
    assert any(each.history for each in answers)


@pytest.fixture
def unit(tmp_path):
    """The small server's unit, with this checkout and a scratch folder in place of its paths."""
    text = (ROOT / "docs/hosts/sixdots.service").read_text()
    text = text.replace("/opt/sixdots/.venv/bin/python", sys.executable)
    text = text.replace("/opt/sixdots", str(ROOT)).replace("/var/lib", str(tmp_path))
    (tmp_path / "sixdots.service").write_text(text)
    return tmp_path / "sixdots.service"


def test_systemd_accepts_the_small_servers_unit(unit):
    program = require(shutil.which("systemd-analyze"), "systemd", "apt install systemd")
    done = subprocess.run([program, "verify", unit], capture_output=True, text=True)
    assert done.returncode == 0 and unit.name not in done.stderr, done.stderr


def test_the_small_servers_unit_serves_behind_caddy(unit, tmp_path):
    (command,) = re.findall(r"(?m)^ExecStart=(.*)", unit.read_text())
    variables = dict(re.findall(r"(?m)^Environment=(SIXDOTS_\w+)=(.*)", unit.read_text()))
    url = f"https://127.0.0.1:{free_port()}"
    server = Server(variables["SIXDOTS_DATA_DIR"], SIXDOTS_PUBLIC_URL=url, **variables)
    server.environment["PORT"] = str(server.port)
    try:
        server.run_instead(*command.split())
        with running_caddy(tmp_path, url, server) as caddy, closing(SecureClient(caddy)) as player:
            assert player.open(player.create("local")["id"]).move(0, 1)["moves"] == [[0, 1, 0]]
    finally:
        assert server.stop(signal.SIGTERM) == 0
    assert server.sql("SELECT count(*) FROM game_game") == [(1,)]
    assert "SIXDOTS_TRUSTED_PROXIES" not in server.log and "Traceback" not in server.log
