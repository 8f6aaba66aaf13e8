"""How strongly the descriptions of an object speak for a word or against it, before appearance is considered."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.special import betaln

from .distances import Floats
from .parts import Parts
from .regression import Indices
from .rulings import Rulings
from .word_counts import WordCounts

# Before a word has been heard much, it is taken to be said this often of the objects that it is true of.
USUAL_RATE = 0.36
USUAL_RATE_WEIGHT = 1.0
# Typical examples set the rate, or each near miss that was let in would lower the bar for the next.
TYPICALITY_POWER = 2
# The rate varies by object: "yellow" is said of a block more often than of a banana. This is its beta shape.
RATE_SHAPE = 4.5
# Where a word is false it still slips out, at a share of its rate, and mostly of a few objects.
SLIP_SHARE = 0.025
SLIP_FLOOR = 0.005
SLIP_SHAPE = 0.4
# What a description with no rival of the word counts for, beside one that has a rival.
MERE_SILENCE = 0.5
RULING_LOG_ODDS = 9.0
# Beyond a few mentions, which may all be slips, a word is in use for an object once this share of people say it.
SLIPS = 3
MINORITY_SHARE = 0.1


@dataclass(frozen=True)
class Evidence:
    """Tables of objects by words, and then one number for each word."""

    said: Floats
    described: Floats  # descriptions in the word's language
    chances: Floats  # descriptions in which the word could have been expected
    ruled: Floats  # 1 or -1 where a ruling stands, else 0
    shared: Floats  # log odds from what was said in other languages
    naming: Floats  # from 0 if the word only ever qualifies to 1 if it only names
    both_roles: Floats  # near 1 if it often does each
    qualified: Floats  # the share of its uses in a description that has a word that qualifies
    beside_color: Floats | float = 0.0  # the share of its uses in a description that has a known colour

    @cached_property
    def _mentioned(self) -> tuple[Indices, ...]:
        return np.unravel_index(np.flatnonzero(self.said > 0), self.said.shape)

    def first_rate(self) -> Floats:
        """Guess the rate from the objects that each word is said of most."""
        usage = self.said / np.maximum(self.chances, 1e-6)
        return self.rate(usage / np.maximum(usage.max(axis=0), 1e-6))

    def rate(self, truth: Floats) -> Floats:
        """Return how often each word is said of an object that it is true of."""
        typical = (self.said + 1) / (self.chances + 3)
        counted = (self.ruled == 0) | (self.ruled * self.said > 0)
        weights = truth * counted * (typical / typical.max(axis=0)) ** TYPICALITY_POWER
        said, chances = (np.einsum("ow,ow->w", weights, table) for table in (self.said, self.chances))
        return np.minimum((said + USUAL_RATE * USUAL_RATE_WEIGHT) / (chances + USUAL_RATE_WEIGHT), 0.9)

    def in_use(self) -> Floats:
        """Return how far enough people call each object so, from 0 to 1, however many more say it of other things."""
        share = (self.said - SLIPS) / np.maximum(self.described, 1)
        return np.clip(share / MINORITY_SHARE, 0, 1) * (self.ruled == 0)

    def log_odds(self, rate: Floats) -> Floats:
        """Return how much likelier each object's descriptions are if the word is true of it than if it is false."""
        if_false = self._log_likelihood(SLIP_SHARE * rate + SLIP_FLOOR, SLIP_SHAPE)
        log_odds = self._log_likelihood(rate, RATE_SHAPE) - if_false + self.shared
        return np.where(self.ruled == 0, log_odds, self.ruled * RULING_LOG_ODDS)

    def _log_likelihood(self, rate: Floats, a: float) -> Floats:
        """The count of mentions is beta-binomial, so silence weighs less and less as it is repeated."""
        b = a * (1 - rate) / rate
        # Nearly every count is zero, where the beta function comes close to a power law.
        table = -a * np.log1p(self.chances * ((1 - rate) ** (-1 / a) - 1))
        objects, words = self._mentioned
        said, chances = self.said[objects, words], self.chances[objects, words]
        table[objects, words] = betaln(a + said, b[words] + chances - said) - betaln(a, b)[words]
        return table.astype(np.float32, copy=False)


def gather(counts: WordCounts, words: Indices, rulings: Rulings, parts: Parts) -> Evidence:
    said = counts.said[:, words].toarray(order="C")
    described = counts.described[:, counts.languages[words]]
    silent = np.maximum(described - said, 0)
    if parts.rivals:
        contested = np.minimum(counts.said @ counts.rivalry(words), silent)
        # Among people who seldom give colours at all, leaving one out means even less.
        mere = np.minimum(MERE_SILENCE, counts.role_share(words) / 2)
        silent = contested + mere * (silent - contested)
    ruled = np.zeros_like(said) if parts.mention_rates else np.where(said > 0, 1, -np.sign(silent))
    columns = {word: column for column, word in enumerate(words.tolist())}
    for (thing, word), ruling in rulings.items():
        ruled[thing, columns[word]] = 1 if ruling.true else -1
        if ruling.true and not counts.mentions.prompted[ruling.row]:
            # A correction is a mention too, and what was said before it was the mistake, not a silence.
            said[thing, columns[word]] += 1
            silent[thing, columns[word]] = 0
    return Evidence(
        said,
        described,
        said + silent,
        ruled,
        np.zeros_like(said),
        counts.naming[words],
        counts.both_roles[words],
        counts.qualified[words],
    )
