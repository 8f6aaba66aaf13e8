"""From the model's vectors to the odds of words. A word is true of a thing as far as it beats the common ones."""

from __future__ import annotations

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit, logit, logsumexp

from ..features.contract import Features
from .constants import Constants
from .glossary import Sense, glossary
from .swatches import color_namer

if TYPE_CHECKING:
    from .vectors import Vectors

Floats = NDArray[Any]

# The blocks of an impression: the view's vector, the root of each sort's probability, the logarithm of the sum that
# those are shares of, and each colour's probability.
PICTURE, SORTS, TOTAL, COLORS = "picture", "sorts", "sorts_total", "color_names"
LEAST_CHANCE = 1e-7


class Judge:
    def __init__(self, vectors: Vectors, constants: Constants) -> None:
        self._vectors, self._constants, self._glossary = vectors, constants, glossary()
        self.size = vectors.size
        swatches = vectors.of_swatches()
        self._centre = constants.centring * swatches.mean(axis=0)
        self._sharpness = constants.sharpness * vectors.sharpness
        self._sorts = self._sharpness * vectors.of_texts([_prompt(looks) for looks in self._glossary.looks])
        self._sizes = np.log(self._glossary.sizes_m, dtype=np.float32)
        self._colors = vectors.sharpness * vectors.of_texts([f"a {name} object." for name in self._glossary.colors])
        names = self._color_chances((swatches - swatches.mean(axis=0)) @ self._colors.T)
        self._namer = color_namer(names, constants.exposure)

    def impression(self, vector: Floats, color: Floats, length_m: float | None) -> dict[str, NDArray[np.float32]]:
        """Return all that the odds of any word need, from a view's vector, its colour block and its longest side."""
        constants, picture = self._constants, vector - self._centre
        scores = self._sorts @ picture
        total = logsumexp(scores)
        if length_m:
            scores -= constants.size_weight * np.log1p(
                ((math.log(length_m) - self._sizes) / constants.size_spread) ** 2
            )
        shares = np.maximum(color @ self._namer, 0) + constants.least_share
        colors = constants.swatch_weight * np.log(shares) + constants.model_weight * (self._colors @ vector)
        blocks = {
            PICTURE: picture,
            SORTS: np.exp((scores - logsumexp(scores)) / 2),
            TOTAL: [total],
            COLORS: self._color_chances(colors),
        }
        return {name: np.asarray(block, np.float32) for name, block in blocks.items()}

    def prepare(self, senses: Sequence[Sense]) -> Floats:
        """Return the vectors of the unlisted names. One that is new to the cache takes about a second."""
        return self._vectors.of_texts([_prompt(sense.text) for sense in senses if sense.text])

    def is_prepared(self, senses: Sequence[Sense]) -> bool:
        return all(self._vectors.has_text(_prompt(sense.text)) for sense in senses if sense.text)

    def chances(self, views: Sequence[Features], senses: Sequence[Sense]) -> Floats:
        """Return how probable each listed word is of each view, where nobody has suggested it."""
        return np.maximum(_of_things(views, senses), _of_colors(views, senses))

    def log_odds(self, views: Sequence[Features], senses: Sequence[Sense]) -> Floats:
        """Return the log odds of each word for each view, where somebody has asked about it."""
        constants = self._constants
        counts = np.array([len(sense.things) for sense in senses])
        bonus = math.log(constants.asked_odds) - constants.breadth * np.log(counts.clip(1))
        things = constants.asked_gain * _logit(_of_things(views, senses)) + bonus
        things[:, counts == 0] = np.inf
        if unlisted := [at for at, sense in enumerate(senses) if sense.text]:
            pictures, totals = (np.array([view[name] for view in views]) for name in (PICTURE, TOTAL))
            own = constants.unlisted_gain * (self._sharpness * pictures @ self.prepare(senses).T - totals)
            things[:, unlisted] = np.minimum(things[:, unlisted], own + math.log(constants.unlisted_odds))
        things[np.isinf(things)] = -np.inf
        is_basic = [min(sense.colors, default=0) < self._glossary.basic_colors for sense in senses]
        colors = _logit(_of_colors(views, senses))
        colors += np.log(np.where(is_basic, constants.color_odds, constants.shade_odds))
        return np.maximum(things, np.where([bool(sense.colors) for sense in senses], colors, -np.inf))

    def among_solids(self, views: Sequence[Features], senses: Sequence[Sense]) -> Floats:
        """Return how probable each shape is, were the thing a plain solid. A can would be a cylinder."""
        chances = self.chances(views, [Sense(self._glossary.solids), *senses])
        return chances[:, 1:] / (chances[:, :1] + 1e-30)

    def likeliest(self, view: Features, of_colors: bool) -> str:
        """Return, in English, the basic colour or the sort of thing that a view looks most like."""
        if of_colors:
            return self._glossary.colors[int(view[COLORS][: self._glossary.basic_colors].argmax())]
        return self._glossary.looks[int(view[SORTS].argmax())]

    def _color_chances(self, scores: Floats) -> Floats:
        """The basic colours exclude each other. Each of the others has only to beat them."""
        basic = self._glossary.basic_colors
        over_basic = scores - logsumexp(scores[..., :basic], axis=-1, keepdims=True)
        return np.concatenate([np.exp(over_basic[..., :basic]), expit(over_basic[..., basic:])], axis=-1)


def _prompt(thing: str) -> str:
    return f"a photo of {thing}."


def _logit(chances: Floats) -> Floats:
    return logit(chances.astype(float).clip(LEAST_CHANCE, 1 - 1000 * LEAST_CHANCE))


def _of_things(views: Sequence[Features], senses: Sequence[Sense]) -> Floats:
    sorts = np.array([view[SORTS] for view in views])
    return sorts**2 @ _members(tuple(sense.things for sense in senses), sorts.shape[1])


def _of_colors(views: Sequence[Features], senses: Sequence[Sense]) -> Floats:
    colors = np.array([view[COLORS] for view in views])
    return colors @ _members(tuple(sense.colors for sense in senses), colors.shape[1])


@lru_cache(maxsize=32)  # each new view is put to the same few lists
def _members(sets: tuple[frozenset[int], ...], count: int) -> Floats:
    table = np.zeros((count, len(sets)), np.float32)
    table.flat[[row * len(sets) + column for column, members in enumerate(sets) for row in members]] = 1
    return table
