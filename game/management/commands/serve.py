import logging
from argparse import ArgumentParser
from collections.abc import Iterator
from functools import partial
from io import StringIO
from threading import Thread
from typing import Any

import segno
from django.conf import settings
from django.core.management import BaseCommand, CommandError, call_command
from django.core.management.color import supports_color
from django.db import connection
from django.utils.termcolors import colorize

from game.common.addresses import is_local_only
from game.management.network_addresses import network_addresses
from sixdots_site.settings import reading

logger = logging.getLogger(__name__)

_LAST_PORT = 65535


class Command(BaseCommand):
    help = "Migrates the database, then serves Six Dots on Daphne."
    requires_system_checks = ()
    """They look for mistakes in the code, and the tests run them."""

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 lets other devices in")
        parser.add_argument("--port", type=int, help="by default PORT, or 8000; 0 takes a free one")

    def handle(self, *args: Any, host: str, port: int | None, **options: Any) -> None:
        if port is None:
            port = reading.count("PORT", _LAST_PORT) if reading.text("PORT") else 8000
        if not 0 <= port <= _LAST_PORT:
            raise CommandError(f"--port must be from 0 to {_LAST_PORT}.")
        if settings.REDIS_URL:
            _check_redis()
        call_command("migrate", interactive=False, verbosity=0, only_if_needed=True)
        connection.close()
        logging.captureWarnings(True)

        from sixdots_site.asgi import application
        from sixdots_site.server import run_server

        address = "127.0.0.1" if host == "localhost" else host
        if not run_server(application, address, port, partial(self._announce, host)):
            raise CommandError(f"Cannot listen on {host}:{port}. Try another --port or --host.")

    def _announce(self, host: str, port: int) -> None:
        lines = _announcement(host, port, self.stdout.isatty())
        # On a thread, so that a paused terminal does not stop the site.
        Thread(target=self._print, args=("\n".join(lines),)).start()

    def _print(self, text: str) -> None:
        self.stdout.write(text)
        self.stdout.flush()


def _announcement(host: str, port: int, with_qr_code: bool) -> Iterator[str]:
    everywhere = host in ("0.0.0.0", "::")
    name = "127.0.0.1" if everywhere else f"[{host}]" if ":" in host else host
    settings.LISTENING_URL = own = f"http://{name}:{port}"
    yield f"Six Dots is ready at {own}/"
    if settings.PUBLIC_URL:
        yield f"Its public address is {settings.PUBLIC_URL}/"
    elif everywhere:
        yield from _announce_network(port)
    shared = settings.PUBLIC_URL or settings.NETWORK_URL or own
    if with_qr_code and not is_local_only(shared):
        yield from _qr_code(f"{shared}/")


def _announce_network(port: int) -> Iterator[str]:
    urls = [f"http://{address}:{port}" for address in network_addresses()]
    if not urls:
        yield "Other devices cannot reach it: join a network, then start it again."
        return
    settings.NETWORK_URL, *others = urls
    yield f"Devices on this network can use {settings.NETWORK_URL}/"
    for url in others:
        yield f"  or, if that does not open, {url}/"


def _qr_code(url: str) -> Iterator[str]:
    code = StringIO()
    segno.make(url, micro=False).terminal(code, compact=True)
    for row in code.getvalue().splitlines():
        # The blocks are the code's light parts, so a light terminal would show a negative.
        yield colorize(row, fg="white", bg="black") if supports_color() else row


def _check_redis() -> None:
    """Only a refusal stops the start: games go on without a Redis that is merely away."""
    # Here, so that a site without Redis starts sooner.
    from redis import AuthenticationError, Redis, RedisError, ResponseError
    from redis.backoff import NoBackoff
    from redis.retry import Retry

    try:
        with Redis.from_url(
            settings.REDIS_URL,
            socket_timeout=1,
            socket_connect_timeout=1,
            retry=Retry(NoBackoff(), 0),
        ) as redis:
            redis.ping()
    except (AuthenticationError, ResponseError, TypeError, ValueError) as failure:
        raise CommandError(
            f"Redis refused the connection: {failure}\n"
            "Correct the password, database number or options in REDIS_URL, or REDIS_PASSWORD."
        ) from None
    except RedisError as failure:
        logger.warning("Starting without Redis. If it is running, correct REDIS_URL: %r", failure)
