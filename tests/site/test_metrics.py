from tests.faults.deployment import METRICS_TOKEN, read_metrics
from tests.support.client import error_code


def test_without_a_token_there_are_no_metrics(visit):
    for offered in ("", "Bearer", "Bearer None"):
        assert visit().get("/metrics", headers={"Authorization": offered}).status_code == 404


def test_metrics_count_play_and_the_log_names_games_but_no_secrets(start_server, visit):
    server = start_server(SIXDOTS_METRICS_TOKEN=METRICS_TOKEN)
    player = visit(server)
    assert player.get("/metrics", headers={"Authorization": "Bearer wrong"}).status_code == 404
    game_id = player.create("streak")["id"]
    socket = player.open(game_id)
    visit(server).open(game_id)
    socket.move(0, 1)
    assert socket.refusal("move", ply=2, line=[0, 1]) == "line_taken"
    assert error_code(player.post("/api/games", {"mode": "chess"})) == "bad_request"
    expected = {
        "sixdots_sockets": 2,
        "sixdots_live_games": 1,
        "sixdots_move_seconds_count": 1,
        'sixdots_ai_seconds_count{method="lookup"}': 1,
        'sixdots_refusals_total{code="line_taken"}': 1,
        'sixdots_refusals_total{code="bad_request"}': 1,
        "sixdots_database_up": 1,
        "sixdots_redis_up": 0,
    }
    readings = read_metrics(server)
    assert {name: readings[name] for name in expected} == expected
    socket.send("resign")
    socket.until(lambda state: state["result"])
    assert read_metrics(server)["sixdots_live_games"] == 0
    server.expect_in_log(f"game={game_id} created: streak classic")
    server.expect_in_log(f"game={game_id} ended: resigned")
    for secret in (METRICS_TOKEN, *player.http.cookies.values()):
        assert secret not in server.log
