"""The pictures that shared links show."""

import re
from io import BytesIO
from urllib.parse import urlsplit

import pytest
from PIL import Image

from game.fame.queries import boards
from game.models import Game
from game.play import picture
from tests.support.people import Person, new_moderator

pytestmark = pytest.mark.django_db


def preview_of(path):
    """The address that a stranger's crawler finds on the page."""
    found = urlsplit(re.search(r'"og:image" content="([^"]+)', Person().text(path))[1])
    return f"{found.path}?{found.query}"


def play_local(person, *lines):
    game = person.api("games", mode="local").json()["id"]
    for ply, line in enumerate(lines):
        person.api(f"games/{game}/messages", type="move", ply=ply, line=line)
    return game


def test_a_finished_game_shows_its_own_board_drawn_once(monkeypatch):
    drawn, draw_board = [], picture._draw_board
    monkeypatch.setattr(picture, "_draw_board", lambda *given: drawn.append(draw_board(*given)))
    picture.picture_of.cache_clear()
    game = play_local(Person(), [0, 1], [3, 4], [1, 2], [4, 5], [0, 2])
    first, again = (Person().get(preview_of(f"/g/{game}")) for _ in range(2))
    assert first.content == again.content and len(drawn) == 1
    assert first["Cache-Control"].startswith("public") and not first.cookies

    image = Image.open(BytesIO(first.content)).convert("RGB")
    assert image.size == (1200, 630)
    middle_of_bc, middle_of_af = image.getpixel((812, 315)), image.getpixel((494, 131))
    assert middle_of_bc == pytest.approx((0xDD, 0x5F, 0x0B), abs=12)
    assert min(middle_of_af) > 150


def test_an_unfinished_game_and_a_classs_have_none():
    ada = Person()
    game = play_local(ada, [0, 1])
    assert "/img/preview.png" in preview_of(f"/g/{game}")
    assert ada.get(f"/g/{game}/preview.png").status_code == 404
    ada.resign(game)
    assert ada.get(f"/g/{game}/preview.png").status_code == 200
    Game.objects.filter(pk=game).update(terms='{"private": true}')
    assert ada.get(f"/g/{game}/preview.png").status_code == 404


def test_an_entry_shows_its_length_until_it_is_hidden():
    ada = Person().as_guest()
    entries = [ada.saved_streak(wins) for wins in (1, 2)]
    paths = [preview_of(entry.get_absolute_url()) for entry in entries]
    assert Person().get(paths[0]).content != Person().get(paths[1]).content
    new_moderator().rule("hide", entries[0])
    assert [ada.get(path).status_code for path in paths] == [404, 200]


def test_a_streak_given_up_on_an_empty_board_shows_its_last_win(monkeypatch):
    drawn = []
    monkeypatch.setattr(picture, "_draw_board", lambda _sheet, position, *_: drawn.append(position))
    picture.picture_of.cache_clear()
    entry = Person().as_guest().saved_streak(2)
    assert not entry.game.moves
    last_win = Game.objects.get(series=entry.game.series, round=1)
    assert [row.last_moves for row in boards.read_page("all", 1).rows] == [last_win.moves]
    assert Person().get(preview_of(entry.get_absolute_url())).status_code == 200
    assert [position.ply for position in drawn] == [len(last_win.moves.split())]
