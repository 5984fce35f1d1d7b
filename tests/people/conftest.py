import pytest


@pytest.fixture(autouse=True)
def _quick_hashes(settings):
    settings.PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]


@pytest.fixture
def limited(settings, monkeypatch):
    """Rate limits on, at the start of a window that does not end during the test."""
    settings.RATE_LIMITS = True
    monkeypatch.setattr("game.limits.time", type("Clock", (), {"time": staticmethod(lambda: 0.0)}))
