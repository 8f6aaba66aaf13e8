"""The default model and the prior, as one model. It has a word for whatever the prior knows."""

from __future__ import annotations

import threading
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain, compress

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit

from ...features.contract import Aspect, Features
from ...language.words.transcript import Mentions
from ...prior import Prior
from ...prior.glossary import Sense, glossary
from ...prior.judging import SORTS
from ..contract import Example, Grounding, Scores, TaughtFeatures
from ..default.constants import CONFIDENCE
from ..default.constants import FITTED as DEFAULT
from ..default.distances import Floats
from ..default.model import DefaultModel, Opinions
from ..default.parts import Parts
from .blending import Usage, blended
from .constants import FITTED
from .deference import DOUBT, NO_BEARING, Bearing, TaughtTables, bearing, deferring, effects
from .senses import TaughtSenses


@dataclass(frozen=True)
class CommonWord:
    """A word that nobody has taught."""

    form: str
    language: str
    sense: Sense


class InformedModel:
    def __init__(
        self, parts: Parts, prior: Prior, taught: TaughtFeatures, mentions: Mentions, previous: InformedModel | None
    ) -> None:
        self.prior, self._judge, self._mentions = prior, prior.judge, mentions
        self.senses: TaughtSenses = TaughtSenses(self._judge, taught, mentions, previous.senses if previous else None)
        earlier = previous.taught if previous else None
        self.taught: DefaultModel = DefaultModel(parts, DEFAULT, taught, mentions, earlier, self.senses.kinds())
        self.words = self.taught.words
        self._common: list[CommonWord] = []
        self._numbers: dict[CommonWord, int] = {}
        self._numbering = threading.Lock()
        # These depend on the model alone, and are filled in as words are asked about.
        self._usages: dict[int, tuple[float, float, bool]] = {}
        self._implied_by: dict[int, list[int]] = {}
        self._bearings_on: dict[Sense, dict[int, Bearing]] = {}

    def number(self, word: CommonWord) -> int:
        """Untaught words are numbered as they are asked about, after the taught ones."""
        with self._numbering:
            if word not in self._numbers:
                self._numbers[word] = len(self._mentions.words) + len(self._common)
                self._common.append(word)
            return self._numbers[word]

    def common(self, word: int) -> CommonWord | None:
        return self._common[at] if (at := word - len(self._mentions.words)) >= 0 else None

    def sense(self, word: int) -> Sense | None:
        return common.sense if (common := self.common(word)) else self.senses.of_word.get(word)

    def score(self, views: Sequence[Features], words: Sequence[int], kind: Aspect | None = None) -> Scores:
        shape, is_taught = (len(views), len(words)), np.less(words, len(self._mentions.words))
        probability, known, general = np.zeros(shape), np.zeros(shape, bool), np.ones(shape, bool)
        for chosen, score in ((is_taught, self._of_taught), (~is_taught, self._of_common)):
            if chosen.any():
                tables = score(views, list(compress(words, chosen)), kind)
                probability[:, chosen], known[:, chosen], general[:, chosen] = tables
        return Scores(probability, known, general & ~self._goes_against_prior(views, words, probability, general))

    def deferred(self, views: Sequence[Features], senses: Sequence[Sense], chances: Floats) -> Floats:
        """Return the prior's `chances` of untaught words, as the taught words leave them."""
        bearings = [self._bearings(sense) for sense in senses]
        words = [*dict.fromkeys(chain(*bearings))]
        taught = self._teaching_on(views, words)
        for at, own in enumerate(bearings):
            chances[:, at] = deferring(chances[:, at], taught, [own.get(word, NO_BEARING) for word in words])
        return chances

    def grounding(self, word: int) -> Grounding:
        if not (common := self.common(word)):
            return self.taught.grounding(word)
        is_solid = frozenset() < common.sense.things <= glossary().solids and not common.sense.text
        return Grounding("color" if common.sense.colors else "shape" if is_solid else "object", 0.0, 0, 0)

    def examples(self, word: int) -> list[Example]:
        return self.taught.examples(word)

    def influences(self, view: Features, word: int) -> list[Example]:
        """General knowledge is listed as an example with no object."""
        common, sense, scores = self.common(word), self.sense(word), self.score([view], [word])
        examples = self._overruling(view, common.sense) if common else self.taught.influences(view, word)
        if not (sense and SORTS in view):
            return examples
        form, chance = (common or self._mentions.words[word]).form, expit(self._judge.log_odds([view], [sense])).item()
        is_for, seems = chance >= 0.5, self._judge.likeliest(view, bool(sense.colors))
        reason = f"it fits “{form}”" if is_for else f"it looks more like “{seems}” than “{form}”"
        own = Example("", is_for, max(chance, 1 - chance), f"general knowledge, not taught: {reason}")
        assert scores.general is not None
        return [own, *examples] if scores.general.item() and not (common and examples) else [*examples, own]

    def question_values(self, views: Sequence[Features], words: Sequence[int]) -> NDArray[np.float64]:
        """What the prior settles is not worth a person's time."""
        chances = self.score(views, words).probability
        return self.taught.question_values(views, words) * np.cbrt(4 * chances * (1 - chances))

    def recognise(self, views: Sequence[Features]) -> list[dict[str, float]]:
        return self.taught.recognise(views)

    def usage(self, words: Sequence[int]) -> Usage:
        """`words` are taught ones that have a sense."""
        for word in (word for word in words if word not in self._usages):
            is_color = not self.senses.of_word[word].is_name
            self._usages[word] = self.taught.grounding(word).positives, self.senses.fit(word), is_color
        return Usage(*np.array([self._usages[word] for word in words], float).reshape(-1, 3).T)

    def is_plainly_a_name(self, word: int) -> bool:
        """Whether a taught word was said of the things that everybody calls so."""
        return not self.senses.of_word[word].colors and self.senses.fit(word) > 0

    def _goes_against_prior(
        self, views: Sequence[Features], words: Sequence[int], chances: Floats, wanted: Floats
    ) -> NDArray[np.bool_]:
        """Such an answer is teaching's, whatever part the prior had in it: what was called a quince is no pear."""
        against, rows = np.zeros(chances.shape, bool), _looked_at(views)
        senses = {at: sense for at in np.flatnonzero(wanted.any(axis=0)).tolist() if (sense := self.sense(words[at]))}
        if rows and senses:
            cells = np.ix_(rows, [*senses])
            is_for = self._judge.log_odds([views[at] for at in rows], [*senses.values()]) >= 0
            against[cells] = np.where(is_for, 1 - chances[cells], chances[cells]) >= CONFIDENCE
        return against

    def _of_taught(self, views: Sequence[Features], words: Sequence[int], kind: Aspect | None) -> tuple[Floats, ...]:
        if kind:  # one of the word's own classifiers was asked for
            scores = self.taught.score(views, words, kind)
            return scores.probability, scores.known, np.zeros_like(scores.known)
        others = {word: own for word in words if (own := self._implying(word))}
        columns = {word: at for at, word in enumerate(dict.fromkeys(chain(words, *others.values())))}
        probability, known, general, opinions = self._blended(views, [*columns])
        # What was called a "patata" is a "papa" too, and a fruit need not have been called one.
        implied = probability * known
        sure = set(compress(columns, (implied.max(axis=0, initial=0) >= CONFIDENCE).tolist()))
        for word, own in ((word, own) for word, own in others.items() if not sure.isdisjoint(own)):
            at, least = columns[word], implied[:, [columns[other] for other in own]].max(axis=1)
            is_turned = (least >= CONFIDENCE) & (implied[:, at] < CONFIDENCE)
            # But who calls one ball a baseball and the other a softball has told them apart.
            if self.senses.of_word[word].things not in glossary().categories:
                is_turned &= opinions.told[:, at] < 0.5
            probability[is_turned, at], known[is_turned, at], general[is_turned, at] = least[is_turned], True, True
        asked = [columns[word] for word in words]
        return probability[:, asked], known[:, asked], general[:, asked]

    def _blended(self, views: Sequence[Features], words: Sequence[int]) -> tuple[Floats, Floats, Floats, Opinions]:
        opinions = self.taught.opinions(views, words)
        probability, known, general = opinions.probability.copy(), opinions.known.copy(), np.zeros_like(opinions.known)
        rows, columns = _looked_at(views), [at for at, word in enumerate(words) if word in self.senses.of_word]
        if rows and columns:
            cells, own = np.ix_(rows, columns), [words[at] for at in columns]
            sighting = self.senses.sighting([views[at] for at in rows], own)
            usage, alone = self.usage(own), Opinions(*(table[cells] for table in opinions))
            probability[cells] = chances = blended(alone, sighting, usage, FITTED)
            known[cells] |= (is_trusted := usage.trust(FITTED) > 0.5)
            agrees = np.where(chances >= 0.5, alone.probability, 1 - alone.probability) >= CONFIDENCE
            general[cells] = is_trusted & (alone.told < 0.5) & ~(alone.known & agrees & (usage.examples > 0))
        return probability, known, general, opinions

    def _of_common(self, views: Sequence[Features], words: Sequence[int], kind: Aspect | None) -> tuple[Floats, ...]:
        probability, known = np.full((len(views), len(words)), 0.5), np.zeros((len(views), len(words)), bool)
        if rows := _looked_at(views):
            seen, senses = (
                [views[at] for at in rows],
                [self._common[w - len(self._mentions.words)].sense for w in words],
            )
            kinds = np.array([self.grounding(word).kind for word in words])
            chances = expit(self._judge.log_odds(seen, senses))
            # The list's cylinder is a plain block. Whether a can is one too, the model cannot say.
            if_solid = np.minimum(self._judge.among_solids(seen, senses), DOUBT) * (kinds == "shape")
            probability[rows] = self.deferred(seen, senses, np.maximum(chances, if_solid))
            known[rows] = kinds == kind if kind else True
        return probability, known, np.isin(range(len(views)), rows)[:, None] & np.ones_like(known)

    def _teaching_on(self, views: Sequence[Features], words: Sequence[int]) -> TaughtTables:
        if not words:
            return TaughtTables(*np.zeros((4, len(views), 0)))
        chances, known, _, opinions = self._blended(views, words)
        denied = (opinions.told - opinions.told_true) * np.isin(words, self._mentions.denied.indices)
        return TaughtTables(chances * known, opinions.told_true, denied, self._trust(words))

    def _trust(self, words: Sequence[int]) -> Floats:
        """A made-up word has none."""
        trust, has_sense = np.zeros(len(words)), [word in self.senses.of_word for word in words]
        trust[has_sense] = self.usage(list(compress(words, has_sense))).trust(FITTED)
        return trust

    def _bearings(self, sense: Sense) -> dict[int, Bearing]:
        """Return the taught words that bear on an untaught one, and how."""
        if sense not in self._bearings_on:
            every = ((word, bearing(self.sense(word), sense, word in self._corrections)) for word in self._may_bear)
            self._bearings_on[sense] = {word: own for word, own in every if own != NO_BEARING}
        return self._bearings_on[sense]

    def _implying(self, word: int) -> list[int]:
        if word not in self._implied_by:
            self._implied_by[word] = self._find_implying(word)
        return self._implied_by[word]

    def _find_implying(self, word: int) -> list[int]:
        """Return the taught words that are true only where this one is, unless a teacher has disputed it."""
        sense = self.senses.of_word.get(word)
        if sense is None or sense.text or not self._is_usual(word) or self.taught.is_disputed(word):
            return []
        is_category = sense.things in glossary().categories
        senses = [own for own in self._by_sense if is_category and bearing(own, sense, False).implies] or [sense]
        return [other for own in senses for other in self._by_sense[own] if other != word and self._is_usual(other)]

    def _is_usual(self, word: int) -> bool:
        return self.senses.fit(word) > FITTED.half_trust / 2

    def _overruling(self, view: Features, sense: Sense) -> list[Example]:
        """Return the examples of the taught word that decides an untaught one, if any does."""
        bearings = self._bearings(sense)
        taught = self._teaching_on([view], words := [*bearings])
        [factors], [least], [most] = effects(taught, [*bearings.values()])
        is_for = bool(least.max(initial=0) >= CONFIDENCE <= most.min(initial=1))
        if not is_for and np.minimum(factors, most).min(initial=1) >= CONFIDENCE:
            return []
        at = int(least.argmax() if is_for else np.minimum(factors, most).argmin())
        examples = self.taught.influences(view, words[at])
        return [replace(one, positive=is_for) for one in examples if one.positive == (taught.chances[0, at] >= 0.5)]

    @cached_property
    def _may_bear(self) -> list[int]:
        """The taught words that may bear on untaught ones."""
        meant = [word for word in self.words if word in self.senses.of_word]
        made_up = [word for word in self.words if word in self._corrections and word not in self.senses.of_word]
        return meant + made_up

    @cached_property
    def _corrections(self) -> frozenset[int]:
        """The names that were given in place of another."""
        mentions = self._mentions
        return frozenset(word for word in mentions.said[mentions.corrections].indices.tolist() if mentions.naming[word])

    @cached_property
    def _by_sense(self) -> dict[Sense, list[int]]:
        words: dict[Sense, list[int]] = {}
        for word in filter(self.senses.of_word.__contains__, self.words):
            words.setdefault(self.senses.of_word[word], []).append(word)
        return words


def _looked_at(views: Sequence[Features]) -> list[int]:
    return [at for at, view in enumerate(views) if SORTS in view]
