"""What a word is likely to be about, from how it was used, before any object is looked at."""

from __future__ import annotations

import numpy as np

from ...language.meaning import QUALITIES
from .constants import SHOWN_KIND_USES, UNSEEN_ODDS, ModelConstants
from .distances import Floats, Indices
from .word_counts import WordCounts

# After the meanings that have a likeness of their own come two more. A word may have two senses, a colour and a
# shape, like "orange". Or nothing visible may predict it.
TWO_SENSES, UNSEEN = -2, -1
# No way of speaking rules a meaning out.
LEAST_CHANCE = 0.002


def kinds_of(constants: ModelConstants) -> list[str]:
    """Return the kind that each meaning is listed as."""
    return [*(meaning.kind for meaning in constants.meanings), "color", "none"]


def prior_of(counts: WordCounts, words: Indices, constants: ModelConstants) -> Floats:
    """Return the chance of each meaning (rows) for each word."""
    meanings, mentions, kinds = constants.meanings, counts.mentions, np.array(kinds_of(constants))
    named = np.array([*(meaning.named_odds for meaning in meanings), 0, 0])
    other = np.array([*(meaning.other_odds for meaning in meanings), 0, UNSEEN_ODDS])
    shown = [[meaning.name == quality for meaning in meanings] + [False, False] for quality in QUALITIES]
    by_role = np.array([named / named.sum(), other / other.sum(), *shown])
    roles = counts.roles[words] * (1, 1, *[SHOWN_KIND_USES] * len(QUALITIES))
    prior = (roles @ by_role).T / roles.sum(axis=1) + LEAST_CHANCE
    prior[TWO_SENSES] += counts.roles[words, 0] * (1 - counts.roles[words, 0])
    # A name of several words may well be true of one thing alone.
    of_name = named * np.isin(kinds, ("shape", "object"))
    of_name /= of_name.sum()
    of_name[[meaning.name for meaning in meanings].index("identity")] += constants.name_odds
    prior[:, [word in mentions.parts for word in words.tolist()]] = of_name[:, None]
    for (word, kind), true in mentions.defined.items():
        prior[np.ix_((kinds == kind) != true, words == word)] = 0
    return (prior / np.maximum(prior.sum(axis=0), 1e-30)).astype(np.float32)
