"""All that was said, kept up to date one description at a time."""

from __future__ import annotations

import dataclasses
from collections.abc import Iterable
from functools import lru_cache

from .clauses import Claim, claims_of
from .contract import Description, Intent, TextSettings
from .files import language_code
from .grammar import grammar_of
from .ledger import Ledger, ReadDescription
from .mentions import Mentions
from .sentences import check_text, read
from .text import tokenize

__all__ = ["Mentions", "TextSettings", "Transcript"]


class Transcript:
    """Holds descriptions. Its `mentions` depend only on which it holds, never on the order in which they came."""

    def __init__(self, settings: TextSettings) -> None:
        self.settings = settings
        self._lines: dict[int, ReadDescription] = {}
        self._ledger: Ledger | None = Ledger(settings)
        self._mentions: Mentions | None = None
        # The thesis ranks all tokens by IDF, function words among them.
        self._all_tokens: Transcript | None = None
        if settings.domain_stop_share:
            unfiltered = dataclasses.replace(settings, stop_words=False, domain_stop_share=0.0, discount=False)
            self._all_tokens = Transcript(unfiltered)

    def add(self, description: Description) -> None:
        """Take in a description, in place of any that has its id."""
        line = self._lines[description.id] = self._read(description)
        if self._ledger and (self._ledger.last_id is None or description.id > self._ledger.last_id):
            self._ledger.append(line)
        else:
            self._ledger = None
        self._mentions = None
        if self._all_tokens:
            self._all_tokens.add(description)

    def remove(self, description_ids: Iterable[int]) -> None:
        """Drop descriptions, as if they had never been added. An id that is not held is ignored."""
        held = self._lines.keys() & set(description_ids)
        for number in held:
            del self._lines[number]
            self._ledger = self._mentions = None
        if self._all_tokens:
            self._all_tokens.remove(held)

    def mentions(self) -> Mentions:
        """Return the table of descriptions by words: the same instance until something is added or removed."""
        if self._ledger is None:
            self._ledger = Ledger(self.settings)
            for number in sorted(self._lines):
                self._ledger.append(self._lines[number])
        if self._mentions is None:
            share = self.settings.domain_stop_share
            dropped = self._all_tokens.mentions().lowest_idf(share) if self._all_tokens else []
            self._mentions = Mentions(self._ledger, dropped)
        return self._mentions

    def _read(self, description: Description) -> ReadDescription:
        check_text(description.text)
        code = language_code(description.language)
        claims, correction = _claims(description.text, code, self.settings)
        if description.struck:
            claims = tuple(claim for claim in claims if claim.form not in description.struck)
        length = len(claims)
        if not self.settings.stop_words:
            length -= sum(grammar_of(code).is_in(claim.form, "function") for claim in claims)
        return ReadDescription(description, code, claims, length, correction)


@lru_cache(maxsize=1 << 14)
def _claims(text: str, code: str, settings: TextSettings) -> tuple[tuple[Claim, ...], bool]:
    reading = read(tokenize(text), code)
    return tuple(claims_of(reading, settings)), reading.intent is Intent.CORRECT
