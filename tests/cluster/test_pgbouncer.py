"""Behind a real PgBouncer, with its default settings but for the way that it pools."""

import os
import shutil
import subprocess
import tempfile
from collections import Counter
from contextlib import ExitStack
from pathlib import Path

import psycopg
import pytest

from tests.support.client import friend_game, sign_up, submit
from tests.support.server import Server
from tests.support.services import free_port, is_listening, wait_until
from tests.support.tools import require

SETTINGS = """
[databases]
* = host=127.0.0.1 port={postgres}
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = {port}
unix_socket_dir =
auth_type = trust
auth_file = users.txt
pool_mode = {mode}
; By default it takes the last session again, which hides a reliance on getting the same one.
server_round_robin = 1
"""
TIME_OUTS = ("statement_timeout", "idle_in_transaction_session_timeout")
SHOW = f"SELECT setting FROM pg_settings WHERE name IN {TIME_OUTS}"
AROUND_MIGRATIONS = """
from django.db import connection, transaction
from game.management.storage.access import migration_lock
with migration_lock(connection), connection.cursor() as cursor:
    for _ in range(2):
        with transaction.atomic():
            cursor.execute("SHOW statement_timeout")
            print(*cursor.fetchone())
with connection.cursor() as cursor:
    cursor.execute("SHOW statement_timeout")
    print(*cursor.fetchone())
"""


@pytest.fixture(params=["session", "transaction"])
def pool(request, postgres):
    """The way that it pools, and the addresses of a new database through it and past it."""
    program = shutil.which("pgbouncer") or shutil.which("pgbouncer", path="/usr/sbin")
    require(program, "PgBouncer", "apt install pgbouncer")
    port, direct = free_port(), postgres.new_database()
    with psycopg.connect(direct) as owner:
        for name in TIME_OUTS:
            owner.execute(f"ALTER DATABASE {owner.info.dbname} SET {name} = '77s'")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        folder.chmod(0o755)
        (folder / "users.txt").write_text('"sixdots" ""\n')
        text = SETTINGS.format(postgres=postgres.port, port=port, mode=request.param)
        (folder / "pgbouncer.ini").write_text(text)
        # It refuses to run as root.
        user = {"user": "postgres"} if os.geteuid() == 0 else {}
        process = subprocess.Popen([program, "-q", "pgbouncer.ini"], cwd=folder, **user)
        try:
            wait_until(lambda: is_listening(port), what="PgBouncer")
            yield request.param, direct.replace(f":{postgres.port}/", f":{port}/"), direct
        finally:
            process.kill()
            process.wait()


def time_outs_of_every_session(url):
    """With a transaction open in each, a pool of twenty has none left to hide."""
    with ExitStack() as held:
        sessions = [held.enter_context(psycopg.connect(url)) for _ in range(20)]
        return Counter(value for each in sessions for (value,) in each.execute(SHOW))


def test_it_starts_plays_and_is_backed_up_with_the_time_outs_in_force(pool, tmp_path, visit):
    mode, url, direct = pool
    # A default pool has twenty sessions, and by session one process may take most of them.
    variables = {"DATABASE_URL": url, "EMAIL_URL": f"filemail:///{tmp_path}/mail"}
    servers = [Server(tmp_path, **variables) for _ in range(1 if mode == "session" else 2)]
    try:
        for server in [each.share_search_cache().launch() for each in servers]:
            server.wait_until_ready()
        host = sign_up(visit(servers[0]), "Ada")
        first, second = friend_game(host, visit(servers[-1]))
        first.move(0, 1)
        with psycopg.connect(direct) as other:
            other.execute("SET LOCAL idle_in_transaction_session_timeout = 0")
            other.execute("SELECT 1 FROM game_game FOR UPDATE")
            assert second.refusal("move", ply=1, line=[2, 3]) == "unavailable"
        assert second.move(2, 3)["moves"] == [[0, 1, 0], [2, 3, 1]]
        assert first.state["id"] in host.get("/account/data").text

        for number in range(4):
            sign_up(visit(server), f"Pupil {number}")
        server.sql("UPDATE game_account SET email = 'a@example.org', is_email_confirmed = true")
        submit(host, "/account/reset", email="a@example.org")
        wait_until(lambda: not server.sql("SELECT 1 FROM game_owedmail"))
        mail = "".join(each.read_text() for each in tmp_path.glob("mail/*"))
        assert mail.count("/account/reset/") == 5

        server.manage("backup", "copy.sqlite3")
        first.move(4, 5)
        server.manage("restore", "copy.sqlite3", "--overwrite")
        assert len(host.state(first.state["id"])["moves"]) == 2
        assert server.sql("SELECT 1 FROM pg_class WHERE relname = 'replaced'") == []
    finally:
        for each in servers:
            each.stop()
    assert all("Traceback" not in each.log for each in servers), server.log
    # The few that were opened before the first start may have the database's own, but none has 0.
    found = time_outs_of_every_session(url)
    assert set(found) <= {"5000", "77000"} and found["5000"] >= 30


def test_without_a_pool_only_migrations_lack_the_time_outs_and_the_user_is_left_alone(
    postgres, tmp_path
):
    server = Server(tmp_path, DATABASE_URL=postgres.new_database())
    assert server.manage("shell", "-v0", "-c", AROUND_MIGRATIONS).split() == ["0", "0", "5s"]
    assert server.sql(SHOW) == [("0",), ("0",)]
