"""Two processes pair one crowd, each of whom asks both at once."""

from concurrent.futures import ThreadPoolExecutor

from tests.support.live import LiveSocket

CROWD = 24


def test_nobody_is_paired_twice_by_two_processes(cluster, visit):
    crowd = [visit(cluster.one) for _ in range(CROWD)]
    tabs = [visit(cluster.two) for _ in crowd]
    for player, tab in zip(crowd, tabs, strict=True):
        player.post("/api/me")
        tab.http.cookies.update(player.http.cookies)
    news = [LiveSocket(player, "me", "lobby") for player in crowd]
    presses = [each for both in zip(crowd, tabs, strict=True) for each in both] * 2
    with ThreadPoolExecutor(8) as pool:
        assert all(pool.map(lambda each: each.post("/api/seeks").ok, presses))
    for socket in news:
        socket.topic("me", lambda state: state["games"] and "seek" not in state)

    games = [tab.get("/api/games").json()["games"] for tab in tabs]
    assert all(len(own) == len(own[0]["your_seats"]) == 1 for own in games)
    assert tabs[0].get("/api/lobby").json()["playing"] == CROWD // 2
