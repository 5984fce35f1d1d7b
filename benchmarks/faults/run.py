"""One run: the faults in a seeded order, then the audit."""

import asyncio
import time
from collections import defaultdict
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, field
from random import Random

from benchmarks.faults import nuisances, outages
from benchmarks.faults.checker import check
from benchmarks.faults.crowd import PATIENCE_SECONDS, Crowd
from benchmarks.faults.deployment import Deployment, Usage
from benchmarks.faults.ledger import Ledger, StoredGame
from benchmarks.launch.services import wait_until

Fault = Callable[[Crowd], Awaitable[None]]

NUISANCES: list[Fault] = [
    nuisances.cut_sockets,
    nuisances.stop_reading,
    nuisances.flood,
    nuisances.reconnect_everyone,
]
SQLITE_FAULTS: list[Fault] = [
    outages.kill_all,
    outages.kill_before_the_ai_replies,
    outages.terminate_one,
    outages.fill_the_disk,
    *NUISANCES,
]
POSTGRES_FAULTS: list[Fault] = [
    outages.kill_one,
    outages.kill_all,
    outages.kill_before_the_ai_replies,
    outages.terminate_one,
    outages.restart_redis,
    outages.flush_redis,
    outages.freeze_redis,
    outages.restart_postgres,
    outages.crash_postgres,
    *NUISANCES,
]

_MOVES_BETWEEN_FAULTS = 200


@dataclass
class Effect:
    """Of every fault of one kind."""

    catch_ups: list[float] = field(default_factory=list)
    waits: list[float] = field(default_factory=list)


@dataclass
class Outcome:
    site: str
    ledger: Ledger
    stored: dict[str, StoredGame]
    problems: list[str]
    effects: dict[str, Effect]
    calm_waits: list[float]
    usage: list[Usage]
    """After each fault, and last of all once everyone has left."""


async def play_through(
    site: Deployment,
    faults: Sequence[Fault],
    *,
    seed: int,
    tables: int,
    moves: int = 0,
    report: Callable[[str], None] = lambda line: None,
) -> Outcome:
    """Plays until every fault has struck, and on until `moves` have been acknowledged."""
    crowd = Crowd(site, Random(seed))
    waits, problems = crowd.ledger.waits, crowd.ledger.problems
    effects: dict[str, Effect] = defaultdict(Effect)
    calm_waits: list[float] = []
    usage: list[Usage] = []

    async def play_calmly(count: int) -> None:
        before = crowd.moves
        await crowd.play_on(count)
        calm_waits.extend(waits[before:])

    crowd.sit_down(tables)
    try:
        for number, fault in enumerate(faults, 1):
            await play_calmly(min(_MOVES_BETWEEN_FAULTS, tables * 8))
            before, effect = crowd.moves, effects[fault.__name__]
            await fault(crowd)
            effect.catch_ups.append(await crowd.catch_up())
            effect.waits += waits[before:]
            usage.append(await asyncio.to_thread(site.usage))
            report(f"{site.name} {number}/{len(faults)} {fault.__name__}: {crowd.moves} moves")
        while crowd.moves < moves:
            await play_calmly(_MOVES_BETWEEN_FAULTS)
        await crowd.leave()
        await asyncio.to_thread(
            wait_until, lambda: not site.usage().sockets, PATIENCE_SECONDS, "dead sockets to go"
        )
        await asyncio.sleep(1)
        usage.append(await asyncio.to_thread(site.usage))
    except TimeoutError as failure:
        problems.append(str(failure))
    problems += [
        f"{each.url} logged a traceback" for each in site.servers if "Traceback" in each.log
    ]
    stored = site.games()
    return Outcome(
        site.name, crowd.ledger, stored, check(crowd.ledger, stored), effects, calm_waits, usage
    )


async def sit_idle(site: Deployment, wake: Awaitable[object]) -> tuple[float, list[str]]:
    """Two players on two processes send nothing until `wake`, then play their game out.

    Returns how long they were idle, and any problems.
    """
    crowd = Crowd(site, Random(0))
    bots = [crowd.new_bot(server.url) for server in site.servers]
    tabs = await crowd.open_game(bots, {"mode": "friend", "seat": 0})
    await tabs[0].await_turn()
    started = time.monotonic()
    await wake
    seconds = time.monotonic() - started
    await asyncio.wait_for(asyncio.gather(*(tab.play(0) for tab in tabs)), PATIENCE_SECONDS)
    for tab in tabs:
        await tab.close()
    if crowd.ledger.drops:
        crowd.ledger.problems.append("An idle socket was closed")
    return seconds, check(crowd.ledger, site.games())
