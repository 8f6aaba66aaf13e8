"""What the taught words mean to everybody, and how far the teachers use them in that way."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property

import numpy as np
from scipy.sparse import csc_matrix
from scipy.special import logsumexp

from ...features.contract import Features
from ...language.meaning import QUALITIES, Role
from ...language.words.transcript import Mentions
from ...prior.glossary import Sense, glossary
from ...prior.judging import PICTURE, SORTS, Judge
from ..contract import TaughtFeatures
from ..default.distances import Floats
from .blending import Sighting
from .constants import PRIOR_RANGE

MAX_EXAMPLES = 8
# A word keeps both a thing's sense and a colour's if it is used in the rarer way this often.
SECOND_SENSE_SHARE = 0.2


class TaughtSenses:
    def __init__(self, judge: Judge, taught: TaughtFeatures, mentions: Mentions) -> None:
        self._judge, self._taught, self._mentions = judge, taught, mentions
        self._pictures: dict[int, Floats] = {}
        self._fits: dict[tuple[int, Sense], float] = {}
        is_name = (mentions.naming >= mentions.qualifying).tolist()
        senses = (glossary().sense(word.form, word.language, is_name[at]) for at, word in enumerate(mentions.words))
        self.of_word = {word: self._as_used(word, sense) for word, sense in enumerate(senses) if sense}
        judge.prepare([*self.of_word.values()])

    def fit(self, word: int) -> float:
        """Return the prior's log odds of a word for the things that were called so; NaN if it has seen none."""
        return self._fit(word, self.of_word[word])

    def sighting(self, views: Sequence[Features], words: Sequence[int]) -> Sighting:
        pictures = _directions(views)
        likeness = [(pictures @ self._pictures_of(word).T).max(axis=1, initial=0) for word in words]
        return Sighting(self._judge.log_odds(views, [self.of_word[word] for word in words]), np.array(likeness).T)

    def kinds(self) -> dict[int, str]:
        """Return whether a word is a colour or a name, where its use does not show that but its examples do."""
        mentions = self._mentions
        is_unclear = (mentions.qualifying > mentions.kinds.sum(axis=1)) | (mentions.naming + mentions.qualifying == 0)
        return {
            word: "color" if sense.colors else "object"
            for word, sense in self.of_word.items()
            if is_unclear[word] and not (sense.things and sense.colors) and self.fit(word) > PRIOR_RANGE[0] / 2
        }

    def _as_used(self, word: int, sense: Sense) -> Sense:
        if not (sense.things and sense.colors):
            return sense
        mentions = self._mentions
        if (is_color := mentions.defined.get((word, "color"))) is not None:
            return sense.used_as(Role.QUALIFYING if is_color else Role.NAMING)
        naming, qualifying = mentions.naming[word], mentions.qualifying[word]
        if min(naming, qualifying) > SECOND_SENSE_SHARE * (naming + qualifying):
            return sense
        if naming > qualifying:
            return sense.used_as(Role.NAMING)
        # Grammar cannot tell "this is mustard" from "this is teal", but the jar can.
        is_thing = not mentions.kinds[word, QUALITIES.index("color")] and self._fit(word, Sense(sense.things)) > 0
        return sense.used_as(Role.NAMING if is_thing else Role.QUALIFYING if qualifying else Role.UNCLEAR)

    def _fit(self, word: int, sense: Sense) -> float:
        if (word, sense) not in self._fits:
            views = self._examples_of(word)
            # The best views count most: one bad mask does not show that the word has another meaning.
            log_odds = self._judge.log_odds(views, [sense]).clip(*PRIOR_RANGE) if views else None
            self._fits[word, sense] = np.nan if log_odds is None else 2 * logsumexp(log_odds / 2, b=1 / len(views))
        return self._fits[word, sense]

    def _pictures_of(self, word: int) -> Floats:
        if word not in self._pictures:
            self._pictures[word] = _directions(self._examples_of(word)).reshape(-1, self._judge.size)
        return self._pictures[word]

    def _examples_of(self, word: int) -> list[Features]:
        """Return the views of the objects that a word was said of most."""
        rows = slice(*self._said.indptr[word : word + 2])
        counts = self._said.data[rows]
        objects = self._said.indices[rows][np.argsort(-counts, kind="stable")[: min(MAX_EXAMPLES, (counts > 0).sum())]]
        names = (self._mentions.object_ids[thing] for thing in objects.tolist())
        return [view for name in names for view in self._by_object.get(name, ()) if SORTS in view]

    @cached_property
    def _by_object(self) -> dict[str, Sequence[Features]]:
        return dict(zip(self._taught.object_ids, self._taught.features, strict=True))

    @cached_property
    def _said(self) -> csc_matrix:
        """How often each word was said of each object, less how often it was denied."""
        mentions = self._mentions
        cells, shape = (mentions.said - mentions.denied).tocoo(), (len(mentions.object_ids), len(mentions.words))
        return csc_matrix((cells.data, (mentions.objects[cells.row], cells.col)), shape=shape)


def _directions(views: Sequence[Features]) -> Floats:
    pictures = np.array([view[PICTURE] for view in views], np.float32)
    return pictures / np.linalg.norm(pictures, axis=-1, keepdims=True)
