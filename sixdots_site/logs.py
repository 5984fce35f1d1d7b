"""Keeps the log short, free of secrets, and from ever holding up the site."""

import atexit
import logging
import os
import re
import stat
import sys
from collections.abc import Iterable
from datetime import UTC, datetime
from logging.handlers import QueueHandler, QueueListener
from queue import SimpleQueue
from typing import NamedTuple, TextIO

_LOGIN_KEY = r"\b[a-z0-9]{32}\b"
_REPEATS_A_MINUTE = 10
_MOST_UNWRITTEN = 10_000
_ERRORS_KEPT = 5
_LONGEST_ERROR = 200


class DiscreetFormatter(logging.Formatter):
    """Hides the site's secrets and anything shaped like a login key, in tracebacks too."""

    def __init__(self, secrets: Iterable[str]) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s %(message)s")
        longest_first = sorted(filter(None, secrets), key=len, reverse=True)
        whole_words = (rf"(?<!\w){re.escape(secret)}(?!\w)" for secret in longest_first)
        self._hidden = re.compile("|".join([*whole_words, _LOGIN_KEY]))

    def format(self, record: logging.LogRecord) -> str:
        return self._hidden.sub("[hidden]", super().format(record))


class RequestsByRoute(logging.Filter):
    """Names a request by its route, since a path may hold a token such as a password reset's."""

    def filter(self, record: logging.LogRecord) -> bool:
        if getattr(record, "status_code", None) == 503:
            # The database's failure is logged where it is found, not for each request refused.
            return False
        if record.name == "daphne.server" and "took too long" in str(record.msg):
            record.msg, record.args = "Stopped a request long after its asker had gone", ()
        request = getattr(record, "request", None)
        if request is None or not isinstance(record.args, tuple):
            return True
        found = getattr(request, "resolver_match", None)
        name = f"/{found.route}" if found else "an unknown path"
        if found and str(game_id := found.kwargs.get("game_id", "")).isalnum():
            name += f" game={game_id}"
        record.args = tuple(name if each == request.path else each for each in record.args)
        return True


class FewRepeats(logging.Filter):
    """Lets each warning or error through a few times a minute, and says when it stops."""

    def __init__(self) -> None:
        super().__init__()
        self._minute = 0.0
        self._counts: dict[tuple[str, int], int] = {}

    def filter(self, record: logging.LogRecord) -> bool:
        if record.levelno < logging.WARNING:
            return True
        if record.created // 60 != self._minute:
            self._minute, self._counts = record.created // 60, {}
        source = (record.pathname, record.lineno)
        count = self._counts[source] = self._counts.get(source, 0) + 1
        if count == _REPEATS_A_MINUTE:
            record.msg = f"{record.msg} (repeats are left out for the rest of this minute)"
        return count <= _REPEATS_A_MINUTE


class QuietHandler(logging.StreamHandler[TextIO]):
    def handleError(self, record: logging.LogRecord) -> None:
        """A log on a full disk loses the line, rather than adding a traceback for each."""
        if not isinstance(sys.exception(), OSError):
            super().handleError(record)


class BackgroundHandler(QueueHandler):
    """Writes on a thread of its own. Lines beyond those that may wait for it are counted."""

    def __init__(self, stream: TextIO) -> None:
        self._unwritten: SimpleQueue[logging.LogRecord] = SimpleQueue()
        super().__init__(self._unwritten)
        self._lost = 0
        self._writer = QueueListener(self._unwritten, QuietHandler(stream))
        self._writer.start()
        atexit.register(self._writer.stop)

    def enqueue(self, record: logging.LogRecord) -> None:
        if self._unwritten.qsize() >= _MOST_UNWRITTEN:
            self._lost += 1
            return
        if self._lost:
            record.msg = f"{self._lost} lines were lost while the log was not read\n{record.msg}"
            self._lost = 0
        super().enqueue(record)


class LoggedError(NamedTuple):
    line: str
    at: datetime
    times: int


class RecentErrors(logging.Handler):
    """Keeps the first line of the latest errors, for the staff's overview."""

    def __init__(self) -> None:
        super().__init__()
        self._latest: list[LoggedError] = []

    def emit(self, record: logging.LogRecord) -> None:
        # What follows the date, the time and the level.
        line = self.format(record).partition("\n")[0].split(" ", 3)[-1][:_LONGEST_ERROR]
        if record.exc_info and record.exc_info[0]:
            line += f" ({record.exc_info[0].__name__})"
        times = sum(each.times for each in self._latest if each.line == line) + 1
        others = [each for each in self._latest if each.line != line]
        error = LoggedError(line, datetime.fromtimestamp(record.created, UTC), times)
        self._latest = [error, *others][:_ERRORS_KEPT]

    def newest_first(self) -> list[LoggedError]:
        return self._latest


recent_errors = RecentErrors()


def standard_error() -> logging.Handler:
    """A terminal or a pipe may stop taking lines. A file does not, and so loses none in a crash."""
    is_file = stat.S_ISREG(os.fstat(2).st_mode)
    return QuietHandler() if is_file else BackgroundHandler(sys.stderr)
