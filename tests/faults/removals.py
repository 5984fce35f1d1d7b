"""A player is merged, deleted or banned just as something else changes their game.

The two requests go to different processes where there are two. The second leaves at a random
moment, so that some round meets the first in the middle of its work.
"""

import asyncio
import time
from collections.abc import Callable
from functools import cache, partial
from itertools import count

from requests import Response

from tests.faults.crowd import PATIENCE_SECONDS, Crowd
from tests.faults.deployment import Deployment
from tests.play.racing import at_once
from tests.support.client import Client, log_in, sign_up
from tests.support.services import wait_until

ROUNDS = 3
_LATEST_SECONDS = 0.04
_NUMBERS = count(1)


def _guest(site: Deployment) -> Client:
    client = Client(site.servers[0].url)
    assert client.post("/api/me").ok
    return client


def _player_of(site: Deployment, client: Client) -> int:
    query = "SELECT player_id FROM game_login WHERE session_key = %s"
    return site.servers[0].sql(query, client.http.cookies["sixdots"])[0][0]


@cache
def _moderator(site: Deployment) -> Client:
    client = sign_up(Client(site.servers[0].url), "Mo")
    site.servers[0].manage("make_moderator", "Mo")
    return client


def _form(crowd: Crowd, client: Client, path: str, **form: object) -> Response:
    form["csrfmiddlewaretoken"] = client.http.cookies["csrftoken"]
    url = crowd.site.servers[-1].url + path
    return client.http.post(url, form, allow_redirects=False, timeout=PATIENCE_SECONDS)


def _send(client: Client, game_id: str, kind: str) -> Response:
    return client.post(f"/api/games/{game_id}/messages", {"type": kind})


def _race(crowd: Crowd, removal: Callable[[], Response], *others: Callable[[], Response]) -> None:
    def a_little_later(request: Callable[[], Response], seconds: float) -> Response:
        time.sleep(seconds)
        return request()

    later = (
        partial(a_little_later, each, crowd.rng.uniform(0, _LATEST_SECONDS)) for each in others
    )
    removed, *answers = at_once(removal, *later)
    for answer in (removed, *answers):
        if answer.status_code >= 500 or (answer is removed and answer.status_code != 302):
            crowd.ledger.problems.append(f"{answer.request.path_url} answered {answer.status_code}")


def _require_all_over(crowd: Crowd, series: str, why: str) -> None:
    crowd.ledger.cut_short.add(series)
    query = "SELECT id FROM game_game WHERE series = %s AND finished_at IS NULL"
    for (game_id,) in crowd.site.servers[0].sql(query, series):
        crowd.ledger.problems.append(f"game={game_id} goes on {why}")


def _merge_a_member(crowd: Crowd) -> None:
    """As their game ends. The audit of events then checks the account's score."""
    site, name = crowd.site, f"Heir {next(_NUMBERS)}"
    host, member, rival = (_guest(site) for _ in range(3))
    heir = _player_of(site, sign_up(Client(host.url), name))
    code = host.post("/api/events", {"kind": "arena", "minutes": 60}).json()["code"]
    member.post(f"/api/events/{code}/join", {"name": "Ada"})
    rival.post(f"/api/events/{code}/join", {"name": "Bo"})
    host.post(f"/api/events/{code}/control", {"do": "start"})

    def paired_game() -> str | None:
        for each in (member, rival):
            each.post("/api/poll", {"topics": [f"event:{code}"], "seen": {}})
        return member.get(f"/api/events/{code}").json()["you"]["game"]

    wait_until(paired_game, PATIENCE_SECONDS, "the members' game")
    game_id = paired_game()
    log_in(member, name)
    merge = partial(_form, crowd, member, "/account/bring", answer="yes")
    _race(crowd, merge, partial(_send, rival, game_id, "resign"))
    _require_all_over(crowd, game_id, "after a resignation")
    if heir not in site.games(game_id)[game_id].players:
        crowd.ledger.problems.append(f"game={game_id} did not move to the account")


def _delete_an_opponent(crowd: Crowd) -> None:
    """As their rematch is accepted, and as their own second tab starts a game."""
    leaver, opponent = _guest(crowd.site), _guest(crowd.site)
    game_id = opponent.join(leaver.create("friend")["id"])["id"]
    for kind in ("resign", "rematch"):
        assert _send(leaver, game_id, kind).ok
    second_tab = Client(leaver.url)
    second_tab.http.cookies.update(leaver.http.cookies)
    _race(
        crowd,
        partial(_form, crowd, leaver, "/account/delete"),
        partial(_send, opponent, game_id, "rematch"),
        partial(second_tab.post, "/api/games", {"mode": "local"}),
    )
    _require_all_over(crowd, game_id, "against a deleted player")


def _ban_a_player(crowd: Crowd) -> None:
    """As they join a game."""
    host, joiner = _guest(crowd.site), _guest(crowd.site)
    game_id = host.create("friend")["id"]
    ruling = {"target": _player_of(crowd.site, joiner), "reason": "Rude", "length": "day"}
    ban = partial(_form, crowd, _moderator(crowd.site), "/admin/rule/ban", **ruling)
    _race(crowd, ban, partial(joiner.post, f"/api/games/{game_id}/join"))
    if joiner.post("/api/games", {"mode": "local"}).status_code != 403:
        crowd.ledger.problems.append(f"player={ruling['target']} was not banned")
    if host.state(game_id)["status"] == "waiting":
        _send(host, game_id, "abort")
    _require_all_over(crowd, game_id, "with a banned player")


async def _in_rounds(removal: Callable[[Crowd], None], crowd: Crowd) -> None:
    for _ in range(ROUNDS):
        await asyncio.to_thread(removal, crowd)


async def merge_pupils(crowd: Crowd) -> None:
    await _in_rounds(_merge_a_member, crowd)


async def delete_opponents(crowd: Crowd) -> None:
    await _in_rounds(_delete_an_opponent, crowd)


async def ban_players(crowd: Crowd) -> None:
    await _in_rounds(_ban_a_player, crowd)
