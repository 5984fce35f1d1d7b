"""The settings that come from the environment."""

import os
import secrets
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import Any

import environ
from platformdirs import user_data_path

_env = environ.Env()

DEBUG = _env.bool("SIXDOTS_DEBUG", default=False)
DATA_DIR = Path(_env.str("SIXDOTS_DATA_DIR", default="") or user_data_path("sixdots")).absolute()
PUBLIC_URL = _env.str("SIXDOTS_PUBLIC_URL", default="").rstrip("/").lower()
NETWORK_URL = ""
"""The address on the local network; `serve` fills it in when it listens there."""
RATE_LIMITS = _env.str("SIXDOTS_RATE_LIMITS", default="on") != "off"
REDIS_URL = _env.str("REDIS_URL", default="")

DATA_DIR.mkdir(mode=0o700, parents=True, exist_ok=True)


def _stored_secret_key() -> str:
    path = DATA_DIR / "secret-key"
    if not path.exists():
        # Linked into place whole, so that processes starting together agree on one key.
        with tempfile.NamedTemporaryFile("w", dir=DATA_DIR) as draft, suppress(FileExistsError):
            draft.write(secrets.token_urlsafe(50))
            draft.flush()
            os.link(draft.name, path)
    return path.read_text().strip()


SECRET_KEY = _env.str("SIXDOTS_SECRET_KEY", default="") or _stored_secret_key()


def _database() -> dict[str, Any]:
    if _env.str("DATABASE_URL", default=""):
        return {**_env.db("DATABASE_URL"), "CONN_HEALTH_CHECKS": True}
    return {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": DATA_DIR / "sixdots.sqlite3",
        "OPTIONS": {
            "transaction_mode": "IMMEDIATE",
            "timeout": 5,
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
        },
    }


# Every thread that uses the database lives as long as the process, and so can its connection.
DATABASES = {"default": {**_database(), "CONN_MAX_AGE": None}}

CACHES: dict[str, dict[str, Any]] = {
    "default": {
        "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
        "OPTIONS": {"MAX_ENTRIES": 100_000},
    }
}
CHANNEL_LAYERS: dict[str, dict[str, Any]] = {}
if REDIS_URL:
    CACHES["default"] = {
        "BACKEND": "django.core.cache.backends.redis.RedisCache",
        "LOCATION": REDIS_URL,
    }
    CHANNEL_LAYERS["default"] = {
        "BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer",
        "CONFIG": {"hosts": [REDIS_URL], "prefix": "sixdots"},
    }

SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = PUBLIC_URL.startswith("https://")
CSRF_TRUSTED_ORIGINS = [PUBLIC_URL] if PUBLIC_URL else []

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "%(asctime)s %(levelname)s %(name)s %(message)s"}},
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        "game": {"level": "INFO"},
        "django": {"handlers": [], "level": "WARNING"},
        "django.request": {"level": "ERROR"},
    },
}
