"""SQLite files: backups, the site's own, and scratch copies of them."""

import os
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from django.conf import settings
from django.core.management import CommandError
from django.db import DEFAULT_DB_ALIAS, connections
from django.db.backends.sqlite3.base import DatabaseWrapper

_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


def is_damage(failure: BaseException) -> bool:
    """Whether the file is at fault, rather than the disk. Django wraps SQLite's own errors."""
    code: int = getattr(failure.__cause__ or failure, "sqlite_errorcode", 0)
    return code & 0xFF in _DAMAGE


def with_side_files(path: Path) -> list[Path]:
    return [each for end in ("", "-wal", "-shm") if (each := Path(f"{path}{end}")).exists()]


def read_only(path: Path) -> sqlite3.Connection:
    return sqlite3.connect(f"{path.absolute().as_uri()}?mode=ro", uri=True)


@contextmanager
def reading(path: Path, scratch: Path) -> Iterator[sqlite3.Connection]:
    """Even a reader needs a `-shm` file. Where it cannot make one, it reads a copy in `scratch`."""
    if os.access(path.parent, os.W_OK) or Path(f"{path}-shm").exists():
        with closing(read_only(path)) as database:
            yield database
        return
    with TemporaryDirectory(dir=scratch) as folder:
        for file in with_side_files(path):
            shutil.copyfile(file, Path(folder, file.name))
        with closing(read_only(Path(folder, path.name))) as database:
            yield database


def is_in_use(path: Path) -> bool:
    """Every connection to a database in WAL mode holds a shared lock, however idle it is."""
    with closing(sqlite3.connect(path, timeout=0)) as database:
        try:
            database.executescript("PRAGMA locking_mode=EXCLUSIVE; BEGIN EXCLUSIVE")
        except sqlite3.OperationalError as failure:
            return failure.sqlite_errorcode == sqlite3.SQLITE_BUSY
    return False


@contextmanager
def opened(name: Path | str) -> Iterator[DatabaseWrapper]:
    """For Django. Nothing is flushed to the drive, so it is for files that are still drafts."""
    options = {"init_command": "PRAGMA synchronous=OFF; PRAGMA journal_mode=MEMORY"}
    file = {"ENGINE": "django.db.backends.sqlite3", "NAME": name, "OPTIONS": options}
    completed = connections.configure_settings({DEFAULT_DB_ALIAS: file})[DEFAULT_DB_ALIAS]
    alias = str(name)
    database = connections[alias] = DatabaseWrapper(completed, alias)
    try:
        yield database
    finally:
        database.close()
        del connections[alias]


@contextmanager
def scratch_copy(path: Path) -> Iterator[DatabaseWrapper]:
    """A checked copy of a backup or of a site's file.

    It is one of SQLite's nameless databases, which the system removes even if we are killed.
    """
    with opened("file:") as copy:
        folder = str(settings.DATA_DIR).replace("'", "''")
        copy.cursor().execute(f"PRAGMA temp_store_directory = '{folder}'")
        if problem := _load(path, copy.connection):
            raise CommandError(f"Cannot read {path}: {problem}")
        yield copy


def _load(path: Path, copy: sqlite3.Connection) -> str | None:
    """Returns what is wrong with the file, if anything is."""
    damaged = "it is cut short or damaged. Copy it again, or use another backup."
    foreign = "it is not a backup of Six Dots. If it is packed, unpack it first."
    if not path.is_file():
        return "there is no such file."
    if not os.access(path, os.R_OK):
        return "this user may not read it. Pipe it in, as in `restore - < FILE`."
    with path.open("rb") as file:
        if file.read(15) != b"SQLite format 3":
            return foreign
    try:
        with reading(path, settings.DATA_DIR) as source:
            if path.stat().st_size % source.execute("PRAGMA page_size").fetchone()[0]:
                return damaged
            source.backup(copy)
        if copy.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
            return damaged
    except sqlite3.DatabaseError as failure:
        if is_damage(failure):
            return damaged
        raise
    ours = "SELECT count(*) FROM sqlite_master WHERE name IN ('game_game', 'django_migrations')"
    return None if copy.execute(ours).fetchone() == (2,) else foreign
