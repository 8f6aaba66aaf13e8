"""The data files: `data/CODE.yaml` holds all that the package knows of a language."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

import yaml

from ..errors import SentenceError

FOLDER = Path(__file__).parent / "data"
SECTIONS = ("stemmer", "head", "verb", "words", "wording", "replies")


@cache
def _codes() -> tuple[str, ...]:
    return tuple(sorted(path.stem for path in FOLDER.glob("*.yaml")))


def languages() -> list[str]:
    """Return the code of each language that has a data file."""
    return list(_codes())


@lru_cache(maxsize=64)
def language_code(name: str) -> str:
    """Return the code of a language that may be written as a locale: "es" for "ES" or "es-MX"."""
    code = name.strip().lower().replace("_", "-").partition("-")[0]
    if code not in _codes():
        raise SentenceError(f"there is no language {name[:40]!r}: choose one of {', '.join(_codes())}")
    return code


@cache
def language_file(code: str) -> dict[str, Any]:
    path = FOLDER / f"{code}.yaml"
    try:
        # The base loader keeps "no", "yes" and "on" as words.
        data = yaml.load(path.read_bytes(), getattr(yaml, "CBaseLoader", yaml.BaseLoader))
    except yaml.YAMLError as error:
        raise SentenceError(f"cannot read {path}: {error}") from error
    if missing := [section for section in SECTIONS if section not in (data or ())]:
        raise SentenceError(f"{path} lacks {', '.join(missing)}: see en.yaml beside it")
    return data


def entries(listing: str) -> list[str]:
    """Return the items of a comma-separated list in a data file."""
    return [entry.strip() for entry in listing.split(",") if entry.strip()]


def rewriter(rules: Sequence[Sequence[str]]) -> Callable[[str], str]:
    """Return a function that applies each pair of a regular expression and its replacement, in turn."""
    compiled = [(re.compile(pattern), replacement) for pattern, replacement in rules]

    def rewrite(form: str) -> str:
        for pattern, replacement in compiled:
            form = pattern.sub(replacement, form)
        return form

    return rewrite
