"""The settings that come from the environment."""

from typing import Any
from urllib.parse import unquote, urlsplit

from sixdots_site.logs import recent_errors
from sixdots_site.settings import reading

DEBUG = reading.choice("SIXDOTS_DEBUG", "off", "on") == "on"
PUBLIC_URL = reading.public_url()
NETWORK_URL = ""
"""The address on the local network; `serve` fills it in when it listens there."""
LISTENING_URL = ""
"""Where `serve` listens, for a link in mail that answers no request."""
TRUSTED_PROXIES = reading.networks("SIXDOTS_TRUSTED_PROXIES")
PUSH_ORIGINS = reading.origins("SIXDOTS_PUSH_ORIGINS")
RATE_LIMITS = reading.choice("SIXDOTS_RATE_LIMITS", "on", "off") == "on"
OFFLINE = reading.choice("SIXDOTS_OFFLINE", "on", "off") == "on"
METRICS_TOKEN = reading.secret("SIXDOTS_METRICS_TOKEN", 16)
REDIS_URL = reading.redis_url()
DATA_DIR = reading.data_dir()
DAILY_BACKUPS = reading.count("SIXDOTS_DAILY_BACKUPS", 9999, default=7)

_is_https = PUBLIC_URL.startswith("https://")
if DEBUG and _is_https:
    reading.stop("SIXDOTS_DEBUG would show the public your settings. Unset it.")

_given_key = reading.secret("SIXDOTS_SECRET_KEY", 32 if _is_https else 1)
SECRET_KEY = _given_key or reading.stored_secret_key(DATA_DIR)

SQLITE_FILE = DATA_DIR / "sixdots.sqlite3"
SQLITE_LOG_BYTES = 16 * 1024 * 1024
_SQLITE = {
    "ENGINE": "django.db.backends.sqlite3",
    "NAME": SQLITE_FILE,
    "OPTIONS": {
        "transaction_mode": "IMMEDIATE",
        "timeout": 5,
        # Without `fullfsync`, macOS reports a commit while it is still in the drive's cache.
        # `game.live.checkpoints` says why none are automatic.
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA fullfsync=ON; "
        f"PRAGMA wal_autocheckpoint=0; PRAGMA journal_size_limit={SQLITE_LOG_BYTES}",
    },
}
# `game.common.time_outs` sets those that the server keeps.
_POSTGRES_TIME_OUTS = {
    "connect_timeout": 3,
    # These notice a server that vanished without closing the connection.
    "keepalives_idle": 5,
    "keepalives_interval": 2,
    "keepalives_count": 3,
    "tcp_user_timeout": 10_000,
}


def _database() -> dict[str, Any]:
    postgres = reading.postgres()
    if postgres is None:
        return _SQLITE
    options = {**_POSTGRES_TIME_OUTS, **postgres.get("OPTIONS", {})}
    return {**postgres, "OPTIONS": options, "CONN_HEALTH_CHECKS": True}


# Every thread that uses the database lives as long as the process, and so can its connection.
DATABASES = {"default": {**_database(), "CONN_MAX_AGE": None}}

CACHES: dict[str, dict[str, Any]] = {
    "default": {
        "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
        "OPTIONS": {"MAX_ENTRIES": 100_000},
    },
}
CHANNEL_LAYERS: dict[str, dict[str, Any]] = {}
if REDIS_URL:
    CACHES["default"].update(BACKEND="sixdots_site.cache.SharedCache", LOCATION=REDIS_URL)
    CHANNEL_LAYERS["default"] = {
        "BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer",
        "CONFIG": {"hosts": [REDIS_URL], "prefix": "sixdots"},
    }

SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = _is_https
SECURE_SSL_HOST = urlsplit(PUBLIC_URL).netloc or None
SECURE_HSTS_SECONDS = 365 * 24 * 3600 if _is_https else 0
# These two ask for HSTS on every subdomain and in browsers' built-in lists. That would bind a
# school's other sites, so it is for the domain's owner to choose, at the proxy.
SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]
CSRF_TRUSTED_ORIGINS = [PUBLIC_URL] if PUBLIC_URL else []

_urls = (reading.text("DATABASE_URL"), REDIS_URL, reading.email_url())
_passwords = [urlsplit(url).password or "" for url in _urls]
_passwords.append(reading.text("POSTGRES_PASSWORD"))
_level = reading.choice("SIXDOTS_LOG_LEVEL", "info", "debug", "warning", "error").upper()
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "discreet": {
            "()": "sixdots_site.logs.DiscreetFormatter",
            "secrets": [SECRET_KEY, METRICS_TOKEN, *_passwords, *map(unquote, _passwords)],
        }
    },
    "filters": {
        "requests": {"()": "sixdots_site.logs.RequestsByRoute"},
        "repeats": {"()": "sixdots_site.logs.FewRepeats"},
    },
    "handlers": {
        "console": {
            "()": "sixdots_site.logs.standard_error",
            "formatter": "discreet",
            "filters": ["requests", "repeats"],
        },
        "overview": {
            "()": lambda: recent_errors,
            "level": "ERROR",
            "formatter": "discreet",
            "filters": ["requests"],
        },
    },
    "root": {"handlers": ["console", "overview"], "level": "WARNING"},
    "loggers": {
        "game": {"level": _level},
        "sixdots_site": {"level": _level},
        "django": {"handlers": [], "level": "WARNING"},
        "django.request": {"level": "ERROR"},
        # For each malformed request that it refuses, it would log a traceback and what was sent.
        "django.security": {"level": "CRITICAL"},
        "django.security.csrf": {"level": "WARNING"},
        "django.security.SuspiciousSession": {"level": "WARNING"},
        # It prints a traceback a second while Redis is away; the link says so once.
        "channels_redis": {"level": "CRITICAL"},
    },
}
