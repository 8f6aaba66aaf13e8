"""Why each object counts for a word or against it, in words for people."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from ..contract import Example
from .word_beliefs import WordBeliefs, WordFit
from .word_counts import WordCounts


def describe_examples(word: int, beliefs: WordBeliefs, counts: WordCounts, object_ids: Sequence[str]) -> list[Example]:
    """Return an example for every object. Its weight is how sure its own descriptions and its look-alikes make it."""
    words = np.array([word])
    fit = beliefs.fit(words)
    truth, log_odds = fit.beliefs.truth[:, 0], fit.beliefs.log_odds[:, 0]
    positive = truth >= 0.5
    # Most things are not most words, so a negative is only as firm as what was said of it.
    weights = np.where(positive, truth, (1 - truth) * -np.expm1(np.minimum(log_odds, 0)))
    rivalry = counts.rivalry(words)[:, 0]
    contested = counts.said.multiply(rivalry * (rivalry > 0.5)).tocsr()
    strongest, most = np.ravel(contested.argmax(axis=1)), contested.max(axis=1).toarray().ravel()
    examples = []
    for thing, name in enumerate(object_ids):
        rival = int(strongest[thing]) if most[thing] > 0 else None
        reason = _reason(thing, word, bool(positive[thing]), rival, fit, counts)
        examples.append(Example(name, bool(positive[thing]), float(weights[thing]), reason))
    return examples


def _reason(thing: int, word: int, positive: bool, rival: int | None, fit: WordFit, counts: WordCounts) -> str:
    words = counts.mentions.words
    form = words[word].form
    if ruling := fit.rulings.get((thing, word)):
        if ruling.replaced_by is not None:
            return f"corrected to {words[ruling.replaced_by].form}"
        return f"confirmed as {form}" if ruling.true else f"said not to be {form}"
    rows = counts.rows_of(thing, word)
    described = f"{len(rows)} description{'' if len(rows) == 1 else 's'}"
    if fit.evidence.said[thing, 0] > 0:
        times = counts.mentions.said[rows, word].count_nonzero()
        return f"called {form} in {'' if positive else 'only '}{times} of {described}"
    if fit.links[0] and fit.beliefs.log_odds[thing, 0] > 0:
        return "called " + " or ".join(words[link].form for link in fit.links[0] if counts.said[thing, link])
    if positive:
        return f"never called {form}, but looks like things that are"
    if rival is not None:
        return f"called {words[rival].form}, which excludes {form}"
    return f"never called {form} in {described}"
