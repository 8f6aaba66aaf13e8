"""What the taught words mean to everybody, and how far the teachers use them in that way."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property

import numpy as np
from scipy.sparse import csc_matrix

from ...features.contract import Features
from ...language.meaning import QUALITIES, Role
from ...language.words.transcript import Mentions
from ...prior.glossary import Sense, glossary
from ...prior.judging import PICTURE, SORTS, Judge
from ..contract import TaughtFeatures
from ..default.distances import Floats, Indices
from .blending import Sighting
from .constants import PRIOR_RANGE

MAX_EXAMPLES = 8
# A word keeps both a thing's sense and a colour's if it is used in the rarer way this often.
SECOND_SENSE_SHARE = 0.2

# By a sense and the ids of some views: its fit to them, and those views.
_Judged = dict[tuple[Sense, tuple[int, ...]], tuple[float, list[Features]]]


class TaughtSenses:
    def __init__(self, judge: Judge, taught: TaughtFeatures, mentions: Mentions, previous: TaughtSenses | None) -> None:
        self._judge, self._taught, self._mentions = judge, taught, mentions
        self._rows: dict[int, Indices] = {}
        self._fits: dict[tuple[int, Sense], float] = {}
        # A lesson leaves the examples of most words as they were. An entry holds its views, so no id is used again.
        self._judged: _Judged = {}
        self._judged_before: _Judged = previous._judged if previous else {}
        is_name = (mentions.naming >= mentions.qualifying).tolist()
        senses = (glossary().sense(word.form, word.language, is_name[at]) for at, word in enumerate(mentions.words))
        self.of_word = {word: self._as_used(word, sense) for word, sense in enumerate(senses) if sense}
        judge.prepare([*self.of_word.values()])

    def fit(self, word: int) -> float:
        """Return the prior's log odds of a word for the things that were called so; NaN if it has seen none."""
        return self._fit(word, self.of_word[word])

    def sighting(self, views: Sequence[Features], words: Sequence[int]) -> Sighting:
        rows = np.concatenate([self._rows_of(word) for word in words])
        cosines = (_directions(views) @ self._pictures.T)[:, rows]
        likeness = np.maximum.reduceat(cosines, np.flatnonzero(rows == 0), axis=1)
        return Sighting(self._judge.log_odds(views, [self.of_word[word] for word in words]), likeness)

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
            key = sense, tuple(map(id, views))
            self._judged[key] = self._judged_before.get(key) or (self._fit_to(views, sense), views)
            self._fits[word, sense] = self._judged[key][0]
        return self._fits[word, sense]

    def _fit_to(self, views: Sequence[Features], sense: Sense) -> float:
        """The best views count most: one bad mask does not show that the word has another meaning."""
        if not views:
            return np.nan
        return float(2 * np.log(np.exp(self._judge.log_odds(views, [sense]).clip(*PRIOR_RANGE) / 2).mean()))

    def _rows_of(self, word: int) -> Indices:
        """Return the rows of `_pictures` that hold a word's examples, after row 0."""
        if word not in self._rows:
            self._rows[word] = np.array([0, *(self._row_by_id[id(view)] for view in self._examples_of(word))], np.intp)
        return self._rows[word]

    def _examples_of(self, word: int) -> list[Features]:
        """Return the views of the objects that a word was said of most."""
        rows = slice(*self._said.indptr[word : word + 2])
        counts = self._said.data[rows]
        objects = self._said.indices[rows][np.argsort(-counts, kind="stable")[: min(MAX_EXAMPLES, (counts > 0).sum())]]
        names = (self._mentions.object_ids[thing] for thing in objects.tolist())
        return [view for name in names for view in self._taught.by_object.get(name, ()) if SORTS in view]

    @cached_property
    def _seen(self) -> list[Features]:
        return [view for views in self._taught.by_object.values() for view in views if SORTS in view]

    @cached_property
    def _row_by_id(self) -> dict[int, int]:
        return {id(view): row for row, view in enumerate(self._seen, 1)}

    @cached_property
    def _pictures(self) -> Floats:
        """Row 0 is like nothing, so that a word with no example has a likeness too."""
        size = self._judge.size
        return np.vstack([np.zeros(size, np.float32), _directions(self._seen).reshape(-1, size)])

    @cached_property
    def _said(self) -> csc_matrix:
        """How often each word was said of each object, less how often it was denied."""
        mentions = self._mentions
        cells, shape = (mentions.said - mentions.denied).tocoo(), (len(mentions.object_ids), len(mentions.words))
        return csc_matrix((cells.data, (mentions.objects[cells.row], cells.col)), shape=shape)


def _directions(views: Sequence[Features]) -> Floats:
    pictures = np.array([view[PICTURE] for view in views], np.float32)
    return pictures / np.linalg.norm(pictures, axis=-1, keepdims=True)
