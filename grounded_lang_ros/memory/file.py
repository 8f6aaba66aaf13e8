"""Opening, checking, locking and copying a memory file. Nothing here ever replaces or empties one."""

from __future__ import annotations

import os
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import filelock

from ..errors import MemoryFileError

APPLICATION_ID = int.from_bytes(b"GLNG", "big")
FORMAT_VERSION = 1
# A backup in another process holds the file for as long as the copy takes.
BUSY_TIMEOUT_S = 30.0

SCHEMA = f"""
BEGIN IMMEDIATE;
CREATE TABLE views (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    object_id TEXT NOT NULL,
    digest TEXT NOT NULL,
    time REAL NOT NULL,
    origin_x INTEGER NOT NULL,
    origin_y INTEGER NOT NULL,
    camera TEXT NOT NULL,
    color_png BLOB NOT NULL,
    depth_png BLOB NOT NULL,
    mask_png BLOB NOT NULL,
    UNIQUE (object_id, digest)
);
CREATE TABLE descriptions (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    object_id TEXT NOT NULL,
    text TEXT NOT NULL,
    language TEXT NOT NULL,
    speaker TEXT NOT NULL,
    time REAL NOT NULL,
    prompted INTEGER NOT NULL,
    struck TEXT NOT NULL,
    source TEXT NOT NULL
);
CREATE TABLE features (
    view_id INTEGER PRIMARY KEY REFERENCES views ON DELETE CASCADE,
    version TEXT NOT NULL,
    sizes TEXT NOT NULL,
    vector BLOB NOT NULL
);
PRAGMA application_id = {APPLICATION_ID};
PRAGMA user_version = {FORMAT_VERSION};
COMMIT;
"""

# By the start of SQLite's message, since Python 3.10 does not give its error codes.
_ADVICE = {
    "database or disk is full": "the disk is full; free some space and try again",
    "disk I/O error": "the disk refused the write, and may be full or failing",
    "attempt to write a readonly": "the file or its folder is read-only; make it writable or choose another",
    "unable to open": "the file or its folder is read-only or missing; make it writable or choose another",
    "file is not a database": "it is not a memory, or is damaged; restore a backup or choose another file",
    "database disk image is malformed": "it is damaged; restore a backup",
    "database is locked": "another program is holding it; close that program",
}


@contextmanager
def explained(path: Path | None) -> Iterator[None]:
    """Turn what SQLite and the system raise into an error that names the file and says what to do."""
    try:
        yield
    except (sqlite3.Error, OSError) as error:
        advice = next((text for start, text in _ADVICE.items() if str(error).startswith(start)), None)
        cause = f"{advice} ({error})" if advice else error
        raise MemoryFileError(f"cannot use the memory {path}: {cause}") from error


def lock(path: Path) -> filelock.BaseFileLock:
    """Become the file's only writer. The system lets go when the process ends, however it ends."""
    if path.is_dir():
        raise MemoryFileError(f"the memory {path} is a folder: name a file, such as {path / 'memory.db'}")
    held = filelock.FileLock(f"{path.resolve()}.lock", thread_local=False)
    with explained(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        if not os.access(path.parent, os.W_OK) or (path.exists() and not os.access(path, os.W_OK)):
            raise MemoryFileError(f"the memory {path} or its folder is read-only: make it writable or choose another")
        try:
            held.acquire(timeout=0)
        except filelock.Timeout as error:
            raise MemoryFileError(
                f"the memory {path} is in use by another learner: stop that one, or choose another file"
            ) from error
    return held


def connect(path: Path | None) -> sqlite3.Connection:
    """Open a memory, making it if it is new. With no path it lives in RAM."""
    with explained(path):
        database = sqlite3.connect(path or ":memory:", BUSY_TIMEOUT_S, isolation_level=None, check_same_thread=False)
        try:
            # A rollback journal, not WAL: between writes the one file is the whole memory, and can be copied as such.
            for pragma in ("trusted_schema = OFF", "synchronous = EXTRA", "secure_delete = ON", "foreign_keys = ON"):
                database.execute(f"PRAGMA {pragma}")
            if _is_new(database, path):
                database.executescript(SCHEMA)
            _check(database, path)
        except BaseException:
            database.close()
            raise
    return database


def back_up(path: Path, target: Path) -> None:
    """Copy a memory as it is at one moment, even while a learner is writing it."""
    if not path.is_file():
        raise MemoryFileError(f"there is no memory at {path}")
    if target.exists():
        raise MemoryFileError(f"{target} already exists: choose another name")
    with explained(target):
        target.parent.mkdir(parents=True, exist_ok=True)
        folder = tempfile.TemporaryDirectory(dir=target.parent)
    # The copy gets its name only when it is whole.
    with folder, explained(path):
        partial = Path(folder.name) / "memory.db"
        with closing(sqlite3.connect(path, BUSY_TIMEOUT_S)) as source, closing(sqlite3.connect(partial)) as copy:
            source.backup(copy)
            _check(copy, path)
        partial.rename(target)


@contextmanager
def private_copy(path: Path) -> Iterator[Path]:
    with tempfile.TemporaryDirectory() as folder:
        back_up(path, Path(folder) / path.name)
        yield Path(folder) / path.name


def _is_new(database: sqlite3.Connection, path: Path | None) -> bool:
    # Reading rolls back a creation that was cut short. SQLite takes a one-byte file for empty, so the size decides.
    database.execute("SELECT count(*) FROM sqlite_master")
    return path is None or path.stat().st_size == 0


def _check(database: sqlite3.Connection, path: Path | None) -> None:
    def pragma(name: str) -> object:
        return database.execute(f"PRAGMA {name}").fetchone()[0]

    if pragma("application_id") != APPLICATION_ID:
        raise MemoryFileError(f"{path} is not a grounded_lang_ros memory: choose another file")
    if (version := pragma("user_version")) != FORMAT_VERSION:
        raise MemoryFileError(
            f"the memory {path} has format {version}, from a newer release; this one reads format {FORMAT_VERSION}: "
            "upgrade grounded_lang_ros"
        )
    if database.execute("SELECT 1 FROM sqlite_master WHERE type IN ('trigger', 'view')").fetchone():
        raise MemoryFileError(f"the memory {path} holds SQL triggers or views, which are never run: drop them")
    if (finding := pragma("quick_check(1)")) != "ok":
        raise MemoryFileError(f"the memory {path} is damaged ({' '.join(str(finding).split())}): restore a backup")
