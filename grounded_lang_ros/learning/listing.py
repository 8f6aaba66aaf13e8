"""Which words stand for themselves. "Coffee" may be only a part of "coffee mug", and "zup cube" only a zup thing."""

from __future__ import annotations

from collections import Counter
from functools import cached_property

import numpy as np

from ..language.meaning import QUALITIES
from ..language.words.transcript import Mentions
from .contract import Model


class Listing:
    def __init__(self, mentions: Mentions, model: Model) -> None:
        self._mentions, self._model = mentions, model
        self._stands: dict[int, bool] = {}

    def stands_alone(self, word: int) -> bool:
        if word not in self._stands:
            if word in self._mentions.parts:
                self._stands[word] = sum(not self.is_quality(part) for part in self._mentions.parts[word]) != 1
            else:
                self._stands[word] = not self._is_only_a_part(word) or self.is_quality(word)
        return self._stands[word]

    def is_quality(self, word: int) -> bool:
        """Whether it is known to tell how things are, and not what they are."""
        mentions = self._mentions
        if any(mentions.defined.get((word, kind)) for kind in QUALITIES):
            return True
        if mentions.naming[word] > mentions.qualifying[word] or (self._is_only_a_part(word) and self._names[word] < 2):
            return False
        grounding = self._model.grounding(word)
        return grounding.kind in QUALITIES and not grounding.kind_is_guess

    def _is_only_a_part(self, word: int) -> bool:
        return word in self._names and self._mentions.modifying[word] >= self._uses[word]

    @cached_property
    def _names(self) -> Counter[int]:
        """How many names each word is a part of."""
        return Counter(part for parts in self._mentions.parts.values() for part in parts)

    @cached_property
    def _uses(self) -> list[float]:
        return np.ravel(self._mentions.said.sum(axis=0)).tolist()
