import shutil
from types import SimpleNamespace

import pytest

from tests.faults.deployment import METRICS_TOKEN, read_metrics
from tests.support.server import Server
from tests.support.services import Redis, wait_until
from tests.support.tools import require


@pytest.fixture(scope="module")
def cluster_settings():
    return {}


@pytest.fixture(scope="module")
def cluster(postgres, tmp_path_factory, cluster_settings):
    """Two processes with rate limits on, which share nothing but PostgreSQL and Redis."""
    require(shutil.which("redis-server"), "Redis", "apt install redis-server")
    redis = Redis().start()
    shared = {
        "DATABASE_URL": postgres.new_database(),
        "REDIS_URL": redis.url,
        "SIXDOTS_SECRET_KEY": "a key that both of these processes share",
        "SIXDOTS_METRICS_TOKEN": METRICS_TOKEN,
        "SIXDOTS_RATE_LIMITS": "on",
        **cluster_settings,
    }
    servers = [Server(tmp_path_factory.mktemp("app"), **shared).launch() for _ in range(2)]

    def await_link():
        wait_until(lambda: all(read_metrics(each)["sixdots_redis_up"] for each in servers))

    try:
        one, two = (server.wait_until_ready() for server in servers)
        await_link()
        yield SimpleNamespace(one=one, two=two, redis=redis, await_link=await_link)
    finally:
        for each in (*servers, redis):
            each.stop()
    assert "Traceback" not in one.log + two.log, one.log + two.log


@pytest.fixture(params=["sqlite", "postgresql"])
def database_settings(request):
    """What to start a server with to get each kind of database, new and empty."""
    if request.param == "sqlite":
        return {}
    return {"DATABASE_URL": request.getfixturevalue("postgres").new_database()}
