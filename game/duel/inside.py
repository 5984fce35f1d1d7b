"""The process in which one bot's file runs: `python -m game.duel.inside FILE SEED`.

Requests and answers are lines of JSON on the standard streams, which the bot itself never gets.
It answers once when it starts, once when the file is loaded, and then once for each request.
"""

import builtins
import json
import operator
import os
import random
import reprlib
import sys
import traceback
from collections.abc import Callable
from importlib.machinery import SourceFileLoader
from importlib.util import decode_source, module_from_spec, spec_from_loader
from pathlib import Path
from queue import SimpleQueue
from threading import Thread
from typing import Any, NoReturn, TextIO

from game.sim import Position, variant

_MODULE_NAME = "__bot__"
_LONGEST_REASON = 300


class Mistake(BaseException):
    """Its text follows the bot's name. A bot's own `except Exception` does not catch it."""


def _take_streams() -> tuple[TextIO, TextIO]:
    """Afterwards even code that is not Python reads nothing, and prints to standard error."""
    requests, answers = os.fdopen(os.dup(0)), os.fdopen(os.dup(1), "w", buffering=1)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    return requests, answers


def _read_requests(requests: TextIO, queue: SimpleQueue[Any]) -> None:
    """In a thread, so that a bot in an endless loop does not outlive the duel."""
    for line in requests:
        queue.put(json.loads(line))
    os._exit(0)


def _refuse_input(_prompt: object = "") -> NoReturn:
    raise Mistake("called input(), but nobody types in a duel")


def _seed(seed: str) -> None:
    random.seed(seed)
    if numpy := sys.modules.get("numpy"):
        numpy.random.seed(random.getrandbits(32))


def _seed_new_generators_too() -> None:
    """`random.Random()` and `random.seed()` would otherwise take the system's randomness."""
    seed_instance, seed_module, draw = random.Random.seed, random.seed, random.random

    def seed(self: random.Random, a: Any = None, version: int = 2) -> None:
        seed_instance(self, draw() if a is None else a, version)

    random.Random.seed = seed  # type: ignore[method-assign]
    random.seed = lambda a=None, version=2: seed_module(draw() if a is None else a, version)


def _load(file: Path) -> Callable[[Position], object]:
    sys.argv = [str(file)]
    sys.path.insert(0, str(file.parent))
    if (file.parent / "game.py").exists() and file.name != "game.py":
        # A likely name for a helper module, and also this package's.
        del sys.modules["game"]
    try:
        decode_source(file.read_bytes())
    except (SyntaxError, UnicodeError):
        raise Mistake("cannot be read. Save it as plain text in UTF-8") from None
    loader = SourceFileLoader(_MODULE_NAME, str(file))
    spec = spec_from_loader(_MODULE_NAME, loader)
    assert spec is not None
    module = sys.modules[_MODULE_NAME] = module_from_spec(spec)
    loader.exec_module(module)
    choose: Callable[[Position], object] | None = getattr(module, "choose", None)
    if not callable(choose):
        raise Mistake("defines no function choose(position)")
    return choose


def _as_move(chosen: Any) -> list[int] | str:
    """Whole numbers, or text for the referee to read as notation."""
    if isinstance(chosen, str) and len(chosen) <= len("A to B") * 2:
        return chosen
    is_sequence = isinstance(chosen, tuple | list | set) or getattr(chosen, "ndim", None) == 1
    if is_sequence and len(chosen) in (2, 3):
        if all(isinstance(each, str) and len(each) == 1 for each in chosen):
            return "-".join(chosen)
        if all(hasattr(each, "__index__") and not isinstance(each, bool) for each in chosen):
            try:
                return [max(-999, min(operator.index(each), 999)) for each in chosen]
            except TypeError:
                pass
    advice = "Is a `return` missing?" if chosen is None else "A move is like (0, 1) or 'AB'."
    raise Mistake(f"returned {reprlib.repr(chosen)}. {advice}")


def _where(error: BaseException, folder: Path) -> str:
    """The last line that ran of the bot's own files."""
    places = [(each.filename, each.lineno) for each in traceback.extract_tb(error.__traceback__)]
    if isinstance(error, SyntaxError):
        places.append((error.filename or "", error.lineno))
    own = [(Path(name).name, line) for name, line in places if Path(name).parent == folder and line]
    return " ({}, line {})".format(*own[-1]) if own else ""


def _reason(error: BaseException, file: Path) -> str:
    if isinstance(error, Mistake):
        what = str(error)
    elif isinstance(error, SystemExit):
        what = "called exit()"
    elif isinstance(error, SyntaxError):
        what = f"has a syntax error: {error.msg}"
    else:
        what = f"crashed with {traceback.format_exception_only(error)[0].strip()}"
    printable = "".join(each if each.isprintable() else " " for each in what[:_LONGEST_REASON])
    return printable + _where(error, file.parent)


def main() -> None:
    file, seed = Path(sys.argv[1]), sys.argv[2]
    requests, answers = _take_streams()
    queue: SimpleQueue[Any] = SimpleQueue()
    Thread(target=_read_requests, args=(requests, queue), daemon=True).start()
    builtins.input = _refuse_input
    _seed_new_generators_too()
    _seed(seed)

    def answer(**fields: object) -> None:
        answers.write(json.dumps(fields) + "\n")

    answer()
    try:
        choose = _load(file)
    except BaseException as error:
        return answer(reason=_reason(error, file))
    answer()
    while True:
        request = queue.get()
        position = Position.replay(variant(request["variant"]), request["moves"])
        _seed(request["seed"])
        try:
            answer(move=_as_move(choose(position)))
        except BaseException as error:
            answer(reason=_reason(error, file))


if __name__ == "__main__":
    main()
