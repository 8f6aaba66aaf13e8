"""What was said of each object, counted, and what the counts show about how words go together."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csc_matrix, csr_matrix, diags

from ...language.meaning import QUALITIES
from ...language.words.transcript import Mentions
from .constants import COMPATIBLE_OVERLAP, LINK_LIKENESS, RARE_RATE
from .distances import Floats, Indices


class WordCounts:
    """Tables have a row for each object that was both shown and described, and a column for each word.

    `kinds` says what some words are about where their use does not show it: one of QUALITIES, or "object".
    """

    def __init__(
        self, mentions: Mentions, object_ids: Sequence[str], grammar: bool, kinds: Mapping[int, str] | None = None
    ) -> None:
        self.mentions = mentions
        self.count = len(object_ids)
        numbers = {name: number for number, name in enumerate(object_ids)}
        # For each description, its object; -1 if that was never shown.
        self.objects = np.array([numbers.get(name, -1) for name in mentions.object_ids], np.intp)[mentions.objects]
        codes = {code: number for number, code in enumerate(dict.fromkeys(word.language for word in mentions.words))}
        self.languages = np.array([codes[word.language] for word in mentions.words], np.intp)
        # A correction, or an answer to a question, is about its own words alone.
        rows = np.flatnonzero((self.objects >= 0) & ~mentions.corrections & ~mentions.prompted)
        shape = self.count, len(self.objects)
        about = csr_matrix((mentions.weights[rows].astype(np.float32), (self.objects[rows], rows)), shape=shape)
        self._about = about
        self.said: csc_matrix = (about @ mentions.said.astype(bool)).tocsc()
        self.described = about @ (mentions.languages[:, None] == np.array(list(codes), np.str_)).astype(np.float32)
        self.roles = _roles(mentions, grammar)
        for word, kind in (kinds or {}).items():
            self.roles[word, 2 + QUALITIES.index(kind) if kind in QUALITIES else 0] += self.roles[word, 1]
            self.roles[word, 1] = 0
        self.is_color = self.roles[:, 2 + QUALITIES.index("color")] > 0.5  # as far as the language shows
        self.uses = (self.objects >= 0) @ mentions.said + (self.objects >= 0) @ mentions.denied
        # The share of an object's descriptions in a word's language that have the word.
        self.shares = self.said.copy()
        self.shares.eliminate_zeros()
        words = np.repeat(np.arange(self.shares.shape[1]), np.diff(self.shares.indptr))
        self.shares.data /= self.described[self.shares.indices, self.languages[words]]
        self.usage = self._usage(words)

    def _usage(self, words: Indices) -> csc_matrix:
        """Return how often each word is said of each object, as a share of how often it is said of any."""
        usage = self.shares.copy()
        highest = np.zeros(usage.shape[1], np.float32)
        np.maximum.at(highest, words, usage.data)
        usage.data /= np.maximum(highest, RARE_RATE)[words]
        return usage

    def rows_of(self, thing: int, word: int) -> Indices:
        """Return the descriptions of an object that were counted, in the language of `word`."""
        rows = self._about.indices[slice(*self._about.indptr[thing : thing + 2])]
        return rows[self.mentions.languages[rows] == self.mentions.words[word].language]

    def rivalry(self, words: Indices) -> Floats:
        """Return how far each word of the vocabulary (rows) excludes each of `words`, from 0 to 1.

        Rivals play the same part in a phrase, and yet are said of different objects.
        """
        same_language = self.languages[:, None] == self.languages[words]
        rivalry = self.same_role(words) * same_language * (1 - self.compatibility(words))
        rivalry[words, np.arange(len(words))] = 0
        return rivalry

    def role_share(self, words: Indices) -> Floats:
        """Return how many words in the role of each of `words` a description in its language has, on average."""
        counts, languages = np.ones(self.count, np.float32) @ self.said, self.languages[words]
        in_role = counts @ (self.same_role(words) * (self.languages[:, None] == languages))
        return (in_role + 1) / (self.described.sum(axis=0)[languages] + 1)

    def same_role(self, words: Indices) -> Floats:
        return np.sqrt(self.roles) @ np.sqrt(self.roles[words]).T

    def compatibility(self, words: Indices, counted: NDArray[np.bool_] | None = None) -> Floats:
        """Return how far each word (rows) is said of the same objects as each of `words`, among those `counted`."""
        usage = self.usage if counted is None else diags(counted.astype(np.float32)) @ self.usage
        mass = usage.T @ np.ones(self.count, np.float32)
        overlap = (usage.T @ usage[:, words].toarray()) / np.maximum(np.minimum(mass[:, None], mass[words]), 1)
        return np.minimum(overlap / COMPATIBLE_OVERLAP, 1)

    def links(self, words: Indices) -> list[tuple[int, ...]]:
        """Return for each word the one in each other language that is said of the same objects, if one is."""
        if self.described.shape[1] < 2:
            return [()] * len(words)
        sizes = self._mass_by_language[:, self.languages[words]] * self._mass_by_language[words][:, self.languages].T
        # A cosine over the objects described in both languages, shrunk so that one remark on one object is not enough.
        doubt = 0.5 / np.sqrt(np.maximum(self.uses, 1))
        scale = np.sqrt(sizes) + 0.2 + doubt[:, None] + doubt[words]
        likeness = (self.usage.T @ self.usage[:, words].toarray()) / scale * self.same_role(words)
        likeness[self.languages[:, None] == self.languages[words]] = 0
        # Of words that fit about equally ("corn", "ear"), the commoner is the translation.
        likeness *= (likeness >= LINK_LIKENESS) * self.uses[:, None] ** 0.15
        found: list[tuple[int, ...]] = [()] * len(words)
        for language in range(self.described.shape[1]):
            candidates = likeness * (self.languages == language)[:, None]
            best = candidates.max(axis=0)
            for column in np.flatnonzero((best > 0) & ((candidates == best).sum(axis=0) == 1)):
                found[column] += (int(candidates[:, column].argmax()),)
        return found

    @cached_property
    def _mass_by_language(self) -> Floats:
        """For each word, its squared usage summed over the objects that were described in each language."""
        return self.usage.power(2).T @ (self.described > 0).astype(np.float32)


def _roles(mentions: Mentions, grammar: bool) -> Floats:
    """Return the shares of each word's uses: as a name, as a word of no known kind, and as each of the qualities."""
    shown = mentions.kinds.sum(axis=1)
    # A word that was only said bare, or in an answer, may be either.
    bare = (mentions.naming + mentions.qualifying + shown == 0).astype(float)
    uses = np.column_stack([mentions.naming + bare, np.maximum(mentions.qualifying - shown, 0) + bare, mentions.kinds])
    if not grammar:
        uses[:, :2], uses[:, 2:] = 1, 0
    return (uses / uses.sum(axis=1, keepdims=True)).astype(np.float32)
