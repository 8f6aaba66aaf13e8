"""The tables of a memory, and the steps that bring an older file up to them."""

from __future__ import annotations

import json
import sqlite3
from collections.abc import Callable

from .identity import DerivedUids

APPLICATION_ID = int.from_bytes(b"GLNG", "big")
FORMAT_VERSION = 2
# The keys of each table's JSON column `details`. All are optional, so a new one needs no new format.
DETAILS = {
    "views": {"camera", "box", "light", "covered"},
    "descriptions": {"prompted", "struck", "source", "settles"},
}

SCHEMA = f"""
BEGIN IMMEDIATE;
CREATE TABLE views (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    object_id TEXT NOT NULL,
    digest TEXT NOT NULL,
    time REAL NOT NULL,
    origin_x INTEGER NOT NULL,
    origin_y INTEGER NOT NULL,
    details TEXT NOT NULL,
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
    details TEXT NOT NULL,
    uid TEXT NOT NULL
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


def details_text(**details: object) -> str:
    """Return the column `details`, without what is empty or false."""
    return json.dumps({name: value for name, value in details.items() if value})


def migrate(database: sqlite3.Connection, version: int) -> None:
    """Bring a file of this format to the current one in one transaction, which a kill leaves undone."""
    with database:
        database.execute("BEGIN IMMEDIATE")
        for step in range(version, FORMAT_VERSION):
            _STEPS[step](database)
        database.execute(f"PRAGMA user_version = {FORMAT_VERSION}")


def _from_format_1(database: sqlite3.Connection) -> None:
    database.execute("ALTER TABLE views RENAME COLUMN camera TO details")
    database.execute("""UPDATE views SET details = '{"camera": ' || details || '}'""")
    # Derived and not random, so that this file still agrees with its backups, its exports and the data sets it learned.
    uids = DerivedUids()
    rows = [
        (details_text(prompted=bool(prompted), struck=json.loads(struck), source=source), uids.next(*said), number)
        for number, prompted, struck, source, *said in database.execute(
            "SELECT id, prompted, struck, source, object_id, text, language, speaker FROM descriptions ORDER BY id"
        )
    ]
    # Altered in place, which keeps the counter of ids: a forgotten description's id is never given again.
    for change in ("DROP prompted", "DROP source", "RENAME struck TO details", "ADD uid TEXT NOT NULL DEFAULT ''"):
        database.execute(f"ALTER TABLE descriptions {change}")
    database.executemany("UPDATE descriptions SET details = ?, uid = ? WHERE id = ?", rows)


_STEPS: dict[int, Callable[[sqlite3.Connection], None]] = {1: _from_format_1}
