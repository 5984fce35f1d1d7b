"""A table that plays one tournament after another, with a host who presses everything twice."""

import asyncio
from itertools import count
from typing import Any

from tests.faults.bots import Bot, Feed, Tab
from tests.faults.crowd import Crowd
from tests.faults.ledger import State

_LOOK_EVERY_SECONDS = 0.1


async def hold_tournaments(crowd: Crowd, format: str, size: int, think: float) -> None:
    host, players = crowd.new_bot(), [crowd.new_bot() for _ in range(size)]
    # The cookie comes first, or a join whose answer was lost would leave a member behind.
    await asyncio.gather(*(bot.post("/api/me") for bot in (host, *players)))
    for number in count():
        made = await host.post("/api/events", kind="tournament", format=format, key=str(number))
        code = made["code"]
        for seat, bot in enumerate(players):
            await bot.post(f"/api/events/{code}/join", name=f"Bot {seat}")
        await asyncio.gather(
            _host(crowd, host, code), *(_take_part(crowd, bot, code, think) for bot in players)
        )
        if crowd.is_leaving:
            return


async def _press_twice(host: Bot, code: str, **order: Any) -> State:
    """At once, so that they race each other and the runner, on any process."""
    presses = (host.post(f"/api/events/{code}/control", **order) for _ in range(2))
    return (await asyncio.gather(*presses))[0]


async def _host(crowd: Crowd, host: Bot, code: str) -> None:
    await _press_twice(host, code, do="start")
    feed, begun = Feed(host, f"event:{code}"), 1
    while not feed.state or feed.state["status"] != "ended":
        rounds = feed.state["rounds"] if feed.state else []
        # A round may also have begun by itself.
        if len(rounds) >= begun and feed.state["next_round_in_ms"] is not None:
            begun = len(rounds) + 1
            await _press_twice(host, code, do="next", round=begun)
        await asyncio.sleep(_LOOK_EVERY_SECONDS)
    await feed.close()
    # No later round depends on the last, so this cannot be refused.
    [pairing] = (each for each in feed.state["rounds"][-1] if len(each["members"]) == 2)
    points = host.rng.choice([[2, 0], [0.5, 1.5]])
    await _press_twice(host, code, do="result", pairing=pairing["id"], points=points)
    crowd.ledger.corrections[tuple(pairing["members"])] = points
    crowd.ledger.tournaments[code] = await host.request("GET", f"/api/events/{code}")


async def _take_part(crowd: Crowd, bot: Bot, code: str, think: float) -> None:
    feed, played = Feed(bot, f"event:{code}"), {None}
    while not feed.state or feed.state["status"] != "ended":
        you = feed.state["you"] if feed.state else {"game": None}
        if you["game"] not in played:
            played.add(you["game"])
            async with crowd.showing([tab := Tab(bot, you["game"])]):
                await tab.play(think)
        elif feed.state and _must_choose(feed.state):
            choice = {"starts": bot.rng.random() < 0.5}
            await bot.request("POST", f"/api/events/{code}/choose", json=choice, may_be_late=True)
        await asyncio.sleep(_LOOK_EVERY_SECONDS)
    await feed.close()


def _must_choose(state: State) -> bool:
    choosers = (each.get("choosing", {}).get("member") for row in state["rounds"] for each in row)
    return state["you"]["member"] in choosers
