"""A class on a real server, which pairs by itself."""

from tests.support.client import worst_move
from tests.support.live import LiveSocket


def is_paired(state):
    return state["you"]["game"]


def test_pupils_who_follow_the_class_are_paired_and_the_wall_sees_their_moves(visit):
    teacher, pupils = visit(), [visit(), visit()]
    code = teacher.post("/api/events", {"kind": "class", "name": "7B"}).json()["code"]
    topic = f"event:{code}"
    wall = LiveSocket(teacher, topic)
    for pupil, name in zip(pupils, ("Ada", "Bo"), strict=True):
        pupil.post(f"/api/events/{code}/join", {"name": name})
    wall.topic(topic, lambda state: len(state["members"]) == 2)
    desks = [LiveSocket(pupil, topic) for pupil in pupils]
    teacher.post(f"/api/events/{code}/control", {"do": "start"})
    [game] = {desk.topic(topic, is_paired)["you"]["game"] for desk in desks}

    outsider = LiveSocket(visit(), f"game:{game}", topic)
    assert outsider.expect("error")["topic"] == f"game:{game}"
    assert set(outsider.topic(topic)) == {"code", "kind", "name", "status"}

    wall.send("follow", topics=[topic, f"game:{game}"])
    boards = [pupil.open(game) for pupil in pupils]
    boards.sort(key=lambda board: board.state["your_seats"])
    state = boards[0].state
    while state["status"] == "playing":
        state = boards[state["turn"]].move(*worst_move(state))
    wall.topic(f"game:{game}", lambda seen: seen["moves"] == state["moves"])
    wall.send("follow", topics=[topic])
    wall.topic(topic, lambda seen: [each["wins"] for each in seen["members"]] == [1, 0])

    teacher.http.delete(
        f"{teacher.url}/api/events/{code}",
        headers={"X-CSRFToken": teacher.http.cookies["csrftoken"]},
    )
    assert wall.expect("error")["code"] == "not_found"
    assert pupils[0].get("/api/me").json()["id"] is None
