"""A wrong setting stops the start, with a message that names the fix and no traceback."""

import socket
import subprocess
import sys

import pytest
from redis import Redis

from tests.support.server import ROOT, START_SECONDS, Server
from tests.support.services import free_port

PASSWORD = "hunter2-hunter2"
HTTPS = {"SIXDOTS_PUBLIC_URL": "https://sim.example.org"}


def failed_start(folder, *arguments, **variables):
    server = Server(folder, **variables).launch(*arguments)
    try:
        assert server.process.wait(START_SECONDS) == 1
    finally:
        server.stop()
    assert "Traceback" not in server.log
    assert PASSWORD not in server.log
    return server.log


@pytest.mark.parametrize(
    ("variables", "fix"),
    [
        ({"SIXDOTS_PUBLIC_URL": "sim.example.org"}, "Write it like https://"),
        ({"SIXDOTS_PUBLIC_URL": "https://example.org/sim"}, "no path"),
        ({"SIXDOTS_PUBLIC_URL": "https://example.org:port"}, "Write it like https://"),
        ({"SIXDOTS_RATE_LIMITS": "false"}, "one of: on, off"),
        ({"SIXDOTS_LOG_LEVEL": "loud"}, "one of: info"),
        ({"SIXDOTS_DAILY_BACKUPS": "yes"}, "a whole number"),
        ({"SIXDOTS_TRUSTED_PROXIES": "caddy"}, "IP addresses or networks"),
        ({"SIXDOTS_METRICS_TOKEN": "short"}, "openssl rand"),
        ({"SIXDOTS_SECRET_KEY": "short", **HTTPS}, "openssl rand"),
        ({"SIXDOTS_DEBUG": "on", **HTTPS}, "Unset it"),
        ({"SIXDOTS_DATA_DIR": "/dev/null/data"}, "a writable folder"),
        ({"DATABASE_URL": f"mysql://me:{PASSWORD}@127.0.0.1/sim"}, "Write it like postgres://"),
        ({"DATABASE_URL": f"postgres://me:{PASSWORD}@127.0.0.1"}, "names no database"),
        ({"EMAIL_URL": "mail.example.org"}, "Write it like smtp"),
        ({"REDIS_URL": "127.0.0.1:6379"}, "Write it like redis://"),
    ],
)
def test_a_malformed_setting(tmp_path, variables, fix):
    log = failed_start(tmp_path, **variables)
    assert next(iter(variables)) in log
    assert fix in log


def test_a_database_that_is_not_there(tmp_path, postgres):
    nobody_listens = f"postgres://me:{PASSWORD}@127.0.0.1:{free_port()}/sim"
    for url in (nobody_listens, postgres.url("missing")):
        assert "DATABASE_URL names a database" in failed_start(tmp_path, DATABASE_URL=url)


def test_a_damaged_sqlite_file(tmp_path):
    (tmp_path / "sixdots.sqlite3").write_text("not a database" * 100)
    assert "SIXDOTS_DATA_DIR" in failed_start(tmp_path)


def test_a_wrong_redis_password_stops_the_start_but_a_missing_redis_does_not(
    tmp_path, redis, start_server, visit
):
    with Redis.from_url(redis.url) as client:
        client.config_set("requirepass", "another")
    url = redis.url.replace("//", f"//:{PASSWORD}@")
    assert "Correct the password" in failed_start(tmp_path, REDIS_URL=url)
    redis.stop()
    server = start_server(REDIS_URL=url)
    assert visit(server).create("streak")["status"] == "playing"
    assert "correct REDIS_URL" in server.log
    assert PASSWORD not in server.log


def test_a_port_in_use(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "another --port" in failed_start(tmp_path, "--port", str(taken.getsockname()[1]))


def test_the_deployment_check_is_clean_on_https_and_only_there(tmp_path):
    check = ("check", "--deploy", "--fail-level", "WARNING")
    assert "no issues" in Server(tmp_path, **HTTPS).manage(*check)
    plain = Server(tmp_path)
    done = subprocess.run([*plain.command, *check], env=plain.environment, capture_output=True)
    assert done.returncode == 1
    assert (tmp_path / "secret-key").stat().st_mode & 0o077 == 0


def test_starting_loads_no_large_library_that_it_does_not_use(tmp_path):
    """Each would add to every start. The solver loads NumPy while pages are already served."""
    program = (
        "import sys, sixdots_site.asgi, sixdots_site.urls, game.management.commands.serve;"
        "print(*{'numba', 'numpy', 'psycopg', 'redis'} & set(sys.modules))"
    )
    assert Server(tmp_path, command=[sys.executable, "-c", program], cwd=ROOT).manage() == "\n"
