"""The long run: `python -m benchmarks.faults`. Prints its results as Markdown."""

import asyncio
import sys
import tempfile
import time
from argparse import ArgumentParser, Namespace
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import cycle, islice
from pathlib import Path
from random import Random
from statistics import median

from benchmarks.faults import nuisances, outages
from benchmarks.faults.deployment import Deployment, Usage, on_postgres, on_sqlite
from benchmarks.faults.run import (
    POSTGRES_FAULTS,
    SQLITE_FAULTS,
    Fault,
    Outcome,
    play_through,
    sit_idle,
)

_CURRENT_WITHIN_SECONDS = 5


def _schedule(usual: list[Fault], once: list[Fault], count: int, seed: int) -> list[Fault]:
    faults = [*once, *islice(cycle(usual), max(0, count - len(once)))]
    Random(seed).shuffle(faults)
    return faults


def _milliseconds(waits: list[float]) -> str:
    if not waits:
        return "– | –"
    return f"{median(waits) * 1000:.0f} | {sorted(waits)[len(waits) * 99 // 100] * 1000:.0f}"


def _describe(outcome: Outcome) -> None:
    ledger, faults = outcome.ledger, sum(len(each.catch_ups) for each in outcome.effects.values())
    print(f"\n## {outcome.site}\n")
    print(
        f"{faults} faults, {len(ledger.waits):,} acknowledged moves, "
        f"{len(outcome.stored):,} games, {ledger.refusals:,} moves refused, "
        f"{ledger.drops:,} sockets reopened, "
        f"{len(outcome.problems)} problems.\n"
    )
    print("| fault | times | slowest catch-up, s | median move, ms | 99th percentile, ms |")
    print("|---|--:|--:|--:|--:|")
    print(f"| none | | | {_milliseconds(outcome.calm_waits)} |")
    for name, effect in sorted(outcome.effects.items()):
        times, slowest = len(effect.catch_ups), max(effect.catch_ups, default=0)
        print(f"| `{name}` | {times} | {slowest:.1f} | {_milliseconds(effect.waits)} |")
    print(f"\n| | {' | '.join(name.replace('_', ' ') for name in Usage._fields)} |")
    print("|---|--:|--:|--:|--:|--:|")
    half = len(outcome.usage) // 2
    for when, readings in {
        "most, first half": outcome.usage[:half],
        "most, second half": outcome.usage[half:],
        "after everyone left": outcome.usage[-1:],
    }.items():
        print(
            f"| {when} | {' | '.join(f'{max(each):.0f}' for each in zip(*readings, strict=True))} |"
        )


async def _run(
    options: Namespace, sqlite: Deployment, postgres: Deployment, idle: Deployment
) -> list[str]:
    asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor(64))
    started, seed, count = time.monotonic(), options.seed, -(-options.faults // 2)
    play = partial(
        play_through,
        seed=seed,
        tables=options.tables,
        moves=-(-options.moves // 2),
        report=lambda line: print(f"{time.monotonic() - started:4.0f} s {line}", file=sys.stderr),
    )
    long_outage = outages.kill_all_for_longer_than_the_clocks
    playing = asyncio.gather(
        play(sqlite, _schedule(SQLITE_FAULTS, [long_outage], count, seed)),
        play(postgres, _schedule(POSTGRES_FAULTS, [long_outage, outages.redis_away], count, seed)),
    )
    idle_seconds, problems = await sit_idle(idle, playing)
    nuisances.release_abandoned()
    print(f"Seed {seed}, {time.monotonic() - started:.0f} s.", end=" ")
    print(f"Two sockets sat idle for {idle_seconds:.0f} s, then played: {len(problems)} problems.")
    print("The full disk was a", "tmpfs." if sqlite.disk.is_mounted else "file-size limit.")
    for outcome in playing.result():
        _describe(outcome)
        problems += outcome.problems
        problems += [
            f"Clients took over {_CURRENT_WITHIN_SECONDS} s to be current after {name}"
            for name, effect in outcome.effects.items()
            if max(effect.catch_ups, default=0) > _CURRENT_WITHIN_SECONDS
        ]
    return problems


def main() -> int:
    parser = ArgumentParser(prog="python -m benchmarks.faults", description=__doc__)
    parser.add_argument("--faults", type=int, default=100, help="over both sites")
    parser.add_argument("--moves", type=int, default=100_000, help="at least, over both sites")
    parser.add_argument("--tables", type=int, default=24, help="games at once on each site")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    folder = Path(tempfile.mkdtemp(prefix="sixdots-faults-"))
    print(f"The servers' logs are in {folder}", file=sys.stderr)
    with (
        on_sqlite(folder) as sqlite,
        on_postgres(folder) as postgres,
        on_postgres(folder, "idle") as idle,
    ):
        problems = asyncio.run(_run(options, sqlite, postgres, idle))
    for problem in problems[:50]:
        print(f"PROBLEM: {problem}")
    return bool(problems)


if __name__ == "__main__":
    sys.exit(main())
