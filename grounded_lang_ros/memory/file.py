"""Opening, checking and locking a memory file. Nothing here ever replaces or empties one."""

from __future__ import annotations

import filecmp
import itertools
import logging
import os
import shutil
import sqlite3
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import filelock

from ..errors import MemoryFileError
from .formats import APPLICATION_ID, DETAILS, FORMAT_VERSION, SCHEMA, migrate

# A backup in another process holds the file for as long as the copy takes.
BUSY_TIMEOUT_S = 30.0
# A memory holds camera pictures. SQLite gives a journal the mode of its file.
PRIVATE = 0o600
RESTORE = "put a backup in its place with `grounded-lang restore`"

# By the start of SQLite's message, since Python 3.10 does not give its error codes.
_ADVICE = {
    "database or disk is full": "the disk is full; free some space and try again",
    "disk I/O error": "the disk refused the write, and may be full or failing",
    "attempt to write a readonly": "the file or its folder is read-only; make it writable or choose another",
    "unable to open": "the file or its folder is missing, read-only or another user's; check its permissions",
    "file is not a database": f"it is not a memory, or is damaged; choose another file, or {RESTORE}",
    "database disk image is malformed": f"it is damaged; {RESTORE}",
    "database is locked": "another program is holding it; close that program",
}


@contextmanager
def explained(failure: str) -> Iterator[None]:
    """Turn what SQLite and the system raise into an error that starts with `failure` and says what to do."""
    try:
        yield
    except (sqlite3.Error, OSError) as error:
        advice = next((text for start, text in _ADVICE.items() if str(error).startswith(start)), None)
        raise MemoryFileError(f"{failure}: {f'{advice} ({error})' if advice else error}") from error


def unusable(path: Path | None) -> str:
    return f"cannot use the memory {path}"


def lock(path: Path) -> filelock.BaseFileLock:
    """Become the file's only writer. The system lets go when the process ends, however it ends."""
    if path.is_dir():
        raise MemoryFileError(f"the memory {path} is a folder: name a file, such as {path / 'memory.db'}")
    held = filelock.FileLock(f"{path.resolve()}.lock", thread_local=False)
    with explained(unusable(path)):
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


def connect(name: Path | str) -> sqlite3.Connection:
    return sqlite3.connect(name, BUSY_TIMEOUT_S, isolation_level=None, check_same_thread=False)


def open_memory(path: Path | None) -> sqlite3.Connection:
    """Open a locked memory, making it if it is new and migrating it if it is old. With no path it lives in RAM."""
    with explained(unusable(path)):
        if path and not path.exists():
            path.touch(PRIVATE)
        database = connect(path or ":memory:")
        try:
            configure(database)
            if _is_new(database, path):
                make_private(path)
                database.executescript(SCHEMA)
            if (version := check(database, path)) < FORMAT_VERSION and path:
                _upgrade(database, path, version)
        except BaseException:
            database.close()
            raise
    return database


def configure(database: sqlite3.Connection) -> None:
    # A rollback journal, not WAL: between writes the one file is the whole memory, and can be copied as such.
    for pragma in ("trusted_schema = OFF", "synchronous = EXTRA", "secure_delete = ON", "foreign_keys = ON"):
        database.execute(f"PRAGMA {pragma}")


def check(database: sqlite3.Connection, path: Path | None) -> int:
    """Refuse all but a sound memory that this release can read, and return its format."""

    def pragma(name: str) -> int | str:
        return database.execute(f"PRAGMA {name}").fetchone()[0]

    if pragma("application_id") != APPLICATION_ID or (version := int(pragma("user_version"))) < 1:
        raise MemoryFileError(f"{path} is not a grounded_lang_ros memory: choose another file")
    if version > FORMAT_VERSION:
        raise _too_new(path, f"format {version}")
    if database.execute("SELECT 1 FROM sqlite_master WHERE type IN ('trigger', 'view')").fetchone():
        raise MemoryFileError(f"the memory {path} holds SQL triggers or views, which are never run: drop them")
    if (finding := pragma("quick_check(1)")) != "ok":
        raise damaged(path, " ".join(str(finding).split()))
    for table, known in DETAILS.items() if version == FORMAT_VERSION else ():
        keys = database.execute(f"SELECT DISTINCT key FROM {table}, json_each(details) WHERE json_valid(details)")
        if unknown := {key for (key,) in keys} - known:
            raise _too_new(path, f"the detail {unknown.pop()!r} in its {table}")
    return version


@contextmanager
def decoding(path: Path | None, what: str) -> Iterator[None]:
    """Take a stored value that makes no sense for damage."""
    try:
        yield
    except (ValueError, TypeError, AttributeError) as error:
        raise damaged(path, f"{what}: {error}") from error


def damaged(path: Path | None, finding: str) -> MemoryFileError:
    return MemoryFileError(f"the memory {path} is damaged ({finding}): {RESTORE}")


def make_private(path: Path | None) -> None:
    """A file that only a group can read was set so on purpose. Another user's, or one on FAT, cannot be changed."""
    if path and path.stat().st_mode & stat.S_IROTH:
        with suppress(PermissionError):
            path.chmod(PRIVATE)


def journal_of(path: Path) -> Path:
    return path.with_name(f"{path.name}-journal")


def names_beside(path: Path, label: str) -> Iterator[Path]:
    """Yield memory.db.LABEL, memory.db.LABEL-2 and so on."""
    for number in itertools.count(1):
        yield path.with_name(f"{path.name}.{label}" + (f"-{number}" if number > 1 else ""))


@contextmanager
def partial_file(target: Path) -> Iterator[Path]:
    """Yield an empty private file beside `target`, to be renamed when it is whole. Otherwise it is removed.

    Its name is always the same, so that what a kill leaves behind goes with the next attempt.
    """
    partial = target.with_name(f"{target.name}.partial")
    partial.unlink(missing_ok=True)
    partial.touch(PRIVATE, exist_ok=False)
    try:
        yield partial
    finally:
        partial.unlink(missing_ok=True)


def publish(partial: Path, target: Path) -> None:
    """Rename a file once its content is on the disk."""
    with partial.open("rb") as content:
        os.fsync(content.fileno())
    partial.replace(target)


def _is_new(database: sqlite3.Connection, path: Path | None) -> bool:
    # Reading rolls back a creation that was cut short. SQLite takes a one-byte file for empty, so the size decides.
    database.execute("SELECT count(*) FROM sqlite_master")
    return path is None or path.stat().st_size == 0


def _upgrade(database: sqlite3.Connection, path: Path, version: int) -> None:
    # An attempt that was cut short has left its copy already.
    names = names_beside(path, f"format{version}")
    kept = next(name for name in names if not name.exists() or filecmp.cmp(name, path, shallow=False))
    if not kept.exists():
        with explained(f"cannot keep a copy of {path} before upgrading it"), partial_file(kept) as partial:
            shutil.copyfile(path, partial)
            publish(partial, kept)
    make_private(path)
    with decoding(path, "a description"):
        migrate(database, version)
    logging.getLogger(__name__).warning(
        "The memory %s now has format %d. The old file is kept as %s: delete it when you no longer need it.",
        *(path, FORMAT_VERSION, kept),
    )


def _too_new(path: Path | None, what: str) -> MemoryFileError:
    return MemoryFileError(f"the memory {path} has {what}, from a newer release: upgrade grounded_lang_ros")
