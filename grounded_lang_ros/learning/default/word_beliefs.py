"""What is believed of every word, worked out a few words at a time when first needed."""

from __future__ import annotations

import dataclasses
import threading
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from .distances import Floats
from .evidence import RULING_LOG_ODDS, Evidence, gather
from .inference import EITHER, Beliefs, infer
from .parts import Parts
from .regression import Indices, Regressions
from .rulings import Corrections, Rulings
from .word_counts import WordCounts

# Batches are fixed, so that rounding never depends on what was asked first.
BATCH_WORDS = 64
# Beliefs are kept in a byte each, since there is one for every object and word.
TRUTH_STEPS = 255
SAID, AFFIRMED, DENIED = 1, 2, -2
FIRMLY_SAID_LOG_ODDS = 1.5

# Below this, nothing visible predicts a word that qualifies, or one that names. Names nearly always are visible.
MIN_SKILLS = (0.24, 0.12)
# A word that fits nearly all of a varied memory ("picture") tells nothing apart.
EVERYWHERE_SHARE = 0.75
VARIED_SPREAD = 0.55
LINK_WEIGHT = 0.8
# A colour that is this well attested tells against its neighbours in a sentence being colours too.
KNOWN_COLOR_USES = 3
KNOWN_COLOR_SKILL = 0.3


@dataclass(frozen=True)
class WordFit:
    """All that goes into the beliefs about some words."""

    evidence: Evidence
    rulings: Rulings
    links: list[tuple[int, ...]]
    beliefs: Beliefs


class WordBeliefs:
    """Call `learn` on words before reading their columns of the tables."""

    def __init__(self, regressions: Regressions, counts: WordCounts, parts: Parts) -> None:
        self._regressions, self._counts, self._parts = regressions, counts, parts
        self._corrections = Corrections(counts)
        size = len(counts.languages)
        self.truth = np.zeros((size, counts.count), np.uint8)  # word, object
        self.standing = np.zeros((size, counts.count), np.int8)  # SAID, AFFIRMED or DENIED of that very object
        self.meanings = np.zeros((EITHER + 1, size), np.float32)
        self.reliability = np.zeros(size, np.float32)  # 0 where nothing visible predicts the word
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
        implied = self._corrections.implied(words, fit.beliefs.truth, fit.beliefs.is_color, self._replacing_colors)
        return self._fit(words, fit.rulings | implied, links) if implied else fit

    def _fit(self, words: Indices, rulings: Rulings, links: list[tuple[int, ...]]) -> WordFit:
        evidence = gather(self._counts, words, rulings, self._parts)
        shared = self._shared(links) if any(links) else evidence.shared
        evidence = dataclasses.replace(evidence, shared=shared, beside_color=self._beside_color[words])
        return WordFit(evidence, rulings, links, infer(self._regressions, evidence, self._parts))

    def _infer_alone(self, words: Indices) -> Beliefs:
        """Return the beliefs about some words, with no regard to the kinds of any others."""
        return infer(
            self._regressions, gather(self._counts, words, self._corrections.stated(words), self._parts), self._parts
        )

    @cached_property
    def _replacing_colors(self) -> NDArray[np.bool_]:
        return self._infer_alone(self._corrections.replacing).is_color

    @cached_property
    def _beside_color(self) -> Floats:
        uses = self._counts.uses * (self._counts.naming < 0.5)
        common = np.argsort(-uses, kind="stable")[: min(BATCH_WORDS, int((uses >= KNOWN_COLOR_USES).sum()))]
        beliefs = self._infer_alone(common)
        return self._counts.share_beside(common[beliefs.is_color & (beliefs.skill > KNOWN_COLOR_SKILL)])

    def _shared(self, links: list[tuple[int, ...]]) -> Floats:
        """Return the log odds that each word gains from what was said in other languages."""
        others = np.unique([other for linked in links for other in linked])
        evidence = gather(self._counts, others, self._corrections.stated(others), self._parts)
        chosen = np.array([np.isin(others, linked) for linked in links], np.float32)
        return LINK_WEIGHT * evidence.log_odds(evidence.first_rate()).clip(-RULING_LOG_ODDS, RULING_LOG_ODDS) @ chosen.T

    def _store(self, words: Indices) -> None:
        fit = self.fit(words)
        beliefs, evidence = fit.beliefs, fit.evidence
        self.truth[words] = np.rint(beliefs.truth.T * TRUTH_STEPS)
        self.meanings[:, words] = beliefs.meanings
        true = beliefs.truth >= 0.5
        self.positives[words] = positives = true.sum(axis=0)
        self.negatives[words] = (~true & (beliefs.log_odds < 0)).sum(axis=0)
        spreads = [regression.spread for regression in self._regressions.by_kind if regression.cells]
        varied = min(spreads, default=0) > VARIED_SPREAD
        everywhere = varied & (positives > max(EVERYWHERE_SHARE * self._counts.count, 3))
        visible = (positives > 0) & ~everywhere & (beliefs.skill >= np.interp(evidence.naming, (0, 1), MIN_SKILLS))
        self.reliability[words] = visible * np.minimum(beliefs.skill, 1) * positives / (positives + 1)
        said = visible & (evidence.said > 0) & (beliefs.log_odds > FIRMLY_SAID_LOG_ODDS)
        self.standing[words] = np.where(evidence.ruled == 0, said * SAID, evidence.ruled * AFFIRMED).T
        self.links.update(zip(words.tolist(), fit.links, strict=True))
        self._learned[words] = True
