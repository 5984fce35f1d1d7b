"""Reads and checks the environment. A wrong value stops the program with the way to mend it."""

import os
import re
import secrets
import sys
from ipaddress import IPv4Network, IPv6Network, ip_network
from pathlib import Path
from typing import Any, NoReturn
from urllib.parse import SplitResult, quote, unquote, urlsplit

import environ
from filelock import FileLock
from platformdirs import user_data_path

_MAKE_A_SECRET = "Make one with: openssl rand -hex 32"


def stop(problem: str) -> NoReturn:
    sys.exit(f"Six Dots cannot start. {problem}")


def text(name: str) -> str:
    """Not through django-environ, which takes a secret that starts with $ for a variable's name."""
    return os.environ.get(name, "").strip()


def choice(name: str, *choices: str) -> str:
    """The first choice is the default."""
    value = text(name).lower() or choices[0]
    if value not in choices:
        stop(f"{name} is {value!r}. Set it to one of: {', '.join(choices)}.")
    return value


def count(name: str, most: int, default: int = 0) -> int:
    value = text(name) or str(default)
    if not (value.isdecimal() and len(value) < 10 and int(value) <= most):
        stop(f"{name} is {value!r}. Set it to a whole number from 0 to {most}.")
    return int(value)


def secret(name: str, shortest: int) -> str:
    value = text(name)
    if value and len(value) < shortest:
        stop(f"{name} needs at least {shortest} characters. {_MAKE_A_SECRET}")
    return value


def _url(name: str, schemes: tuple[str, ...], example: str, value: str = "") -> SplitResult | None:
    """`value` is one item of a list. The message never repeats it, as it may hold a password."""
    if not (value := value or text(name)):
        return None
    try:
        url = urlsplit(value)
        # Each of these would quietly give another password: 100%acorn, 12/34 and 12#34.
        unquote(url.password or "", errors="strict")
        after_host = (url.path or url.query) + url.fragment
        is_cut_short = url.port and not url.password and "@" in after_host
        if url.scheme in schemes and url.port != 0 and not is_cut_short:
            return url
    except ValueError:
        pass
    stop(f"{name} is not understood. Write it like {example}")


def _origin(name: str, value: str, example: str) -> str:
    """As a browser writes one: lower case, with no default port and no slash."""
    url = _url(name, ("http", "https"), example, value)
    if url is None:
        return ""
    host = url.netloc.lower().removesuffix(":443" if url.scheme == "https" else ":80")
    if not re.fullmatch(r"([a-z0-9.-]+|\[[a-f0-9:]+\])(:\d+)?", host) or any(
        (url.path.strip("/"), url.query, url.fragment)
    ):
        stop(f"{name} takes an ASCII host name and no path. Write it like {example}")
    return f"{url.scheme}://{host}"


def public_url() -> str:
    return _origin("SIXDOTS_PUBLIC_URL", text("SIXDOTS_PUBLIC_URL"), "https://sim.example.org")


def origins(name: str) -> list[str]:
    example = "https://push.example.org,https://push.example.net"
    return [_origin(name, each, example) for each in text(name).replace(",", " ").split()]


def _with_password(url_name: str, password_name: str) -> str:
    """A password in a variable of its own needs no percent-encoding. The URL's own comes first."""
    url, password = urlsplit(text(url_name)), os.environ.get(password_name)
    if url.password or not password:
        return text(url_name)
    login = f"{url.username or ''}:{quote(os.fsencode(password), safe='')}"
    return url._replace(netloc=f"{login}@{url.netloc.rpartition('@')[2]}").geturl()


def redis_url() -> str:
    example = "redis://:password@host:6379/0 (percent-encode any punctuation in the password)"
    is_set = _url("REDIS_URL", ("redis", "rediss", "unix"), example)
    return _with_password("REDIS_URL", "REDIS_PASSWORD") if is_set else ""


def email_url() -> str:
    example = "smtp+tls://user:password@host:587 (percent-encode any punctuation in the password)"
    return text("EMAIL_URL") if _url("EMAIL_URL", tuple(environ.Env.EMAIL_SCHEMES), example) else ""


def postgres() -> dict[str, Any] | None:
    example = (
        "postgres://user:password@host:5432/database (percent-encode any punctuation in the "
        "password), or unset it to use SQLite."
    )
    if not _url("DATABASE_URL", ("postgres", "postgresql"), example):
        return None
    url = _with_password("DATABASE_URL", "POSTGRES_PASSWORD")
    database: dict[str, Any] = environ.Env.db_url_config(url)
    if not database.get("NAME"):
        stop(f"DATABASE_URL names no database. Write it like {example}")
    return database


def networks(name: str) -> list[IPv4Network | IPv6Network]:
    try:
        return [ip_network(each, strict=False) for each in text(name).replace(",", " ").split()]
    except ValueError:
        stop(f"{name} takes IP addresses or networks. Write it like 127.0.0.1,172.16.0.0/12")


def data_dir() -> Path:
    folder = Path(text("SIXDOTS_DATA_DIR") or user_data_path("sixdots")).expanduser().absolute()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as failure:
        _stop_for_folder(folder, failure)
    return folder


def stored_secret_key(folder: Path) -> str:
    """Made once under a lock, and moved into place whole: processes that start together agree."""
    path, draft = folder / "secret-key", folder / "secret-key.draft"
    try:
        if not path.exists():
            with FileLock(folder / "start.lock"):
                if not path.exists():
                    draft.touch(mode=0o600)
                    with draft.open("w") as file:
                        file.write(secrets.token_urlsafe(50))
                        file.flush()
                        os.fsync(file.fileno())
                    draft.replace(path)
        # An editor may have added a byte order mark.
        key = path.read_text("utf-8-sig").strip()
        return key or stop(f"{path} is empty. Delete it to get a new key.")
    except UnicodeError:
        stop(f"{path} is not UTF-8 text. Open it in an editor and save it as UTF-8.")
    except OSError as failure:
        _stop_for_folder(folder, failure)


def _stop_for_folder(folder: Path, why: object) -> NoReturn:
    stop(f"It cannot use {folder} ({why}). Set SIXDOTS_DATA_DIR to a writable folder with room.")
