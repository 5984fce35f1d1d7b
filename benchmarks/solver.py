"""Times the solver beside two baselines, and measures what solving costs a server.

python -m benchmarks.solver [times] [baselines] [moves] [perfection] [server]
"""

import argparse
import time
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from random import Random
from statistics import fmean, median, quantiles
from tempfile import TemporaryDirectory
from typing import Any
from unittest.mock import patch

import requests

from benchmarks.speed.rig import resident_kilobytes
from game.sim import symmetry
from game.sim.compiling_child import with_cache
from game.sim.opponents import Level, random_candidates
from game.sim.position import Position
from game.sim.search import ai_move, eight_dots, prepare
from game.sim.solver import Solution, Solver, solve, solvers
from game.sim.solving import table
from game.sim.solving.graphs import graphs_of
from game.sim.solving.loops import PLAIN, keep_kernels_for
from game.sim.variants import BOARDS, CLASSIC, MOST_DOTS_SOLVED, Variant, board, variant_named
from tests.support.plain_solver import best_of, plain_solver
from tests.support.server import SEARCH_CACHE, Server
from tests.support.services import wait_until

KNOWN = {
    "classic": Solution("second", 15, 2_250),
    "7-avoid-triangle": Solution("second", 19, 77_608),
    "7-avoid-four": Solution("draw", 21, 456_656),
    "8-avoid-triangle": Solution("second", 25, 5_596_437),
    "8-avoid-square": Solution("second", 23, 8_892_925),
    "8-make-triangle": Solution("first", 7, 5_596_437),
}
KNOWN_WINNERS = {"8-avoid-triangle": Solution("second"), "9-avoid-triangle": Solution("second")}
GAMES_ON_EIGHT_DOTS = 40
THINKING_SECONDS = 0.25
WARM_UP_SECONDS = 3


def solved_afresh(variant: Variant, every_position: bool) -> tuple[Solution, float]:
    """With the seconds of processor time on all threads. Only compiled code is kept from before."""
    solvers.clear()
    graphs_of.cache_clear()
    symmetry.renamed_lines.cache_clear()
    megabytes = 1024 if every_position else 8 << 5 * (variant.dots - 8)
    started = time.process_time()
    solution = solve(variant, megabytes=megabytes, every_position=every_position)
    return solution, time.process_time() - started


def times(runs: int) -> None:
    solve(board(7, one_pen=True))
    for known, every_position in ((KNOWN, True), (KNOWN_WINNERS, False)):
        for name, expected in known.items():
            variant = variant_named(name, MOST_DOTS_SOLVED)
            results = [solved_afresh(variant, every_position) for _ in range(runs)]
            if wrong := [solution for solution, _ in results if solution != expected]:
                raise SystemExit(f"{name}: {wrong[0]} should be {expected}")
            job = "every position" if every_position else "the winner"
            seconds = median(seconds for _, seconds in results)
            print(f"{name}, {job}: {seconds:.2f} s, {tuple(expected)}", flush=True)


def baselines(_runs: int) -> None:
    started = time.process_time()
    result = best_of(plain_solver(CLASSIC)([]).values())
    print(f"classic, with no symmetry: {time.process_time() - started:.1f} s, {result}")
    with patch.object(table, "loops_for", lambda _: PLAIN):
        for variant in (board(7), board(7, shape="four")):
            solution, seconds = solved_afresh(variant, every_position=True)
            print(f"{variant.id}, not compiled: {seconds:.1f} s, {tuple(solution)}", flush=True)


def moves(_runs: int) -> None:
    """Each game begins with nothing remembered, which is the slowest case."""
    for variant in (each for each in BOARDS.values() if not each.has_exact_analysis):
        seconds, results = [], Counter[tuple[int, int | None]]()
        for seed in range(GAMES_ON_EIGHT_DOTS):
            eight_dots.prover_for.cache_clear()
            rng, position, seat = Random(seed), Position.start(variant), seed % 2
            opponent: Level = "easy" if seed % 4 < 2 else "medium"
            while not position.is_over:
                level: Level = "hard" if position.turn == seat else opponent
                started = time.process_time()
                move = ai_move(position, level, rng, THINKING_SECONDS)
                if level == "hard":
                    seconds.append(time.process_time() - started)
                position = position.play(*move)
            results[seat, position.loser] += 1
        print(
            f"{variant.id}: hard's wins, draws and losses are"
            f" {[results[0, loser] for loser in (1, None, 0)]} moving first, and"
            f" {[results[1, loser] for loser in (0, None, 1)]} second; a move takes"
            f" {fmean(seconds) * 1000:.0f} ms, and {max(seconds) * 1000:.0f} ms at most",
            flush=True,
        )


def perfection(_runs: int) -> None:
    """Checks the search that `hard` plays Sim by on eight dots against the table of all of it."""
    variant, rng, won = board(8), Random(0), 0
    solver = Solver(variant, table.build_table(variant))
    for _ in range(GAMES_ON_EIGHT_DOTS):
        position = Position.start(variant)
        while position.safe_moves():
            if solver.verdict(position).wins:
                won += 1
                if not solver.analyse(position)[ai_move(position, "hard", rng, 0)[:2]].wins:
                    raise SystemExit(f"hard threw away the win after {position.moves}")
            position = position.play(*rng.choice(position.safe_moves()))
    print(f"{variant.id}: hard kept the win in all {won} won positions of random games")


class Player:
    def __init__(self, site: Server) -> None:
        self._url, self._http = site.url, requests.Session()
        self._http.trust_env = False
        self._http.headers["X-CSRFToken"] = str(self._http.get(site.url).cookies["csrftoken"])

    def ask(self, path: str, **body: Any) -> Any:
        response = self._http.request(
            "POST" if body else "GET", self._url + path, json=body or None
        )
        response.raise_for_status()
        return response.json()

    def has_moves(self, game_id: str) -> bool:
        return bool(self.ask(f"/api/games/{game_id}")["moves"])


def move_seconds_until(is_done: Callable[[], bool], player: Player) -> str:
    """Plays classic practice over HTTP, a move at a time."""
    rng, seconds = Random(0), []
    while not is_done():
        state = player.ask("/api/games", mode="practice", level="hard", seat=0)
        while state["turn"] is not None:
            position = Position.replay(CLASSIC, state["moves"])
            line, started = rng.choice(random_candidates(position))[:2], time.perf_counter()
            path = f"/api/games/{state['id']}/messages"
            state = player.ask(path, type="move", ply=position.ply, line=line)
            seconds.append(time.perf_counter() - started)
            time.sleep(0.05)
    return (
        f"a move takes {median(seconds) * 1000:.1f} ms, {quantiles(seconds, n=100)[-1] * 1000:.0f}"
        f" ms at the 99th percentile of {len(seconds)}"
    )


def server(_runs: int) -> None:
    with TemporaryDirectory() as folder:
        site = Server(folder).share_search_cache().start()
        try:
            _measure_server(site)
        finally:
            site.stop()
        stored = sum(path.stat().st_size for path in Path(folder, "solved").iterdir())
        print(f"the data folder holds {stored / 1e6:.0f} MB of solutions")


def _measure_server(site: Server) -> None:
    time.sleep(WARM_UP_SECONDS)
    player, started = Player(site), time.monotonic()
    print("at rest,", move_seconds_until(lambda: time.monotonic() > started + 10, player))
    before, started = resident_kilobytes(site), time.monotonic()

    def wait_for(name: str) -> None:
        asker = Player(site)
        while "working" in asker.ask(f"/api/boards/{name}"):
            time.sleep(1)

    with ThreadPoolExecutor(len(BOARDS)) as pool:
        asked = [pool.submit(wait_for, name) for name in BOARDS]
        timed = move_seconds_until(lambda: all(each.done() for each in asked), player)
    for each in asked:
        each.result()
    print("while all boards are solved,", timed)
    print(f"that took {time.monotonic() - started:.0f} s")
    for variant in BOARDS.values():
        if variant.has_exact_analysis:
            player.ask(f"/api/analysis?variant={variant.id}")
    growth = (resident_kilobytes(site) - before) / 1000
    print(f"with every table loaded and used, the server has grown by {growth:.0f} MB")
    for variant in BOARDS.values():
        if not variant.has_exact_analysis:
            game = player.ask(
                "/api/games", mode="practice", variant=variant.id, level="hard", seat=1
            )
            wait_until(partial(player.has_moves, game["id"]), seconds=120)
    growth = (resident_kilobytes(site) - before) / 1000
    print(f"with Numba too, and hard on each board of eight dots, by {growth:.0f} MB")


PARTS = {part.__name__: part for part in (times, baselines, moves, perfection, server)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"of {', '.join(PARTS)} (all)")
    parser.add_argument("--runs", type=int, default=3, help="to take each median of (3)")
    options = parser.parse_args()
    if options.runs < 1 or not PARTS.keys() >= set(options.parts):
        parser.error(f"The parts are {', '.join(PARTS)}, and --runs is at least 1.")
    with with_cache(SEARCH_CACHE, partial(keep_kernels_for, board(7))):
        prepare(SEARCH_CACHE, board(8))
        for name in options.parts or PARTS:
            PARTS[name](options.runs)


if __name__ == "__main__":
    main()
