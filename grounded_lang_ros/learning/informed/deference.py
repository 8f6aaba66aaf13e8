"""What the taught words imply for a word that nobody has taught. A thing that was called a lime is no lemon."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from ...prior.glossary import Sense, glossary
from ..default.distances import Floats

# It leaves an answer that would have been yes at "unknown".
DOUBT = 0.5
# A taught rival that is 90% sure then leaves a hundredth of the odds.
RIVAL_POWER = 2


class Bearing(NamedTuple):
    """Of a taught word on an untaught one. Each is from 0 to 1."""

    implies: float = 0.0  # a mug is a cup
    requires: float = 0.0  # what is no ball is no tennis ball
    excludes: float = 0.0


NO_BEARING = Bearing()


@lru_cache(maxsize=1 << 16)
def bearing(taught: Sense | None, untaught: Sense, is_correction: bool) -> Bearing:
    """`taught` is None for a made-up name. One that `is_correction` was given in place of the robot's own."""
    listing = glossary()
    if untaught.colors:
        if taught is None or not taught.colors:
            return NO_BEARING
        is_same = bool(taught.colors & untaught.colors)
        return Bearing(is_same, is_same, not (is_same or _is_shade(taught, untaught) or _is_shade(untaught, taught)))
    if taught is None or (taught.text and not taught.things):
        # Nothing shows whether such a name is another for the same thing. It is surely no rival of "fruit".
        return Bearing(excludes=(len(untaught.things) <= 1) * (1.0 if is_correction else DOUBT * bool(taught)))
    if not (taught.things and untaught.things):
        return Bearing(excludes=DOUBT * (is_correction and bool(taught.things)))
    if taught.things & untaught.things:
        return Bearing(
            implies=taught.things <= untaught.things and not untaught.text,
            requires=untaught.things <= taught.things and not taught.text,
        )
    if is_correction:
        return Bearing(excludes=1.0)
    # A can is a cylinder too, and a toy or a box may be many things.
    is_apart = (taught.things <= listing.solids) != (untaught.things <= listing.solids)
    is_kind = any(sense.things in listing.categories for sense in (taught, untaught))
    return Bearing(excludes=0.0 if is_apart or is_kind else 1.0 if len(taught.things) <= 2 else DOUBT)


class TaughtTables(NamedTuple):
    """What teaching says of some views (rows) and taught words."""

    chances: Floats  # 0 where that is unknown
    called: Floats  # the probability that it is the very thing that was called so
    denied: Floats  # and that it is the very thing that the word was denied of
    trust: Floats


def effects(taught: TaughtTables, bearings: Sequence[Bearing]) -> tuple[Floats, Floats, Floats]:
    """Return by view and taught word: a factor on another word's odds, and the least and the most it can be.

    What was said of the very thing is a bound. That a thing looks like a lime is only evidence against a lemon.
    """
    implies, requires, excludes = np.array(bearings, float).reshape(-1, 3).T
    most = 1 - np.maximum(excludes * taught.called, requires * taught.denied)
    return (1 - excludes * taught.chances) ** RIVAL_POWER, implies * taught.trust * taught.chances, most


def deferring(chances: Floats, taught: TaughtTables, bearings: Sequence[Bearing]) -> Floats:
    """Return one word's probability for each view, given the taught words."""
    factors, least, most = effects(taught, bearings)
    weighed = chances * factors.min(axis=1, initial=1)
    weighed /= weighed + 1 - chances + 1e-12
    return weighed.clip(least.max(axis=1, initial=0), most.min(axis=1, initial=1))


def _is_shade(shade: Sense, of: Sense) -> bool:
    return any(glossary().shade_of[color] & of.colors for color in shade.colors)
