"""The releases' commands and settings."""

import signal

import pytest
from websockets.exceptions import ConnectionClosed

from tests.released.checkout import UNDER_TEST
from tests.released.client import PASSWORD, Visitor, play
from tests.support.people import path_in
from tests.support.server import ROOT
from tests.support.services import wait_until

TOKEN = "sixteen-characters"
METRICS = """sixdots_sockets sixdots_live_games sixdots_move_seconds_bucket sixdots_ai_seconds_count
sixdots_refusals_total sixdots_database_up sixdots_redis_up sixdots_tasks process_open_fds"""


def test_a_server_runs_on_every_setting(tmp_path, postgres, redis):
    server = UNDER_TEST.server(
        tmp_path,
        DATABASE_URL=postgres.new_database() + "?connect_timeout=9",
        REDIS_URL=redis.url,
        EMAIL_URL=f"filemail:///{tmp_path}/mail",
        SIXDOTS_EMAIL_FROM="Sim <sim@example.org>",
        SIXDOTS_PUBLIC_URL="http://sixdots.test",
        SIXDOTS_SECRET_KEY="a key",
        SIXDOTS_TRUSTED_PROXIES="127.0.0.1, 10.0.0.0/8",
        SIXDOTS_METRICS_TOKEN=TOKEN,
        SIXDOTS_RATE_LIMITS="on",
        SIXDOTS_LOG_LEVEL="warning",
        SIXDOTS_DEBUG="off",
    )

    def mail():
        return "".join(each.read_text() for each in tmp_path.glob("mail/*"))

    try:
        with Visitor(server.start("--host", "127.0.0.1").url) as player:
            player.sign_up("Ada", email="ada@example.org")
            play(player.start("streak"))
            # Since 2.0.0 a new address must be confirmed first.
            if UNDER_TEST.folder == ROOT:
                player.submit(path_in(wait_until(mail)))
            player.submit("/account/reset", email="ada@example.org")
            # More than two windows allow, in case one ends meanwhile.
            answers = [player.request("GET", "/account/data") for _ in range(21)]
            assert any(each.status_code == 429 and each.headers["Retry-After"] for each in answers)

            def metrics():
                bearer = {"Authorization": f"Bearer {TOKEN}"}
                return player.request("GET", "/metrics", headers=bearer).text

            wait_until(lambda: "sixdots_redis_up 1" in metrics())
            assert [name for name in METRICS.split() if f"\n{name}" not in metrics()] == []
        wait_until(lambda: "http://sixdots.test/account/reset/" in mail())
    finally:
        assert server.stop(signal.SIGTERM) == 0
    assert "From: Sim <sim@example.org>" in mail()
    assert server.sql("SELECT count(*) FROM game_game")[0][0] > 0
    assert not (tmp_path / "secret-key").exists()
    assert "game=" not in server.log


def test_the_commands_and_uvicorn(tmp_path):
    server, backup = UNDER_TEST.server(tmp_path / "data"), str(tmp_path / "backup")
    server.manage("migrate")
    # Without a terminal of its own, the command reads the password from its input.
    typed = {"input": f"{PASSWORD}\n" * 2, "start_new_session": True}
    server.manage("make_moderator", "Mo", "--create", **typed)
    server.manage("backup", backup)
    server.manage("make_moderator", "Mo", "--revoke")
    assert server.sql("SELECT is_staff FROM game_account") == [(False,)]
    server.manage("make_moderator", "Newer", "--create", **typed)
    server.manage("restore", backup, "--overwrite")
    # The newer account goes, and the dismissal stands.
    assert server.sql("SELECT username, is_staff FROM game_account") == [("Mo", False)]
    server.manage("make_moderator", "Mo")
    assert "--overwrite" in server.manage("move_to_postgres", "--help")
    server.run_instead(
        UNDER_TEST.python, "-m", "uvicorn", "sixdots_site.asgi:application", "--no-proxy-headers",
        "--ws-max-size", "4096", "--app-dir", str(UNDER_TEST.folder), "--port", str(server.port),
    )  # fmt: skip
    try:
        with Visitor(server.url) as moderator:
            moderator.submit("/login", login="Mo", password=PASSWORD)
            moderator.page("/admin/game/ruling/")
            [tab] = moderator.start("practice")
            assert play([tab])["status"] == "finished"
            server.stop(signal.SIGTERM)
            with pytest.raises(ConnectionClosed, match="1012"):
                tab.hear("nothing")
    finally:
        server.stop()
