"""All that was said, as a table of descriptions by words."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Protocol

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_matrix

from ..settings import Settings, setting
from .contract import Word


@dataclass(frozen=True)
class TextSettings(Settings):
    normalize: str = setting("stem", "How forms become words.", choices=("none", "lemma", "stem"))
    stop_words: bool = setting(True, "Drop the language's function words.")
    domain_stop_share: float = setting(0.0, "Share of the words, by lowest IDF, to drop as well.", 0.0, 1.0)
    repair: bool = setting(True, "Join misspellings, run-ons and romanised forms to their word.")
    syntax: bool = setting(True, "Read negation, and skip what is said of the background.")
    discount: bool = setting(True, "Give less weight to pasted text and to speakers who answer at random.")


class Mentions(Protocol):
    """A snapshot that never changes. Rows are descriptions, oldest first; columns are words."""

    words: Sequence[Word]
    said: csr_matrix  # times that the description affirms the word
    denied: csr_matrix  # times that it negates the word
    description_ids: NDArray[np.int64]
    object_ids: Sequence[str]  # each described object once
    objects: NDArray[np.intp]  # for each row, an index into `object_ids`
    languages: NDArray[np.str_]  # for each row
    weights: NDArray[np.float64]  # for each row, 0 to 1
    corrections: NDArray[np.bool_]  # for each row
    prompted: NDArray[np.bool_]  # for each row

    def lookup(self, form: str, language: str) -> tuple[int, ...]:
        """Return the word that a `Term.form` stands for; two for a run-on, none if untaught."""

    def tokens(self, row: int) -> Sequence[int]:
        """Return the affirmed words of a description, in their order."""

    def forms(self, word: int) -> Iterable[tuple[int, str]]:
        """Yield (description id, form) for every use of a word."""

    def suspects(self) -> Iterable[tuple[int, str]]:
        """Yield (description id, reason) for every description that was given less weight."""
