"""Copies of a memory: a backup, a backup put back, and a snapshot to read while a learner goes on writing."""

from __future__ import annotations

import sqlite3
from contextlib import closing
from pathlib import Path

from ..errors import MemoryFileError
from . import file
from .formats import FORMAT_VERSION, migrate


def back_up(path: Path, target: Path) -> None:
    """Copy a memory as it is at one moment, even while a learner is writing it."""
    require_memory(path)
    # SQLite would play another file's journal into the copy.
    if taken := [name for name in (target, file.journal_of(target)) if name.exists()]:
        raise MemoryFileError(f"{taken[0]} already exists: choose another name")
    with file.explained(f"cannot write {target}"):
        target.parent.mkdir(parents=True, exist_ok=True)
        with file.partial_file(target) as partial:
            _copy_to_file(path, partial)
            file.publish(partial, target)


def restore(backup: Path, path: Path) -> Path | None:
    """Put a copy of a backup in a memory's place. Return the name under which the replaced file is kept, if any."""
    require_memory(backup)
    path = path.resolve()
    if path == backup.resolve():
        raise MemoryFileError(f"{backup} is the memory itself: name the backup to put in its place")
    held = file.lock(path)
    try:
        with file.explained(f"cannot write {path}"), file.partial_file(path) as partial:
            _copy_to_file(backup, partial)
            kept = _set_aside(path)
            file.publish(partial, path)
    finally:
        held.release()
    return kept


def open_snapshot(path: Path) -> sqlite3.Connection:
    """Return a copy in the current format. SQLite unlinks its file at once, so not even a kill leaves it behind."""
    require_memory(path)
    copy = file.connect("")
    try:
        with file.explained(f"cannot write a working copy of {path} to the temporary folder (TMPDIR)"):
            version = _copy(path, copy)
            file.configure(copy)
            if version < FORMAT_VERSION:
                with file.decoding(path, "a description"):
                    migrate(copy, version)
    except BaseException:
        copy.close()
        raise
    return copy


def require_memory(path: Path) -> Path:
    """Refuse a mistyped name, which opening would turn into a new, empty memory."""
    if not path.is_file():
        raise MemoryFileError(f"there is no memory at {path}")
    return path


def _copy_to_file(path: Path, partial: Path) -> None:
    with closing(file.connect(partial)) as copy:
        copy.execute("PRAGMA journal_mode = OFF")  # half a copy is thrown away, not rolled back
        _copy(path, copy)


def _copy(path: Path, copy: sqlite3.Connection) -> int:
    """Return the memory's format. A fault of the source is explained here; the caller explains one of the copy."""
    with file.explained(file.unusable(path)):
        source = file.connect(path)
    with closing(source):
        try:
            source.backup(copy)
        except sqlite3.Error:
            # SQLite does not say which of the two files failed.
            with file.explained(file.unusable(path)):
                file.check(source, path)
            raise
    with file.explained(file.unusable(path)):
        return file.check(copy, path)


def _set_aside(path: Path) -> Path | None:
    """Move a memory away together with the journal that a kill left, which would damage any file put in its place."""
    names = file.names_beside(path, "replaced")
    kept = next(name for name in names if not (name.exists() or file.journal_of(name).exists()))
    for old, new in ((file.journal_of(path), file.journal_of(kept)), (path, kept)):
        if old.exists():
            file.make_private(old)
            old.rename(new)
    return kept if kept.exists() else None
