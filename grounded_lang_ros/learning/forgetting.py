"""Which descriptions and views a request to forget means."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from datetime import datetime
from numbers import Real

from ..errors import SettingError
from ..language import language_code, languages
from ..language.contract import Description
from ..language.parsing.lexicon import lexicon_of
from ..language.text import words_of
from ..language.words.transcript import Mentions
from ..memory import ViewEntry


@dataclass(frozen=True)
class Selection:
    """One of the first five fields, narrowed to what was said in `language` if that is given."""

    object_id: str | None = None
    word: str | None = None
    description_id: int | None = None
    speaker: str | None = None
    since: datetime | float | None = None
    language: str | None = None

    def __post_init__(self) -> None:
        names = (self.object_id, self.word, self.speaker)
        if sum(choice is not None for choice in (*names, self.description_id, self.since)) != 1:
            raise SettingError("forget takes exactly one of object_id, word, description_id, speaker and since")
        if "" in (self.object_id, self.word, self.speaker and self.speaker.strip()):
            raise SettingError("forget was given an empty name: name the object, word or speaker")
        if not isinstance(self.since, datetime | Real | None) or math.isnan(self._start_s):
            raise SettingError(f"since is {self.since!r}: give a datetime, or seconds since 1970")

    def removed(
        self, descriptions: Collection[Description], views: Collection[ViewEntry], drop_undescribed: bool
    ) -> tuple[list[Description], set[int]]:
        """Return the descriptions that go, and the ids of the views."""
        start_s, speaker = self._start_s, self.speaker and _folded(self.speaker)
        # A picture is in no language.
        chosen = [] if self.language else [v for v in views if v.object_id == self.object_id or v.time >= start_s]
        unseen = _emptied(views, chosen)
        codes = self._languages
        removed = [
            said
            for said in descriptions
            if said.language in codes or not self.language
            if said.object_id in unseen
            or said.object_id == self.object_id
            or said.id == self.description_id
            or said.time >= start_s
            or _folded(said.speaker) == speaker
        ]
        undescribed = _emptied(descriptions, removed) if drop_undescribed else set()
        return removed, {view.id for view in chosen} | {view.id for view in views if view.object_id in undescribed}

    def struck(self, descriptions: Mapping[int, Description], mentions: Mentions) -> list[Description]:
        """Mark every form of the word as not said. Cutting it from the text would turn "not red cube" to "not cube"."""
        changed: dict[int, Description] = {}
        for code in self._languages:
            forms = [form for form in words_of(self.word or "") if lexicon_of(code).class_of(form) != "determiner"]
            name = mentions.lookup(" ".join(forms), code)
            found = name or [number for form in forms for number in mentions.lookup(form, code)]
            if found and not name:
                raise SettingError(f"forget takes one word or name at a time, and {self.word!r} is several")
            for description_id, form in (use for number in found for use in mentions.forms(number)):
                said = changed.get(description_id, descriptions[description_id])
                changed[description_id] = replace(said, struck=said.struck | {form})
        return [changed[number] for number in sorted(changed)]

    @property
    def _start_s(self) -> float:
        if isinstance(self.since, datetime):
            return self.since.timestamp()
        return math.inf if self.since is None else self.since

    @property
    def _languages(self) -> Collection[str]:
        return [language_code(self.language)] if self.language else languages()


def _emptied(
    held: Collection[Description] | Collection[ViewEntry], gone: Collection[Description] | Collection[ViewEntry]
) -> set[str]:
    """Return the objects that lose all that they hold."""
    before, lost = (Counter(item.object_id for item in items) for items in (held, gone))
    return {name for name, count in lost.items() if count == before[name]}


def _folded(speaker: str) -> str:
    return speaker.strip().casefold()
