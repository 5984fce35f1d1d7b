"""Why some plumbing is ours. If a library stops failing here, use it: see docs/plumbing.md."""

from ipaddress import ip_network

import environ
import pytest
from daphne.utils import parse_x_forwarded_for
from uvicorn.middleware.proxy_headers import ProxyHeadersMiddleware

from sixdots_site.proxy import as_visitor_sent_it
from sixdots_site.settings import reading

TRUSTED = "10.0.0.0/8"


def believed_by_uvicorn(scope):
    async def application(scope, receive, send):
        return scope["client"][0]

    # It never waits, so it needs no event loop.
    with pytest.raises(StopIteration) as finished:
        ProxyHeadersMiddleware(application, TRUSTED)(dict(scope), None, None).send(None)
    return finished.value.value


@pytest.mark.parametrize(
    ("proxy", "forwarded", "visitor"),
    [
        ("10.0.0.2", b"192.0.2.66, 10.4.0.7", "10.4.0.7"),
        ("::ffff:10.0.0.2", b"192.0.2.66, 192.0.2.1", "192.0.2.1"),
    ],
    ids=["a-pupil-inside-the-trusted-range", "a-server-that-listens-on-ipv6"],
)
def test_the_libraries_mistake_the_visitor(settings, proxy, forwarded, visitor):
    settings.TRUSTED_PROXIES = [ip_network(TRUSTED)]
    headers = {b"x-forwarded-for": forwarded}
    scope = {"type": "http", "client": (proxy, 1), "headers": list(headers.items())}
    assert as_visitor_sent_it(scope)["client"][0] == visitor
    assert believed_by_uvicorn(scope) != visitor
    assert parse_x_forwarded_for(headers)[0][0] != visitor


def test_django_environ_loses_a_secret_that_starts_with_a_dollar(monkeypatch):
    monkeypatch.setenv("SIXDOTS_SECRET_KEY", "$k3y")
    assert reading.secret("SIXDOTS_SECRET_KEY", 1) == "$k3y"
    assert environ.Env().str("SIXDOTS_SECRET_KEY", default="") == ""


def test_django_environ_reads_a_slip_of_the_finger_as_off(monkeypatch):
    monkeypatch.setenv("SIXDOTS_RATE_LIMITS", "onn")
    with pytest.raises(SystemExit, match="one of: on, off"):
        reading.choice("SIXDOTS_RATE_LIMITS", "on", "off")
    assert environ.Env().bool("SIXDOTS_RATE_LIMITS") is False
