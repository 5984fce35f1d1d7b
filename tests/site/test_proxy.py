from ipaddress import ip_network

import pytest

from sixdots_site import proxy


@pytest.mark.parametrize(
    ("trusted", "peer", "forwarded", "believed"),
    [
        ([], "10.0.0.2", [b"192.0.2.1"], "10.0.0.2"),
        (["10.0.0.0/8"], "192.0.2.9", [b"192.0.2.1"], "192.0.2.9"),
        (["10.0.0.0/8"], "10.0.0.2", [b"192.0.2.1"], "192.0.2.1"),
        (["10.0.0.0/8"], "::ffff:10.0.0.2", [b"2001:db8::1"], "2001:db8::1"),
        (["10.0.0.0/8"], "10.0.0.2", [b"192.0.2.66, 192.0.2.1"], "192.0.2.1"),
        (["10.0.0.0/8"], "10.0.0.2", [b"192.0.2.66", b"192.0.2.1"], "192.0.2.1"),
        (["10.0.0.0/8"], "10.0.0.2", [b"\xffnonsense"], "10.0.0.2"),
        (["10.0.0.0/8"], "10.0.0.2", [], "10.0.0.2"),
    ],
)
def test_only_what_a_trusted_proxy_wrote_is_believed(settings, trusted, peer, forwarded, believed):
    settings.TRUSTED_PROXIES = [ip_network(network) for network in trusted]
    headers = [(b"x-forwarded-for", value) for value in forwarded]
    scope = {"type": "websocket", "client": (peer, 1), "headers": headers}
    assert proxy.as_visitor_sent_it(scope)["client"][0] == believed


def test_a_proxy_that_calls_https_http_is_named_instead_of_a_redirect_loop(
    settings, client, caplog
):
    settings.SECURE_SSL_REDIRECT = True
    redirect = client.get("/robots.txt")
    assert redirect.status_code == 301
    assert "no-store" in redirect["Cache-Control"]
    assert [cookie["secure"] for cookie in redirect.cookies.values()] == [True]

    # The browser is on HTTPS now, so it sends the cookie. First through a proxy that says so.
    assert client.get("/robots.txt", secure=True).status_code == 200
    looping = client.get("/robots.txt")
    assert looping.status_code == 502
    assert "Content-Security-Policy" in looping, "or the service worker would hide it"
    assert "X-Forwarded-Proto: https" in looping.text
    assert "X-Forwarded-Proto: https" in caplog.text
