"""Starts the backups that a server makes by itself, and remembers whether they fail."""

import logging
import os
import subprocess
import sys
from pathlib import Path

from django.conf import settings

from game.live.clock_gaps import long_gaps
from game.site.backup_folder import safety_copy, todays_backup

logger = logging.getLogger(__name__)

_PROJECT = Path(__file__).parents[2]
_LONGEST_SECONDS = 6 * 3600
"""One that hangs would otherwise stop every later backup and clean-up."""

_problem = ""


def backup_problem() -> str:
    """Why this process's last try failed. Every process tries, so each of them knows."""
    return _problem


def back_up_if_due() -> bool:
    """Says whether the clean-up may go on. After a long gap it may not, until there is a copy."""
    global _problem
    problem = ""
    if gap := long_gaps().order_by("ended_at").last():
        occasion = f"after-break-{gap.ended_at:%Y-%m-%d}"
        problem = _make(safety_copy(occasion), "--safety-copy", occasion)
    may_clean_up = not problem
    if settings.DAILY_BACKUPS and not problem:
        problem = _make(todays_backup())
    _problem = problem
    if problem:
        logger.error("The backup failed, and is tried again in an hour. %s", problem)
    return may_clean_up


def _make(file: Path, *arguments: str) -> str:
    """Returns what went wrong. In a process of its own, so as not to slow the moves."""
    try:
        if file.exists():
            return ""
        done = subprocess.run(
            [sys.executable, "-P", "-m", "django", "daily_backup", *arguments],
            env={**os.environ, "PYTHONPATH": str(_PROJECT), "PYTHONUTF8": "1"},
            capture_output=True,
            encoding="utf-8",
            timeout=_LONGEST_SECONDS,
        )
    except (OSError, subprocess.TimeoutExpired) as failure:
        return str(failure)
    if done.returncode:
        return done.stderr.removeprefix("CommandError: ").strip() or f"Exit code {done.returncode}."
    if done.stdout:
        logger.info("%s", done.stdout.strip())
    return ""
