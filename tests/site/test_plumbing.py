"""The cases for which a library would not do. docs/contributors/plumbing.md says what it did."""

from ipaddress import ip_network

import pytest
from redis import Redis

from sixdots_site.proxy import as_visitor_sent_it
from sixdots_site.settings import reading

AWKWARD_PASSWORDS = ["a/b", "12#34", "100%acorn", "$a @b:c?", "Zoë"]


@pytest.mark.parametrize(
    ("proxy", "forwarded", "visitor"),
    [
        ("10.0.0.2", b"192.0.2.66, 10.4.0.7", "10.4.0.7"),
        ("::ffff:10.0.0.2", b"192.0.2.66, 192.0.2.1", "192.0.2.1"),
    ],
    ids=["a-pupil-inside-the-trusted-range", "a-server-that-listens-on-ipv6"],
)
def test_the_visitor_is_the_one_that_the_proxy_names(settings, proxy, forwarded, visitor):
    settings.TRUSTED_PROXIES = [ip_network("10.0.0.0/8")]
    scope = {"type": "http", "client": (proxy, 1), "headers": [(b"x-forwarded-for", forwarded)]}
    assert as_visitor_sent_it(scope)["client"][0] == visitor


def test_a_secret_may_start_with_a_dollar(monkeypatch):
    monkeypatch.setenv("SIXDOTS_SECRET_KEY", "$k3y")
    assert reading.secret("SIXDOTS_SECRET_KEY", 1) == "$k3y"


def test_a_slip_of_the_finger_does_not_mean_off(monkeypatch):
    monkeypatch.setenv("SIXDOTS_RATE_LIMITS", "onn")
    with pytest.raises(SystemExit, match="one of: on, off"):
        reading.choice("SIXDOTS_RATE_LIMITS", "on", "off")


@pytest.mark.parametrize("password", AWKWARD_PASSWORDS)
def test_a_password_in_its_own_variable_arrives_as_typed(monkeypatch, password):
    monkeypatch.setenv("DATABASE_URL", "postgres://sixdots@127.0.0.1:5432/sixdots")
    monkeypatch.setenv("REDIS_URL", "redis://127.0.0.1:6379/0")
    for name in ("POSTGRES_PASSWORD", "REDIS_PASSWORD"):
        monkeypatch.setenv(name, password)
    database = reading.postgres()
    assert (database["USER"], database["PASSWORD"]) == ("sixdots", password)
    assert Redis.from_url(reading.redis_url()).get_connection_kwargs()["password"] == password


@pytest.mark.parametrize("password", ["a/b", "12/34", "12#34", "12?34", "100%acorn"])
def test_a_password_that_a_url_would_change_stops_the_start(monkeypatch, password):
    monkeypatch.setenv("DATABASE_URL", f"postgres://me:{password}@127.0.0.1/sixdots")
    with pytest.raises(SystemExit, match="percent-encode"):
        reading.postgres()


def test_a_secret_key_saved_again_by_an_editor_is_the_same_key(tmp_path):
    key = reading.stored_secret_key(tmp_path)
    (tmp_path / "secret-key").write_text(f"{key}\r\n", encoding="utf-8-sig")
    assert reading.stored_secret_key(tmp_path) == key
    (tmp_path / "secret-key").write_text(key, encoding="utf-16")
    with pytest.raises(SystemExit, match="save it as UTF-8"):
        reading.stored_secret_key(tmp_path)
