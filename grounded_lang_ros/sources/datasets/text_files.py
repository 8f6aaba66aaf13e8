"""Text files that users save, with errors that say where and why."""

from __future__ import annotations

import json
from pathlib import Path
from typing import Any

from ...errors import SourceError

MAX_TEXT_MB = 50


def read_text(path: Path) -> str:
    """Return a UTF-8 file's text, with its line ends as they are."""
    try:
        if path.stat().st_size > MAX_TEXT_MB * 1e6:
            raise SourceError(f"{path} is over {MAX_TEXT_MB} MB: split it")
        return path.read_bytes().decode("utf-8-sig")
    except OSError as error:
        raise SourceError(f"{path} cannot be read: {error.strerror}") from error
    except UnicodeDecodeError as error:
        number = len(error.object[: error.end].splitlines())
        raise line_error(path, number, 'this is not UTF-8 text: save it as UTF-8 ("CSV UTF-8" in Excel)') from error


def read_json(path: Path) -> dict[str, Any]:
    def by_name(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        found: dict[str, Any] = {}
        for name, value in pairs:
            if (key := name.strip().casefold()) in found and found[key] != value:
                raise SourceError(f'{path} gives "{name}" twice: remove one')
            found[key] = value
        return found

    try:
        fields = json.loads(read_text(path), object_pairs_hook=by_name)
    except json.JSONDecodeError as error:
        raise line_error(path, error.lineno, f"this is not JSON ({error.msg})") from error
    if not isinstance(fields, dict):
        raise SourceError(f'{path} must hold names and values, as in {{"name": 1}}')
    return fields


def line_error(path: Path, number: int, cause: str) -> SourceError:
    return SourceError(f"{path}, line {number}: {cause}")
