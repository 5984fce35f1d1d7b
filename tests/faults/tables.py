"""What each table of bots plays, one game after another."""

import asyncio
from functools import partial
from itertools import chain, islice, repeat
from typing import Any

from tests.faults.bots import Bot, Feed, Tab
from tests.faults.crowd import CLOCK_SECONDS, Crowd
from tests.faults.tournaments import hold_tournaments

_THINK_SECONDS = 0.1
_CLOCK = {"seconds": CLOCK_SECONDS}
_TAKEBACK_CHANCE = 0.2
_TAKEBACKS_A_GAME = 3
_EVENT_MEMBERS = 5
_SEEKERS = 3
_ASK_EVERY_SECONDS = 0.5


async def sit_down(crowd: Crowd, tables: int) -> None:
    seekers = [crowd.new_bot() for _ in range(_SEEKERS)]
    for number, bot in enumerate(seekers):
        await bot.sign_up(f"Seeker {number}")
    kinds = [
        partial(_play_matches, games=2, clock=_CLOCK),
        partial(_play_games, mode="streak"),
        partial(_hold_event, kind="arena", minutes=720),
        partial(_play_games, mode="friend", variant="big"),
        partial(_play_games, mode="practice"),
        partial(_play_matches, games=1, variant="two-lines", clock=_CLOCK),
        partial(_seek_rated_matches, seekers=seekers),
        partial(hold_tournaments, format="all-play-all", size=3, think=_THINK_SECONDS),
        partial(hold_tournaments, format="knock-out", size=3, think=_THINK_SECONDS),
        partial(_hold_event, kind="class"),
        partial(_play_matches, games=4),
        partial(_play_games, mode="streak"),
    ]
    # A large board gives ten times the moves for one game's requests and handshakes.
    for kind in islice(chain(kinds, repeat(kinds[3])), tables):
        crowd.add_table(kind(crowd))


async def _play_games(crowd: Crowd, **game: Any) -> None:
    bots = [crowd.new_bot() for _ in range(2 if game["mode"] == "friend" else 1)]
    while not crowd.is_leaving:
        async with crowd.showing(tabs := await crowd.open_game(bots, game)):
            await asyncio.gather(*(tab.play(_THINK_SECONDS) for tab in tabs))


async def _play_matches(crowd: Crowd, **game: Any) -> None:
    bots = [crowd.new_bot(), crowd.new_bot()]
    while not crowd.is_leaving:
        tabs = await crowd.open_game(bots, {"mode": "friend", **game})
        while tabs:
            async with crowd.showing(tabs):
                await _play_with_takebacks(tabs)
            state = tabs[0].state
            if state["match"] and state["match"]["over"]:
                crowd.ledger.match_winners[state["id"]] = state["match"]["winner"]
            tabs = [Tab(bot, state["next"]) for bot in bots] if state["next"] else []


async def _mover_first(tabs: list[Tab]) -> list[Tab]:
    """Once both show the newest state that either has."""
    newest = max(0, *(tab.state["revision"] for tab in tabs))
    for tab in tabs:
        await tab.until(lambda state: state["revision"] >= newest and state["status"] == "playing")
    return sorted(tabs, key=lambda tab: tab.state["turn"] not in tab.state["your_seats"])


async def _play_with_takebacks(tabs: list[Tab]) -> None:
    asked, has_just_asked = 0, False
    while True:
        mover, other = await _mover_first(tabs)
        if mover.is_over or other.is_over:
            await asyncio.gather(*(tab.until(lambda state: False) for tab in tabs))
            return
        may_ask = len(mover.state["moves"]) > 3 and asked < _TAKEBACKS_A_GAME and not has_just_asked
        if has_just_asked := may_ask and other.bot.rng.random() < _TAKEBACK_CHANCE:
            asked += 1
            await _ask_for_takeback(other, mover)
        else:
            await mover.think_and_move(_THINK_SECONDS)


async def _ask_for_takeback(asker: Tab, mover: Tab) -> None:
    """The mover grants it, declines it, or lets it lapse with the next move."""
    # Not resent on a new socket, where a copy that came after the grant would be a new request.
    await asker.bot.post(f"/api/games/{asker.game_id}/messages", type="takeback", allow=False)
    await asker.until(lambda state: state["takeback"])
    await mover.until(lambda state: state["takeback"])
    answer = mover.bot.rng.choice(["takeback", "takeback", "decline", None])
    if answer == "decline":
        await mover.send(lambda state: state["declined"], type="decline")
    elif answer:
        await _grant_takeback(asker, mover)


async def _grant_takeback(asker: Tab, mover: Tab) -> None:
    ledger, game_id, moves = mover.ledger, mover.game_id, mover.state["moves"]
    lines_a_turn = 2 if mover.state["variant"] == "two-lines" else 1
    ply = (len(moves) // lines_a_turn - 1) * lines_a_turn
    asker.may_rewind_to = mover.may_rewind_to = ply
    await mover.send(lambda state: not state["takeback"], type="takeback", allow=True)
    await asker.until(lambda state: not state["takeback"])
    if mover.state["moves"] != moves[:ply]:
        ledger.problems.append(f"game={game_id} did not go back to ply {ply}")
    ledger.takebacks[game_id] = mover.state["revision"]
    for moves_of in (ledger.acknowledged, ledger.sent):
        moves_of[game_id] = {each for each in moves_of[game_id] if each[0] < ply}
    asker.may_rewind_to = mover.may_rewind_to = None


async def _hold_event(crowd: Crowd, **event: Any) -> None:
    host, members = crowd.new_bot(), [crowd.new_bot() for _ in range(_EVENT_MEMBERS)]
    # The cookie comes first, or a join whose answer was lost would leave a member behind.
    await asyncio.gather(*(bot.post("/api/me") for bot in (host, *members)))
    code = (await host.post("/api/events", key="once", **event))["code"]
    for number, bot in enumerate(members):
        await bot.post(f"/api/events/{code}/join", name=f"Bot {number}")
    await host.post(f"/api/events/{code}/control", do="start")
    await asyncio.gather(*(_attend_event(crowd, bot, code) for bot in members))


async def _attend_event(crowd: Crowd, bot: Bot, code: str) -> None:
    feed, played = Feed(bot, f"event:{code}"), {None}
    while True:
        is_staying = not crowd.is_leaving
        # Twice at once, as from two tabs: these race each other and the pairing.
        presses = (bot.post(f"/api/events/{code}/ready", ready=is_staying) for _ in range(2))
        game_id = (await asyncio.gather(*presses))[0]["you"]["game"]
        while game_id in played and not crowd.is_leaving:
            await asyncio.sleep(0.1)
            game_id = feed.state["you"]["game"] if feed.state else None
        if game_id not in played:
            played.add(game_id)
            async with crowd.showing([tab := Tab(bot, game_id)]):
                await tab.play(_THINK_SECONDS)
        elif not is_staying:
            return await feed.close()


async def _seek_rated_matches(crowd: Crowd, seekers: list[Bot]) -> None:
    await asyncio.gather(*(_keep_seeking(crowd, bot) for bot in seekers))


async def _keep_seeking(crowd: Crowd, bot: Bot) -> None:
    while True:
        if crowd.is_leaving:
            game_id = (await bot.request("DELETE", "/api/seeks"))["game"]
            if game_id is None:
                return
        else:
            presses = (bot.post("/api/seeks", rated=True) for _ in range(2))
            game_id = (await asyncio.gather(*presses))[0]["game"]
        while game_id:
            async with crowd.showing([tab := Tab(bot, game_id)]):
                await tab.play(_THINK_SECONDS)
            game_id = tab.state["next"]
        await asyncio.sleep(_ASK_EVERY_SECONDS)
