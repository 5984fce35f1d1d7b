"""Requests and handshakes that no browser sends, byte for byte, to a real server."""

import json
import socket
from http.client import HTTPResponse

import pytest

from tests.support.awkward import helping
from tests.support.client import PASSWORD

TOKEN = "t" * 32
USUAL = {"Host": "localhost", "Cookie": f"csrftoken={TOKEN}", "X-CSRFToken": TOKEN}
HANDSHAKE = {
    "Origin": "http://localhost",
    "Upgrade": "websocket",
    "Connection": "Upgrade",
    "Sec-WebSocket-Key": "AAAAAAAAAAAAAAAAAAAAAA==",
    "Sec-WebSocket-Version": "13",
}
FORM = "application/x-www-form-urlencoded"
MULTIPART = "multipart/form-data; boundary=b"
REQUESTS = {
    "page": ("GET /login?next=/", {}, ""),
    "pasted-link": ("GET /learn?a=b.", {}, ""),
    "form": ("POST /join", {"Content-Type": FORM}, "code=a"),
    "api": ("POST /api/poll", {"Content-Type": "application/json"}, '{"topics":[]}'),
    "health": ("GET /healthz", {}, ""),
    "socket": ("GET /ws/live", HANDSHAKE, ""),
}
HEADERS = {
    "Host": ["[1:2]", "[::1", "[::1]:99999999", "localhost:" + "9" * 5_000, "a_b", "."],
    "Origin": ["http://[", "null", "http://localhost:x", "http://localhost:99999"],
    "Referer": ["http://[", "https://[1:2]/"],
    "Cookie": ["sixdots=\xe9", 'sixdots="\\000"', 'event="\\000"', "messages=.:", "csrftoken=\xe9"],
    "Content-Type": ["a; b*=c''%ff", "a; charset=hex", "a; charset*=utf-8''%00", MULTIPART],
    "Authorization": ["Bearer \xe9", "Bearer", "Basic \xff"],
    "Accept-Language": ["a" * 600, "en;q=9e999", "../x"],
    "Daphne-Root-Path": ["\xe9", "/api", "%00"],
    "Sec-WebSocket-Protocol": ["\xe9", "a,a"],
    "Sec-WebSocket-Extensions": ["permessage-deflate; a=\xe9; a"],
    "Sec-WebSocket-Version": ["\xb2", "8"],
    "Upgrade": ["\xff", "websocket"],
    **{name: [] for name in ("Accept", "Accept-Encoding", "X-CSRFToken", "X-Forwarded-For")},
    **{name: [] for name in ("Sec-WebSocket-Key", "Connection", "If-None-Match", "Expect")},
}


def ask(server, start, headers=None, body="", version="HTTP/1.1"):
    """The status and the body. Each character of the text is sent as one byte."""
    headers = {**USUAL, "Content-Length": len(body), **(headers or {})}
    lines = (f"{start} {version}", *(f"{name}: {value}" for name, value in headers.items()))
    with socket.create_connection(("127.0.0.1", server.port), timeout=20) as line:
        line.sendall("\r\n".join((*lines, "", body)).encode("latin-1"))
        response = HTTPResponse(line, method=start.split()[0])
        response.begin()
        return response.status, b"" if response.status == 101 else response.read()


def multipart(**fields):
    parts = (
        f'--b\r\nContent-Disposition: form-data; name="{name}"\r\n\r\n{value}\r\n'
        for name, value in fields.items()
    )
    return "".join(parts) + "--b--\r\n"


@pytest.mark.parametrize("kind", REQUESTS)
def test_no_header_breaks_a_request(server, kind):
    start, usual, body = REQUESTS[kind]
    faults = []
    for name, own in HEADERS.items():
        texts = (text.encode().decode("latin-1") for text in helping(kind + name, 2))
        for value in (*own, *texts):
            logged = len(server.log)
            status, _ = ask(server, start, {**usual, name: value}, body)
            if status >= 500 or "Traceback" in server.log[logged:]:
                faults.append((name, value[:40], status, server.log[logged:][-200:]))
    assert not faults, "\n".join(map(str, faults))


@pytest.mark.parametrize("headers", [{}, HANDSHAKE], ids=["request", "handshake"])
def test_no_first_line_breaks_a_request(server, headers):
    many = "&".join(["a=1"] * 1_200)
    targets = ["*", "//[", "http://[/", "/%", "/%ff", "/%00", "/\xe9", "/?\xe9", "/?%ff=%00", "/#a"]
    targets += [f"/learn?{'|' * 9_000}.", f"/login?{many}", f"/api/games?{many}", "/static/%00"]
    for target in targets:
        assert ask(server, f"GET {target}", headers)[0] < 500, target
    assert ask(server, f"GET /?{many}", {**headers, "Content-Type": "a; charset=utf-8"})[0] < 500
    for method in ("get", "G\xe9T", "HEAD", "OPTIONS", "TRACE", "PUT", "CONNECT"):
        for path in ("/", "/login", "/api/games", "/ws/live"):
            assert ask(server, f"{method} {path}", headers)[0] < 500, (method, path)
    for version in ("HTTP/1.0", "HTTP/\xe9", "HTTP/9"):
        assert ask(server, "GET /", headers, version=version)[0] < 500, version


UNREADABLE = {
    "lone-surrogate": (f"{MULTIPART}; charset=utf-7", multipart(login="+2AA-", password="a")),
    "no-text-encoding": (f"{MULTIPART}; charset=hex", multipart(login="a", password="a")),
    "not-utf-8": (f"{MULTIPART}; charset=iso-8859-1", multipart(login="Zo\xeb", password="a")),
    "no-boundary": ("multipart/form-data", multipart(login="a")),
    "other-charset": (f"{FORM}; charset=utf-7", "login=%2B2AA-&password=a"),
    "too-many-fields": (FORM, "&".join(["a=1"] * 1_200)),
}


@pytest.mark.parametrize("case", UNREADABLE)
def test_an_unreadable_body_is_refused_in_the_usual_shape(server, case):
    kind, body = UNREADABLE[case]
    status, page = ask(server, "POST /login", {"Content-Type": kind}, body)
    assert status == 400 and b"not understood" in page
    status, answer = ask(server, "POST /api/games", {"Content-Type": kind}, body)
    assert (status, json.loads(answer)["error"]["code"]) == (400, "bad_request")


def test_a_query_is_read_as_utf_8_and_refused_in_the_usual_shape(server):
    assert ask(server, "GET /hall-of-fame?q=a", {"Content-Type": "a; charset=hex"})[0] == 200
    status, answer = ask(server, f"GET /api/games?{'a=1&' * 1_200}")
    assert (status, json.loads(answer)["error"]["code"]) == (400, "bad_request")


def test_a_form_may_come_in_parts_but_the_api_takes_only_json(server):
    form = multipart(username="Zo\xeb in parts", password1=PASSWORD, password2=PASSWORD)
    form, in_parts = form.encode().decode("latin-1"), {"Content-Type": MULTIPART}
    assert ask(server, "POST /signup", in_parts, form)[0] == 302
    assert server.sql("SELECT 1 FROM game_player WHERE name = %s", "Zoë in parts")
    status, answer = ask(server, "POST /api/games", in_parts, multipart(mode="local"))
    assert (status, json.loads(answer)["error"]["message"]) == (
        400,
        "The body must be a JSON object.",
    )


def test_a_visitor_cannot_move_the_sites_root(server):
    assert ask(server, "GET /x/api/me", {"Daphne-Root-Path": "/x"})[0] == 404
    assert ask(server, "GET /ws/live", {**HANDSHAKE, "Daphne-Root-Path": "/x"})[0] == 101


@pytest.mark.parametrize(
    "body", ["[" * 60_000, "9" * 5_000, '{"\\ud800":1}', '{"mode":NaN}', "\xff"], ids=len
)
def test_a_body_that_strains_the_json_parser_is_refused(server, body):
    assert ask(server, "POST /api/games", {}, body)[0] == 400
