"""When two memories, or a memory and a file, hold the same object or the same description."""

from __future__ import annotations

import json
import re
import unicodedata
import uuid
from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence

from ..language.contract import Description

# Memories hold uids that were derived under this, so it never changes.
_UID_NAMESPACE = uuid.UUID("6f0b1c1e-5d0a-4f43-9a55-6c1d3f7be2a4")
_SUFFIXES = re.compile(r"(~[0-9a-f]{8})+$")


def new_uid() -> str:
    return str(uuid.uuid4())


class DerivedUids:
    """Gives uids to descriptions that come without one, such as a data set's. Every robot derives the same ones."""

    def __init__(self) -> None:
        self._counts: Counter[tuple[str, ...]] = Counter()

    def next(self, object_id: str, text: str, language: str, speaker: str) -> str:
        """Identical lines are different people's, so the second of them has another uid than the first."""
        content = (_plain(text), language, _plain(speaker))
        self._counts[(object_id, *content)] += 1
        return str(uuid.uuid5(_UID_NAMESPACE, json.dumps([*content, self._counts[(object_id, *content)]])))


def identity(said: Description) -> tuple[str, ...]:
    """The text counts too, because a row of an export that somebody has edited still carries its old uid."""
    return said.object_id, said.uid, said.language, _plain(said.text)


def match_objects(incoming: Mapping[str, Sequence[str]], held: Mapping[str, Collection[str]]) -> dict[str, str]:
    """Return the id that each incoming object is to have among those held. Both come with their views' digests.

    Two programs or data sets may both have a "thing1", so one id means one object only where the two share a view.
    Otherwise the newcomer's id gets a suffix, which is disregarded when the object meets its original again.
    """
    owners = defaultdict(list)
    for name, digests in held.items():
        for digest in digests:
            owners[_SUFFIXES.sub("", name), digest].append(name)

    def match(name: str, digests: Sequence[str]) -> str:
        stem = _SUFFIXES.sub("", name)
        if same := [owner for digest in digests for owner in owners.get((stem, digest), ())]:
            return name if name in same else same[0]
        return f"{stem}~{digests[0][:8]}" if name in held else name

    return {name: match(name, digests) for name, digests in incoming.items()}


def _plain(text: str) -> str:
    """Drop the differences that a spreadsheet or an editor makes in saving."""
    return " ".join(unicodedata.normalize("NFC", text).replace("\ufeff", "").split())
