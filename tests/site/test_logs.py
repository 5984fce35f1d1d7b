import logging
import os
import subprocess
import termios
import threading
from io import StringIO

import pytest
from django.test import RequestFactory
from django.urls import resolve

from sixdots_site import logs
from sixdots_site.logs import DiscreetFormatter, FewRepeats, QuietHandler, RequestsByRoute
from tests.support.client import Client
from tests.support.server import Server
from tests.support.services import is_listening, wait_until


@pytest.fixture
def log():
    handler = QuietHandler(StringIO())
    handler.setFormatter(DiscreetFormatter(["s3cret+key", ""]))
    handler.addFilter(RequestsByRoute())
    handler.addFilter(FewRepeats())
    logger = logging.Logger("test")
    logger.addHandler(handler)
    logger.text = handler.stream.getvalue
    return logger


def test_secrets_and_login_keys_are_hidden_in_tracebacks_too(log):
    login = "abcdefghijklmnopqrstuvwxyz012345"
    log.error("redis://:%s@host", "s3cret+key", exc_info=KeyError(f"(session_key)=({login})"))
    assert "redis://:[hidden]@host" in log.text()
    assert "(session_key)=([hidden])" in log.text()


def test_a_request_is_named_by_its_route_and_game(log):
    request = RequestFactory().get("/g/k3Vq9xTb2mLw")
    request.resolver_match = resolve(request.path)
    log.error("%s: %s", "Failed", request.path, extra={"request": request})
    request = RequestFactory().get("/reset/a-token")
    log.error("%s: %s", "Failed", request.path, extra={"request": request})
    assert "Failed: /g/<str:game_id> game=k3Vq9xTb2mLw" in log.text()
    assert "a-token" not in log.text()


def test_a_repeated_error_is_cut_short_until_the_next_minute(log):
    for second in [0] * 100 + [60]:
        fields = {"msg": "failed", "levelno": logging.ERROR, "created": second}
        log.handle(logging.makeLogRecord(fields))
    lines = log.text().splitlines()
    assert len(lines) == 11
    assert "repeats are left out" in lines[9]


def test_daphnes_warning_about_a_slow_request_names_no_path(log):
    log.name = "daphne.server"
    message = "Application instance %r for connection %s took too long to shut down and was killed."
    log.warning(message, None, "<WebRequest method=GET uri=/reset/a-token?q=Ada>")
    assert "Stopped a request" in log.text()
    assert "a-token" not in log.text()


def test_lines_that_cannot_wait_are_counted(monkeypatch):
    monkeypatch.setattr(logs, "_MOST_UNWRITTEN", 2)
    is_writing, is_read = threading.Event(), threading.Event()

    class Paused(StringIO):
        def flush(self):
            is_writing.set()
            is_read.wait()

    stream, logger = Paused(), logging.Logger("test")
    logger.addHandler(logs.BackgroundHandler(stream))
    for number in range(6):
        logger.warning("line %d", number)
        is_writing.wait()
    is_read.set()
    wait_until(lambda: "line 2" in stream.getvalue())
    logger.warning("last")
    wait_until(lambda: "last" in stream.getvalue())
    assert "line 2\n3 lines were lost while the log was not read\nlast" in stream.getvalue()


@pytest.mark.not_repeated
def test_games_go_on_while_the_terminal_is_paused(tmp_path):
    """It is paused from the start, and its port comes from PORT."""
    server, (screen, terminal) = Server(tmp_path), os.openpty()
    termios.tcflow(terminal, termios.TCOOFF)
    environment = {**server.environment, "PORT": str(server.port)}
    command = [*server.command, "serve"]
    with subprocess.Popen(command, env=environment, stdout=terminal, stderr=terminal) as process:
        try:
            wait_until(lambda: is_listening(server.port), 300)
            player = Client(server.url)
            games = [player.create("local")["id"] for _ in range(3)]
            assert player.open(games[-1]).move(0, 1)["moves"] == [[0, 1, 0]]
            player.close()
            termios.tcflow(terminal, termios.TCOON)
            shown = b""
            while not (f"game={games[-1]}".encode() in shown and b"is ready at" in shown):
                shown += os.read(screen, 4096)
        finally:
            process.kill()
            os.close(screen)
            os.close(terminal)
