"""How strongly the descriptions of an object speak for a word or against it, before looks are considered."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
from scipy.special import betaln

from .distances import Floats
from .parts import Parts
from .rulings import Rulings
from .spaces import Indices
from .tally import Tally

# Before a word has been heard much, it is taken to be said this often of the objects that it is true of.
USUAL_RATE = 0.4
USUAL_RATE_WEIGHT = 2.0
# That rate varies from object to object: "yellow" is said of a yellow block more often than of a banana.
TRUE_CONCENTRATION = 4.5
# Where a word is false it still slips out, at this share of its rate, and mostly of a few objects.
SLIP_SHARE = 0.03
SLIP_FLOOR = 0.003
SLIP_SHAPE = 0.2
# What a description with no rival of the word counts for, beside one that has a rival.
MERE_SILENCE = 0.2
RULING_LOG_ODDS = 9.0


@dataclass(frozen=True)
class Evidence:
    """Tables of objects by words."""

    said: Floats
    chances: Floats  # descriptions in which the word could have been expected
    ruled: Floats  # 1 or -1 where a ruling stands, else 0
    naming: Floats  # for each word, from 0 if it only ever qualifies to 1 if it only names

    def first_rate(self) -> Floats:
        """Guess the rate from the objects that each word is said of most."""
        usage = self.said / np.maximum(self.chances, 1e-6)
        return self.rate(usage / np.maximum(usage.max(axis=0), 1e-6))

    def rate(self, truth: Floats) -> Floats:
        """Return how often each word is said of an object that it is true of."""
        truth = truth * (self.ruled == 0)
        said, chances = (np.einsum("ow,ow->w", truth, table) for table in (self.said, self.chances))
        return np.minimum((said + USUAL_RATE * USUAL_RATE_WEIGHT) / (chances + USUAL_RATE_WEIGHT), 0.9)

    def log_odds(self, rate: Floats) -> Floats:
        """Return how much likelier each object's descriptions are if the word is true of it than if it is false.

        Both counts are beta-binomial, so silence weighs less and less as it is repeated.
        """
        slip = SLIP_SHARE * rate + SLIP_FLOOR
        true = TRUE_CONCENTRATION * rate, TRUE_CONCENTRATION * (1 - rate)
        false = np.full_like(slip, SLIP_SHAPE), SLIP_SHAPE * (1 - slip) / slip
        # Nearly every count is zero, where the beta function comes close to a power law.
        odds = false[0] * np.log1p(self.chances / false[1]) - true[0] * np.log1p(self.chances / true[1])
        objects, words = np.nonzero(self.said)
        said = self.said[objects, words]
        unsaid = self.chances[objects, words] - said
        if_true, if_false = (betaln(a[words] + said, b[words] + unsaid) - betaln(a, b)[words] for a, b in (true, false))
        odds[objects, words] = if_true - if_false
        return np.where(self.ruled == 0, odds, self.ruled * RULING_LOG_ODDS)


def gather(tally: Tally, words: Indices, rulings: Rulings, parts: Parts) -> Evidence:
    said = tally.said[:, words].toarray()
    silent = np.maximum(tally.described[:, tally.languages[words]] - said, 0)
    if parts.rivals:
        contested = np.minimum(tally.said @ tally.rivalry(words), silent)
        silent = contested + MERE_SILENCE * (silent - contested)
    ruled = np.zeros_like(said)
    columns = {word: column for column, word in enumerate(words.tolist())}
    for (thing, word), ruling in rulings.items():
        if word in columns:
            ruled[thing, columns[word]] = 1 if ruling.true else -1
    if not parts.mention_rates:
        ruled = np.where(ruled == 0, np.sign(said + silent) * np.where(said > 0, 1, -1), ruled).astype(np.float32)
    naming = tally.naming[words] if parts.grammar else np.full(len(words), 0.5, np.float32)
    return Evidence(said, said + silent, ruled, naming)
