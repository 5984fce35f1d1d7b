"""The two kinds of duellist: a file, which runs in a process of its own, and a level of the AI."""

import json
import os
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from queue import Empty, SimpleQueue
from random import Random
from threading import Thread
from typing import IO, Any

from game.sim import BadNotation, IllegalMove, Position, choose_move, read_game
from game.sim.opponents import Level

LOAD_SECONDS = 10
"""For the file's own top level, with its imports."""
_START_SECONDS = 120
"""For Python and the rules, which are not the bot's doing."""
_PACKAGES = Path(__file__).resolve().parents[2]

_FAULTS = {
    "line_taken": "which is drawn already",
    "bad_line": "which is no line of this board",
    "bad_colour": "which is not in a colour that it may use",
}


class Forfeit(Exception):
    """Loses the game. Its text follows the bot's name."""


class LevelBot:
    def __init__(self, level: Level) -> None:
        self._level = level

    def play(self, position: Position, seed: str) -> Position:
        return position.play(*choose_move(position, self._level, Random(seed)))

    def close(self) -> None:
        pass


def _read_answers(stream: IO[str], answers: SimpleQueue[str]) -> None:
    """In a thread, since Windows cannot wait on a pipe with a time limit."""
    with stream:
        for line in stream:
            answers.put(line)
    answers.put("")


class FileBot:
    """Its process lasts from game to game, and is replaced if it hangs or dies."""

    def __init__(self, file: Path, seconds: float, seed: str, *, shows_prints: bool) -> None:
        self._file, self._seconds, self._seed = file.resolve(), seconds, seed
        self._shows_prints = shows_prints
        self._process: subprocess.Popen[str] | None = None
        self._answers: SimpleQueue[str] = SimpleQueue()
        self._cannot_load: Forfeit | None = None

    def play(self, position: Position, seed: str) -> Position:
        if self._cannot_load:
            raise self._cannot_load
        process = self._process or self._start()
        assert process.stdin is not None
        request = {"variant": position.variant.id, "moves": position.moves, "seed": seed}
        # If it has died, the answer says so.
        with suppress(OSError):
            process.stdin.write(json.dumps(request) + "\n")
        answer = self._answer(self._seconds, f"took over {self._seconds:g} s for a move")
        return _after(position, answer["move"])

    def _start(self) -> subprocess.Popen[str]:
        search_path = filter(None, [str(_PACKAGES), os.environ.get("PYTHONPATH")])
        # A fixed hash seed makes a set of strings come out in the same order every time.
        variables = {"PYTHONHASHSEED": "0", "PYTHONPATH": os.pathsep.join(search_path)}
        python = [sys.executable, "-B", "-P", "-X", "utf8"]
        process = self._process = subprocess.Popen(
            [*python, "-m", "game.duel.inside", str(self._file), self._seed],
            cwd=self._file.parent,
            env=os.environ | variables,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=None if self._shows_prints else subprocess.DEVNULL,
            encoding="utf-8",
            bufsize=1,
        )
        self._answers = SimpleQueue()
        Thread(target=_read_answers, args=(process.stdout, self._answers), daemon=True).start()
        try:
            self._answer(_START_SECONDS, "could not be started")
            self._answer(LOAD_SECONDS, f"took over {LOAD_SECONDS} s to load, before any move")
        except Forfeit as forfeit:
            self._cannot_load = forfeit
            self.close()
            raise
        return process

    def _answer(self, seconds: float, if_late: str) -> dict[str, Any]:
        try:
            line = self._answers.get(timeout=seconds)
        except Empty:
            self.close()
            raise Forfeit(if_late) from None
        if not line:
            self.close()
            raise Forfeit("ended its own process, or crashed Python")
        answer: dict[str, Any] = json.loads(line)
        if "reason" in answer:
            raise Forfeit(answer["reason"])
        return answer

    def close(self) -> None:
        process, self._process = self._process, None
        if process and process.stdin:
            process.kill()
            process.wait()
            with suppress(OSError):
                process.stdin.close()


Bot = LevelBot | FileBot
"""`play` gives the position after its move, or raises `Forfeit`."""


def _after(position: Position, move: list[int] | str) -> Position:
    shown = repr(move if isinstance(move, str) else tuple(move))
    try:
        if isinstance(move, str):
            move = _line_named(position, move)
        return position.play(*move)
    except (IllegalMove, BadNotation) as illegal:
        why = _FAULTS.get(illegal.fault, _FAULTS["bad_line"])
        raise Forfeit(f"chose {shown}, {why}") from None


def _line_named(position: Position, text: str) -> list[int]:
    moves = read_game(position.variant, text).moves
    if len(moves) != 1:
        raise IllegalMove("bad_line")
    return list(moves[0][:2])
