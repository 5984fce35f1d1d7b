"""The sender's steps, run by the test itself at a time of its choosing."""

from game.live.clock import service_clock
from game.push.delivery import deliver
from game.push.queue import claim, finish, first_due, plan

HOUR = 3600


def due_in(seconds=4):
    now = service_clock.now() + seconds * 1000
    return now, [notice for notice in first_due(now, 100, []) if notice.due_at <= now]


def send_due_in(seconds=4):
    now, notices = due_in(seconds)
    for notice in notices:
        assert claim(notice, now)
        planned = plan(notice, now)
        finish(notice, planned, planned.letter and deliver(planned.letter), now)


def say(person, game, type, **fields):
    response = person.api(f"games/{game}/messages", type=type, **fields)
    assert response.status_code == 200, response.content


def move(person, game, a, b):
    ply = len(person.get(f"/api/games/{game}").json()["moves"])
    say(person, game, "move", ply=ply, line=[a, b])
