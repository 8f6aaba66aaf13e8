"""Why each object counts for a word or against it, in words for people."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from ..contract import Example
from .word_beliefs import WordBeliefs, WordFit
from .word_counts import WordCounts

MAX_INFLUENCES = 8
LEAST_PULL = 0.005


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


def weightiest(examples: Sequence[Example], pulls: Mapping[int, float], is_true: bool) -> list[Example]:
    """Return the examples that pull most on an answer. Some are always on its side."""
    ranked = [replace(examples[thing], weight=pulls[thing]) for thing in sorted(pulls, key=lambda one: -pulls[one])]
    nearest = next((example for example in [*ranked, *examples] if example.positive), None)
    listed = [example for example in ranked if example.weight > LEAST_PULL][:MAX_INFLUENCES]
    unlikeness = 1 - sum(pulls.values())
    if nearest and not is_true and unlikeness > sum(example.weight for example in listed if not example.positive):
        unlike = replace(
            nearest, positive=False, weight=unlikeness, reason=f"{nearest.reason}, but looks too different"
        )
        return [unlike, *(example for example in listed if example.object_id != unlike.object_id)]
    if not any(example.positive == is_true for example in listed):
        listed += [example for example in ranked if example.positive == is_true][:1]
    return listed


def _reason(thing: int, word: int, positive: bool, rival: int | None, fit: WordFit, counts: WordCounts) -> str:
    words = counts.mentions.words
    form = words[word].form
    if ruling := fit.rulings.get((thing, word)):
        again = " when it was seen again" * ruling.of_twin
        if ruling.replaced_by is not None:
            return f"corrected to {words[ruling.replaced_by].form}{again}"
        return f"confirmed as {form}{again}" if ruling.true else f"said not to be {form}{again}"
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
