import logging
from io import StringIO

import pytest
from django.test import RequestFactory
from django.urls import resolve

from sixdots_site.logs import DiscreetFormatter, FewRepeats, QuietHandler, RequestsByRoute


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
