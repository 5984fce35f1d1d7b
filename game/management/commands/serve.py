import logging
from argparse import ArgumentParser
from functools import partial
from io import StringIO
from typing import Any

import segno
from django.conf import settings
from django.core.management import BaseCommand, CommandError, call_command
from django.core.management.color import supports_color
from django.db import connection
from django.utils.termcolors import colorize
from redis import AuthenticationError, Redis, RedisError, ResponseError
from redis.backoff import NoBackoff
from redis.retry import Retry

from game.common.addresses import is_local_only
from game.management.network_addresses import network_addresses

logger = logging.getLogger(__name__)


class Command(BaseCommand):
    help = "Migrates the database, then serves Six Dots on Daphne."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 lets other devices in")
        parser.add_argument("--port", default=8000, type=int, help="0 takes any free port")

    def handle(self, *args: Any, host: str, port: int, **options: Any) -> None:
        if not 0 <= port <= 65535:
            raise CommandError("--port must be from 0 to 65535.")
        if settings.REDIS_URL:
            _check_redis()
        call_command("migrate", interactive=False, verbosity=0)
        connection.close()

        from sixdots_site.asgi import application
        from sixdots_site.server import run_server

        address = "127.0.0.1" if host == "localhost" else host
        if not run_server(application, address, port, partial(self._announce, host)):
            raise CommandError(f"Cannot listen on {host}:{port}. Try another --port or --host.")

    def _announce(self, host: str, port: int) -> None:
        everywhere = host in ("0.0.0.0", "::")
        name = "127.0.0.1" if everywhere else f"[{host}]" if ":" in host else host
        own = f"http://{name}:{port}"
        self.stdout.write(f"Six Dots is ready at {own}/")
        if settings.PUBLIC_URL:
            self.stdout.write(f"Its public address is {settings.PUBLIC_URL}/")
        elif everywhere:
            self._announce_network(port)
        shared = settings.PUBLIC_URL or settings.NETWORK_URL or own
        if self.stdout.isatty() and not is_local_only(shared):
            self._draw_qr_code(f"{shared}/")
        self.stdout.flush()

    def _announce_network(self, port: int) -> None:
        urls = [f"http://{address}:{port}" for address in network_addresses()]
        if not urls:
            self.stdout.write("Other devices cannot reach it: join a network, then start it again.")
            return
        settings.NETWORK_URL, *others = urls
        self.stdout.write(f"Devices on this network can use {settings.NETWORK_URL}/")
        for url in others:
            self.stdout.write(f"  or, if that does not open, {url}/")

    def _draw_qr_code(self, url: str) -> None:
        code = StringIO()
        segno.make(url, micro=False).terminal(code, compact=True)
        for row in code.getvalue().splitlines():
            # The blocks are the code's light parts, so a light terminal would show a negative.
            self.stdout.write(colorize(row, fg="white", bg="black") if supports_color() else row)


def _check_redis() -> None:
    """Only a refusal stops the start: games go on without a Redis that is merely away."""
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
            "Correct the password, database number or options in REDIS_URL."
        ) from None
    except RedisError as failure:
        logger.warning("Starting without Redis. If it is running, correct REDIS_URL: %r", failure)
