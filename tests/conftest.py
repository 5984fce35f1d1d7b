import gc
import math
import shutil
from types import SimpleNamespace

import pytest
from django.core.cache import cache
from django.db.backends.base.base import NO_DB_ALIAS
from django.db.backends.signals import connection_created
from hypothesis import settings

from game.live.clock import service_clock
from tests.settings import suite_postgres
from tests.support.client import Client
from tests.support.push_service import PushService
from tests.support.server import Server
from tests.support.services import Postgres, Redis, postgres_programs
from tests.support.tools import require

pytest_plugins = [
    "tests.support.browser_fixtures",
    "tests.support.in_process",
    "tests.support.selection",
]

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")
# By default the collector spends seconds walking the modules and the collected tests.
gc.set_threshold(50_000)


def _new_server(data_dir, **options):
    """On the suite's kind of database, unless told otherwise."""
    if suite_postgres and "DATABASE_URL" not in options:
        options["DATABASE_URL"] = suite_postgres.new_database()
    return Server(data_dir, **options).share_search_cache()


def _wait_for_whole_databases(connection, **_):
    if connection.alias == NO_DB_ALIAS and connection.vendor == "postgresql":
        connection.connection.execute("SET statement_timeout = 0")


@pytest.fixture(scope="session", autouse=True)
def _patient_set_up():
    """On a busy machine, making or dropping the tests' database outlasts the site's time-out."""
    connection_created.connect(_wait_for_whole_databases)


@pytest.fixture(autouse=True)
def _empty_cache():
    cache.clear()


@pytest.fixture(autouse=True)
def _no_outages(monkeypatch):
    """Nothing beats in a test's own process, so a slow step would pass for an outage."""
    beat = service_clock.beat
    monkeypatch.setattr(service_clock, "beat", lambda *_: beat(outage_after_ms=math.inf))


@pytest.fixture(scope="session")
def push_service():
    """The only place to which a test may subscribe."""
    service = PushService()
    yield service
    service.stop()


@pytest.fixture(scope="session")
def shared_server(tmp_path_factory, push_service):
    folder = tmp_path_factory.mktemp("server")
    server = _new_server(folder, SIXDOTS_PUSH_ORIGINS=push_service.origin).start()
    yield server
    server.stop()


@pytest.fixture
def server(shared_server):
    """A running server that tests share. A traceback in its log fails the test."""
    before = len(shared_server.log)
    yield shared_server
    assert "Traceback" not in shared_server.log[before:], shared_server.log[before:]


@pytest.fixture
def start_server(tmp_path):
    """Starts servers of the test's own; they share a data folder. Keywords go to `Server`."""
    servers = []

    def start(*arguments, **options):
        servers.append(_new_server(tmp_path / "data", **options))
        return servers[-1].start(*arguments)

    yield start
    for server in servers:
        server.stop()


@pytest.fixture
def visit(request):
    """Makes a new visitor, of the shared server unless another is given."""
    clients = []

    def new_client(server=None):
        clients.append(Client((server or request.getfixturevalue("server")).url))
        return clients[-1]

    yield new_client
    for client in clients:
        client.close()


@pytest.fixture
def redis():
    require(shutil.which("redis-server"), "Redis", "apt install redis-server")
    service = Redis().start()
    yield service
    service.stop()


@pytest.fixture(scope="session")
def postgres():
    require(postgres_programs(), "PostgreSQL", "apt install postgresql")
    service = Postgres(flushes=False).start()
    yield service
    service.remove()


@pytest.fixture(autouse=True)
def _quick_hashes(settings):
    settings.PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]


@pytest.fixture
def limited(settings, monkeypatch):
    """Rate limits on, at the start of a window that does not end during the test."""
    settings.RATE_LIMITS = True
    monkeypatch.setattr(
        "game.limits.time", SimpleNamespace(time=lambda: 0.0, monotonic=lambda: 0.0)
    )
