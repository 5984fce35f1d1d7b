"""`GET /api/me/games`."""

import pytest

from tests.events.classroom import started
from tests.support.people import Person

pytestmark = pytest.mark.django_db


def test_a_player_gets_their_own_finished_games_page_by_page(monkeypatch):
    monkeypatch.setattr("game.play.queries.games.GAMES_PER_PAGE", 2)
    ada, bo, cy = Person(), Person(), Person()
    finished = [ada.resign(ada.game_with(bo)) for _ in range(3)]
    ada.game_with(bo)
    cy.resign(cy.game_with(bo))

    pages = [ada.get("/api/me/games", {"page": page}).json() for page in (1, 2, 3)]
    assert [[game["id"] for game in page["games"]] for page in pages] == [
        [finished[2], finished[1]],
        [finished[0]],
        [],
    ]
    assert {page["pages"] for page in pages} == {2}
    assert pages[0]["games"][0]["your_seats"] == [0]
    assert ada.get("/api/me/games", {"page": 0}).json()["error"]["code"] == "bad_request"
    assert Person().get("/api/me/games").json() == {"games": [], "pages": 1}


def test_whoever_is_removed_from_a_class_no_longer_gets_its_games():
    room = started("Ada", "Bo")
    room.lose("Ada")
    room.control("remove", "Ada")
    lists = [room.pupils[name].get("/api/me/games").json()["games"] for name in ("Ada", "Bo")]
    assert list(map(len, lists)) == [0, 1]
