from concurrent.futures import ThreadPoolExecutor

from tests.support.client import error_code, friend_game


def test_a_played_streak_is_saved_once_however_many_ask_at_once(visit):
    ada = visit()
    game = ada.end_streak(2)["id"]
    offer = ada.get(f"/api/games/{game}/streak").json()
    assert (offer["streak"], offer["saved_url"], offer["fixed_name"]) == (2, None, None)

    body = {"game": game, "name": " Ada  Racer "}
    with ThreadPoolExecutor(6) as pool:
        answers = list(pool.map(lambda _: ada.post("/api/hall-of-fame", body), range(6)))

    [saved] = [answer.json() for answer in answers if answer.ok]
    assert {error_code(answer) for answer in answers if not answer.ok} == {"already_saved"}
    assert (saved["name"], saved["rank"], saved["held"]) == ("Ada Racer", offer["rank"], False)
    assert ada.get(f"/api/games/{game}/streak").json()["saved_url"] == saved["url"]
    board = ada.get("/api/hall-of-fame?q=racer").json()
    assert [row["rank"] for row in board["entries"] + board["yours"]] == [saved["rank"]] * 2
    assert saved["url"] in [row["url"] for row in ada.get("/api/hall-of-fame").json()["entries"]]


def test_a_new_name_reaches_the_room_and_a_held_one_does_not(visit):
    ada, bob = visit(), visit()
    _, bobs = friend_game(ada, bob)
    assert ada.post("/api/me/name", {"name": "Zoë"}).json() == {"name": "Zoë", "held": False}
    game = bobs.until(lambda state: state["seats"][0]["name"] == "Zoë")["id"]
    assert ada.post("/api/me/name", {"name": "sh1t"}).json() == {"name": "Zoë", "held": True}
    assert bob.state(game)["seats"][0]["name"] == "Zoë"
    assert bob.post("/api/reports", {"game": game, "seat": 0}).json() == {"reported": True}
