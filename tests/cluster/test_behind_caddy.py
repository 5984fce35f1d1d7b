"""The topology of docker-compose.yml and its very Caddyfile, from native processes."""

import os
import shutil
import signal
import socket
import ssl
import subprocess
from http.client import HTTPConnection, HTTPSConnection
from types import SimpleNamespace

import pytest
from redis import Redis
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from tests.faults.deployment import METRICS_TOKEN
from tests.support.client import Client
from tests.support.server import ROOT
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
    program = require(shutil.which("caddy"), "Caddy", "apt install caddy")
    home, url = tmp_path_factory.mktemp("caddy"), cluster_settings["SIXDOTS_PUBLIC_URL"]
    port = int(url.rpartition(":")[2])
    (home / "Caddyfile").write_text(STAY_AT_HOME + (ROOT / "Caddyfile").read_text())
    environment = {
        "PATH": os.environ["PATH"],
        **dict.fromkeys(["HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"], str(home)),
        "SIXDOTS_DOMAIN": f"127.0.0.1:{port}",
        "SIXDOTS_UPSTREAMS": f"127.0.0.1:{cluster.one.port} 127.0.0.1:{cluster.two.port}",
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


def test_a_game_goes_on_while_each_process_is_replaced_in_turn(cluster, caddy, player):
    game_id = player.create("local")["id"]
    for server, line in ((cluster.one, (0, 1)), (cluster.two, (2, 3))):
        logged = len(caddy.log.read_text())
        server.stop(signal.SIGTERM)
        try:
            socket = player.open(game_id)
            wait_until(lambda since=logged: "HTTP request failed" in caddy.log.read_text()[since:])
            for _ in range(3):
                assert player.create("local")["status"] == "playing"
            socket.move(*line)
        finally:
            server.start()
    assert player.state(game_id)["moves"] == [[0, 1, 0], [2, 3, 1]]
