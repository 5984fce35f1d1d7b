"""The long run: `python -m tests.faults`. Prints its results as Markdown."""

import signal
import sys
import tempfile
import time
from argparse import ArgumentParser
from collections import Counter
from itertools import cycle, islice
from pathlib import Path
from random import Random

from tests.faults import outages
from tests.faults.deployment import Usage
from tests.faults.ledger import CALM
from tests.faults.run import (
    POSTGRES_FAULTS,
    SQLITE_FAULTS,
    STEADY_FAULTS,
    Fault,
    Outcome,
    Plan,
    run,
)

_CURRENT_WITHIN_SECONDS = 5


def _schedule(usual: list[Fault], once: list[Fault], count: int, seed: int) -> list[Fault]:
    faults = [*once, *islice(cycle(usual), max(0, count - len(once)))]
    Random(seed).shuffle(faults)
    return faults


def _print_row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|")


def _percentiles(waits: list[float]) -> list[str]:
    ordered = sorted(waits)
    return [f"{ordered[len(waits) * at // 100] * 1000:,.0f}" if waits else "" for at in (50, 99)]


def _describe(outcome: Outcome) -> None:
    ledger, faults = outcome.ledger, outcome.faults
    print(f"\n### {outcome.site}\n")
    print(
        f"{faults} faults, {ledger.moves:,} acknowledged moves, {len(outcome.stored):,} games, "
        f"{ledger.refusals:,} moves refused, {ledger.drops:,} sockets reopened, "
        f"{len(outcome.problems)} problems."
    )
    modes = Counter(game.mode for game in outcome.stored.values())
    print(
        f"Games by mode: {dict(modes)}. {len(ledger.takebacks)} had a takeback, "
        f"and {len(ledger.match_winners)} ended a match."
    )
    if outcome.idle_seconds:
        print(f"Two sockets sat idle for {outcome.idle_seconds:.0f} s before their game.")
    print("\n| fault | times | slowest catch-up, s | median move, ms | 99th percentile, ms |")
    print("|---|--:|--:|--:|--:|")
    _print_row(CALM, "", "", *_percentiles(ledger.waits[CALM]))
    for name, times in sorted(outcome.catch_ups.items()):
        _print_row(f"`{name}`", len(times), f"{max(times):.1f}", *_percentiles(ledger.waits[name]))
    print()
    _print_row("", *(name.replace("_", " ") for name in Usage._fields))
    print("|---|--:|--:|--:|--:|--:|")
    half = len(outcome.usage) // 2
    for when, readings in {
        "most, first half": outcome.usage[:half],
        "most, second half": outcome.usage[half:],
        "after everyone left": outcome.usage[faults:],
    }.items():
        _print_row(when, *(f"{max(each):.0f}" for each in zip(*readings, strict=True)))


def main() -> int:
    parser = ArgumentParser(prog="python -m tests.faults", description=__doc__)
    parser.add_argument("--faults", type=int, default=300, help="at least, over the three sites")
    parser.add_argument("--moves", type=int, default=300_000, help="at least, likewise")
    parser.add_argument("--tables", type=int, default=30, help="games at once on each site")
    parser.add_argument("--seconds", type=int, default=2400, help="then wind up, even if short")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    # As for Ctrl-C, stop the servers and unmount the disk.
    signal.signal(signal.SIGTERM, signal.default_int_handler)

    started, seed, count = time.monotonic(), options.seed, -(-options.faults // 3)
    long_outage = outages.kill_all_for_longer_than_the_clocks
    plan = Plan(
        sqlite=_schedule(SQLITE_FAULTS, [long_outage], count, seed),
        postgres=_schedule(POSTGRES_FAULTS, [long_outage, outages.redis_away], count, seed),
        steady=_schedule(STEADY_FAULTS, [], count, seed),
        seed=seed,
        tables=options.tables,
        moves=options.moves,
        seconds=options.seconds,
        report=lambda line: print(f"{time.monotonic() - started:4.0f} s {line}", file=sys.stderr),
    )
    folder = Path(tempfile.mkdtemp(prefix="sixdots-faults-"))
    plan.report(f"The servers' logs are in {folder}")
    outcomes = run(plan, folder)

    print(f"Seed {seed}, {time.monotonic() - started:.0f} s.")
    for outcome in outcomes:
        outcome.problems += [
            f"Clients took over {_CURRENT_WITHIN_SECONDS} s to be current after {name}"
            for name, times in outcome.catch_ups.items()
            if max(times) > _CURRENT_WITHIN_SECONDS
        ]
        _describe(outcome)
        for problem in outcome.problems[:20]:
            print(f"PROBLEM: {problem}")
    faults = sum(outcome.faults for outcome in outcomes)
    moves = sum(outcome.ledger.moves for outcome in outcomes)
    is_short = faults < options.faults or moves < options.moves
    print(f"\nIn all, {faults} faults and {moves:,} moves{': short of the goal' * is_short}.")
    return is_short or any(outcome.problems for outcome in outcomes)


if __name__ == "__main__":
    sys.exit(main())
