"""What is believed of every word, worked out a few words at a time when first needed."""

from __future__ import annotations

import dataclasses
import threading
from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from .agreement import Agreement, agreement_in
from .constants import EVERYWHERE_SHARE, RULING_LOG_ODDS, ModelConstants
from .distances import Floats, Indices
from .evidence import SLIPS, Evidence, gather
from .inference import Beliefs, Habits, infer
from .likeness import Likenesses
from .parts import Parts
from .priors import UNSEEN, kinds_of, prior_of
from .rulings import Corrections, Rulings
from .word_counts import WordCounts

# Batches are fixed, so that rounding never depends on what was asked first.
BATCH_WORDS = 64
# Beliefs are kept in a byte each, since there is one for every object and word.
TRUTH_STEPS = 255


@dataclass(frozen=True)
class WordFit:
    """All that goes into the beliefs about some words."""

    evidence: Evidence
    rulings: Rulings
    links: list[tuple[int, ...]]
    beliefs: Beliefs


class WordBeliefs:
    """Call `learn` on words before reading their columns of the tables."""

    def __init__(self, likeness: Likenesses, counts: WordCounts, parts: Parts, constants: ModelConstants) -> None:
        self._likeness, self._counts, self._parts, self._constants = likeness, counts, parts, constants
        self._corrections = Corrections(counts, likeness if parts.recognition else None)
        self._kinds = np.array(kinds_of(constants))
        size = len(counts.languages)
        self.truth = np.zeros((size, counts.count), np.uint8)  # word, object
        self.settled = np.zeros((size, counts.count), bool)  # said, or ruled on, of that very object
        self.firmness = np.zeros_like(self.truth)  # how far what was said of the object decides it, either way
        self._habits = Habits(
            *(np.zeros((len(rows), size), np.float32) for rows in (self._kinds, constants.meanings, [0]))
        )
        self.reliability = np.zeros(size, np.float32)  # 0 where nothing visible predicts the word
        self.has_grounds = np.zeros(size, bool)  # it has an example, or a ruling
        self.is_disputed = np.zeros(size, bool)
        self.positives, self.negatives = np.zeros((2, size), np.intp)
        self.links: dict[int, tuple[int, ...]] = {}
        self._learned = np.zeros(size, bool)
        self._lock = threading.Lock()

    def learn(self, words: Indices) -> None:
        if self._learned[words].all():
            return
        for first in np.unique(words[~self._learned[words]] // BATCH_WORDS) * BATCH_WORDS:
            with self._lock:
                if not self._learned[first]:
                    self._store(np.arange(first, min(first + BATCH_WORDS, len(self._learned))))

    def fit(self, words: Indices) -> WordFit:
        links: list[tuple[int, ...]] = self._counts.links(words) if self._parts.links else [()] * len(words)
        fit = self._fit(words, self._corrections.stated(words), links)
        if not len(self._corrections.replacing):
            return fit
        # What a correction undoes depends on the words' kinds, so it is settled after a first fit of them.
        implied = self._corrections.implied(words, fit.beliefs.truth, self._qualities(fit.beliefs), self._new_qualities)
        return self._fit(words, fit.rulings | implied, links) if implied else fit

    def habits(self, words: Indices) -> Habits:
        return Habits(*(table[:, words] for table in self._habits))

    def chances_of_kinds(self, word: int) -> dict[str, float]:
        chances: dict[str, float] = defaultdict(float)
        for kind, chance in zip(self._kinds.tolist(), self._habits.meanings[:, word].tolist(), strict=True):
            chances[kind] += chance
        return chances

    def _fit(self, words: Indices, rulings: Rulings, links: list[tuple[int, ...]]) -> WordFit:
        evidence = self._gather(words, rulings)
        if any(links):
            evidence = dataclasses.replace(evidence, shared=self._shared(links))
        prior = prior_of(self._counts, words, self._constants)
        return WordFit(evidence, rulings, links, infer(self._likeness, evidence, prior, self._parts, self._constants))

    def _gather(self, words: Indices, rulings: Rulings) -> Evidence:
        return gather(self._counts, words, rulings, self._agreement, self._parts, self._constants)

    @cached_property
    def _agreement(self) -> Agreement:
        return agreement_in(self._counts, self._likeness, self._constants)

    def _qualities(self, beliefs: Beliefs) -> NDArray[np.str_]:
        kinds = self._kinds[beliefs.habits.meanings.argmax(axis=0)]
        return np.where(np.isin(kinds, ("shape", "object", "none")), "", kinds)

    @cached_property
    def _new_qualities(self) -> NDArray[np.str_]:
        words = self._corrections.replacing
        return self._qualities(self._fit(words, self._corrections.stated(words), []).beliefs)

    def _shared(self, links: list[tuple[int, ...]]) -> Floats:
        """Return the log odds that each word gains from what was said in other languages."""
        others, constants = np.unique([other for linked in links for other in linked]), self._constants
        evidence = self._gather(others, self._corrections.stated(others))
        chosen = np.array([np.isin(others, linked) for linked in links], np.float32)
        log_odds = evidence.log_odds(evidence.rate(evidence.usage(), constants), constants)
        return log_odds.clip(-RULING_LOG_ODDS, RULING_LOG_ODDS) @ chosen.T

    def _store(self, words: Indices) -> None:
        fit = self.fit(words)
        beliefs, evidence = fit.beliefs, fit.evidence
        self.truth[words] = np.rint(beliefs.truth.T * TRUTH_STEPS)
        for table, columns in zip(self._habits, beliefs.habits, strict=True):
            table[:, words] = columns
        true = beliefs.truth >= 0.5
        self.positives[words] = positives = true.sum(axis=0)
        self.negatives[words] = (~true & (beliefs.log_odds < 0)).sum(axis=0)
        everywhere = positives > max(EVERYWHERE_SHARE * self._counts.count, SLIPS)
        is_visible = (
            (positives > 0) & ~(everywhere & self._likeness.is_varied) & (beliefs.habits.meanings[UNSEEN] < 0.5)
        )
        self.reliability[words] = is_visible * beliefs.skill
        self.settled[words] = ((evidence.ruled != 0) | (is_visible & true & (evidence.said > 0))).T
        firmness = np.where((evidence.ruled != 0) | (evidence.said > 0), 1, -np.expm1(np.minimum(beliefs.log_odds, 0)))
        self.firmness[words] = np.rint(firmness.T * TRUTH_STEPS)
        self.has_grounds[words] = (positives > 0) | evidence.ruled.any(axis=0)
        self.is_disputed[words] = (evidence.ruled < 0).any(axis=0)
        self.links.update(zip(words.tolist(), fit.links, strict=True))
        self._learned[words] = True
