"""How strongly the descriptions of an object speak for a word or against it, before appearance is considered."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.special import betaln

from .agreement import Agreement
from .constants import RARE_RATE, RULING_LOG_ODDS, ModelConstants
from .distances import Floats, Indices
from .parts import Parts
from .rulings import Rulings
from .word_counts import WordCounts

# A word is never said of quite everything that it is true of, and so many mentions may all be slips.
MAX_RATE = 0.9
SLIPS = 3


@dataclass(frozen=True)
class Evidence:
    """Tables of objects by words."""

    said: Floats
    described: Floats  # descriptions in the word's language
    chances: Floats  # descriptions in which the word could have been expected
    ruled: Floats  # 1 or -1 where a ruling stands, else 0
    shared: Floats  # log odds from what was said in other languages
    usual_rate: Floats  # for each word: its rate until it has been heard much
    disagreement: float = 0.0  # how often like objects were called by different names

    @cached_property
    def _mentioned(self) -> tuple[Indices, ...]:
        return np.unravel_index(np.flatnonzero(self.said > 0), self.said.shape)

    def usage(self) -> Floats:
        """Return how often each word is said of each object, as a share of the most that it is said of any."""
        usage = self.said / np.maximum(self.chances, 1e-6)
        return usage / np.maximum(usage.max(axis=0), 1e-6)

    def rate(self, truth: Floats, constants: ModelConstants) -> Floats:
        """Return how often each word is said of an object that it is true of."""
        # Typical examples set the rate, or each near miss that was let in would lower the bar for the next.
        typical = (self.said + self.usual_rate) / (self.chances + 1)
        counted = (self.ruled == 0) | (self.ruled * self.said > 0)
        weights = counted * (truth * typical / typical.max(axis=0)) ** 2
        said, chances = (np.einsum("ow,ow->w", weights, table) for table in (self.said, self.chances))
        return np.minimum(
            (said + self.usual_rate * constants.rate_weight) / (chances + constants.rate_weight), MAX_RATE
        )

    def in_use(self) -> Floats:
        """Return how far enough people call each object so, from 0 to 1, however many more say it of other things."""
        share = (self.said - SLIPS) / np.maximum(self.described, 1)
        return np.clip(share / RARE_RATE, 0, 1) * (self.ruled == 0)

    def log_odds(self, rate: Floats, constants: ModelConstants) -> Floats:
        """Return how much likelier each object's descriptions are if the word is true of it than if it is false."""
        if_false = self._log_likelihood(constants.slip_rate * np.maximum(rate, 2 * RARE_RATE), constants.slip_shape)
        log_odds = self._log_likelihood(rate, constants.rate_shape) - if_false + self.shared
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


def gather(
    counts: WordCounts, words: Indices, rulings: Rulings, agreement: Agreement, parts: Parts, constants: ModelConstants
) -> Evidence:
    said = counts.said[:, words].toarray(order="C")
    usual_rate = np.where(counts.is_color[words], agreement.on_colors, agreement.on_names).astype(np.float32)
    described = counts.described[:, counts.languages[words]]
    silent = np.maximum(described - said, 0)
    if parts.rivals:
        contested = np.minimum(counts.said @ counts.rivalry(words), silent)
        # Among people who seldom give colours at all, leaving one out means even less.
        mere = constants.mere_silence * np.minimum(counts.role_share(words), 1)
        silent = (constants.rival_silence * contested + mere * (silent - contested)) * usual_rate
    ruled = np.zeros_like(said) if parts.mention_rates else np.where(said > 0, 1, -np.sign(silent))
    columns = {word: column for column, word in enumerate(words.tolist())}
    for (thing, word), ruling in rulings.items():
        ruled[thing, columns[word]] = 1 if ruling.true else -1
        if ruling.true and not ruling.of_twin and not counts.mentions.prompted[ruling.row]:
            # A correction is a mention too, and what was said before it was the mistake, not a silence.
            said[thing, columns[word]] += 1
            silent[thing, columns[word]] = 0
    return Evidence(said, described, said + silent, ruled, np.zeros_like(said), usual_rate, 1 - agreement.on_names)
