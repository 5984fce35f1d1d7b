"""One run: three sites at once, each with its own faults, and then the audit."""

import asyncio
import math
import time
from collections import defaultdict
from collections.abc import Awaitable, Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path
from random import Random

from tests.faults import nuisances, outages, removals, tables
from tests.faults.checker import check
from tests.faults.crowd import PATIENCE_SECONDS, Crowd
from tests.faults.deployment import Deployment, Usage, on_postgres, on_sqlite
from tests.faults.event_checker import check_events
from tests.faults.ledger import (
    CALM,
    Ledger,
    StoredFixture,
    StoredGame,
    StoredMember,
    StoredRating,
    StoredResult,
)
from tests.faults.rating_checker import check_ratings
from tests.faults.tournament_checker import check_tournaments
from tests.support.services import wait_until

Fault = Callable[[Crowd], Awaitable[None]]

NUISANCES: list[Fault] = [
    nuisances.cut_sockets,
    nuisances.stop_reading,
    nuisances.flood,
    nuisances.reconnect_everyone,
]
REMOVALS: list[Fault] = [removals.merge_pupils, removals.delete_opponents, removals.ban_players]
_DEATHS: list[Fault] = [outages.kill_all, outages.kill_before_the_ai_replies, outages.terminate_one]
SQLITE_FAULTS: list[Fault] = [*NUISANCES, *REMOVALS, *_DEATHS, outages.fill_the_disk]
POSTGRES_FAULTS: list[Fault] = [
    *_DEATHS,
    outages.kill_one,
    outages.restart_redis,
    outages.flush_redis,
    outages.freeze_redis,
    outages.restart_postgres,
    outages.crash_postgres,
]
STEADY_FAULTS: list[Fault] = [*NUISANCES, *REMOVALS]

_CALM_MOVES_A_TABLE = 8


@dataclass
class Plan:
    """The steady site's processes are never restarted, so a leak there has time to show."""

    sqlite: Sequence[Fault]
    postgres: Sequence[Fault]
    steady: Sequence[Fault]
    seed: int
    tables: int
    moves: int = 0
    """Play goes on after the last fault until the sites have acknowledged this many in all."""
    seconds: float = math.inf
    """After this long no fault begins, and the bots finish their games."""
    report: Callable[[str], None] = lambda line: None


@dataclass
class Outcome:
    site: str
    ledger: Ledger
    stored: dict[str, StoredGame] = field(default_factory=dict)
    members: list[StoredMember] = field(default_factory=list)
    fixtures: list[StoredFixture] = field(default_factory=list)
    ratings: list[StoredRating] = field(default_factory=list)
    results: list[StoredResult] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)
    catch_ups: dict[str, list[float]] = field(default_factory=lambda: defaultdict(list))
    """By fault, the seconds from its end until every client was current."""
    usage: list[Usage] = field(default_factory=list)
    """After each fault, and last of all once everyone has left."""
    idle_seconds: float = 0

    @property
    def faults(self) -> int:
        return sum(map(len, self.catch_ups.values()))


def run(plan: Plan, folder: Path) -> list[Outcome]:
    with (
        on_sqlite(folder) as sqlite,
        on_postgres(folder, "PostgreSQL") as postgres,
        on_postgres(folder, "Steady") as steady,
    ):
        plan.report(f"The disk is {'a tmpfs' if sqlite.disk.is_mounted else 'a file-size limit'}")
        return asyncio.run(_run_sites(plan, [sqlite, postgres, steady]))


async def _run_sites(plan: Plan, sites: list[Deployment]) -> list[Outcome]:
    asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor(64))
    crowds = [Crowd(site, Random(plan.seed)) for site in sites]
    outcomes = [Outcome(crowd.site.name, crowd.ledger) for crowd in crowds]

    async def on_each_site(step: Callable[[Crowd, Outcome], Awaitable[None]]) -> None:
        async def attempt(crowd: Crowd, outcome: Outcome) -> None:
            try:
                await step(crowd, outcome)
            except TimeoutError as failure:
                crowd.ledger.problems.append(f"{failure!r} during {crowd.ledger.fault}")

        await asyncio.gather(*map(attempt, crowds, outcomes))

    faults = dict(zip(crowds, (plan.sqlite, plan.postgres, plan.steady), strict=True))

    def has_time() -> bool:
        return time.monotonic() - idle_since < plan.seconds

    async def strike(crowd: Crowd, outcome: Outcome) -> None:
        await tables.sit_down(crowd, plan.tables)
        for fault in faults[crowd]:
            if has_time():
                await _strike(fault, crowd, outcome, plan)
        while has_time() and sum(each.ledger.moves for each in crowds) < plan.moves:
            await crowd.play_on(plan.tables)

    idlers, idle_since = await crowds[-1].seat_idlers(), time.monotonic()
    await on_each_site(strike)
    outcomes[-1].idle_seconds = time.monotonic() - idle_since
    await crowds[-1].wake(idlers)
    await on_each_site(_wind_up)
    nuisances.release_abandoned()
    for site, outcome in zip(sites, outcomes, strict=True):
        outcome.stored, outcome.members = site.games(), site.members()
        outcome.problems = check(outcome.ledger, outcome.stored)
        outcome.problems += check_events(outcome.members, outcome.stored)
        outcome.fixtures = site.fixtures()
        outcome.problems += check_tournaments(
            outcome.ledger, outcome.members, outcome.fixtures, outcome.stored
        )
        outcome.ratings, outcome.results = site.ratings(), site.results()
        outcome.problems += check_ratings(outcome.ratings, outcome.results, outcome.stored)
        if not site.ratings_recompute():
            outcome.problems.append("The stored ratings do not follow from the stored results")
        if any("Traceback" in server.log for server in site.servers):
            outcome.problems.append(f"{site.name} logged a traceback")
    return outcomes


async def _strike(fault: Fault, crowd: Crowd, outcome: Outcome, plan: Plan) -> None:
    await crowd.play_on(plan.tables * _CALM_MOVES_A_TABLE)
    crowd.ledger.fault = fault.__name__
    await fault(crowd)
    outcome.catch_ups[fault.__name__].append(await crowd.catch_up())
    crowd.ledger.problems += check_events(*await asyncio.to_thread(crowd.site.events_at_one_moment))
    crowd.ledger.fault = CALM
    outcome.usage.append(await asyncio.to_thread(crowd.site.usage))
    plan.report(f"{outcome.site} {len(outcome.usage)} {fault.__name__}: {crowd.ledger.moves} moves")


async def _wind_up(crowd: Crowd, outcome: Outcome) -> None:
    await crowd.leave()
    await asyncio.to_thread(
        wait_until, lambda: not crowd.site.usage().sockets, PATIENCE_SECONDS, "dead sockets to go"
    )
    await asyncio.sleep(1)
    outcome.usage.append(await asyncio.to_thread(crowd.site.usage))
