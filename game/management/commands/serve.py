import logging
import sys
from argparse import ArgumentParser
from contextlib import suppress
from functools import partial
from typing import Any

import ifaddr
from django.conf import settings
from django.core.management import BaseCommand, CommandError, call_command
from django.db import connection
from redis import AuthenticationError, Redis, RedisError, ResponseError
from redis.backoff import NoBackoff
from redis.retry import Retry

logger = logging.getLogger(__name__)

_OPEN_FILES = 65_536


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
        _allow_many_sockets()

        from sixdots_site.asgi import application
        from sixdots_site.server import run_server

        address = "127.0.0.1" if host == "localhost" else host
        if not run_server(application, address, port, partial(self._announce, host)):
            raise CommandError(f"Cannot listen on {host}:{port}. Try another --port or --host.")

    def _announce(self, host: str, port: int) -> None:
        everywhere = host in ("0.0.0.0", "::")
        name = "127.0.0.1" if everywhere else f"[{host}]" if ":" in host else host
        self.stdout.write(f"Six Dots is ready at http://{name}:{port}/")
        if settings.PUBLIC_URL:
            self.stdout.write(f"Its public address is {settings.PUBLIC_URL}/")
        elif everywhere and (address := _network_address()):
            settings.NETWORK_URL = f"http://{address}:{port}"
            self.stdout.write(f"Devices on this network can use {settings.NETWORK_URL}/")
        self.stdout.flush()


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


def _allow_many_sockets() -> None:
    """A shell's usual limit on open files would stop at about a thousand players."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = _OPEN_FILES if hard == resource.RLIM_INFINITY else min(hard, _OPEN_FILES)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))


def _network_address() -> str | None:
    """This machine's likeliest address on a home or school network."""
    addresses = [
        ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips if isinstance(ip.ip, str)
    ]
    # Container bridges usually take the 172 range, so that comes last.
    likely = (
        each
        for start in ("192.168.", "10.", "172.")
        for each in addresses
        if each.startswith(start)
    )
    return next(likely, None)
