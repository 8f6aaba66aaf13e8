"""Which objects are held out, and which descriptions are heard."""

from __future__ import annotations

import random
from collections.abc import Iterable, Mapping, Sequence
from typing import TypeVar

from .plan import FOLDS

T = TypeVar("T")


def folds(object_ids: Sequence[str]) -> list[list[str]]:
    """Deal the objects out in turn. With four numbered objects to a class, fold k holds instance k of every class."""
    dealt: list[str] = []
    for place, members in enumerate(_by_class(object_ids)):
        # Dealt alike in every class, names such as red_cube and red_ball would put all that is red in one fold.
        first = 0 if all(member[-1].isdigit() for member in members) else place % len(members)
        dealt += members[first:] + members[:first]
    return [dealt[start::FOLDS] for start in range(min(FOLDS, len(dealt)))]


def one_of_each_class(object_ids: Iterable[str], rng: random.Random) -> list[str]:
    """Draw one instance of each class, and a quarter of the objects that are alone in their class."""
    classes = _by_class(object_ids)
    alone = [members[0] for members in classes if len(members) == 1]
    drawn = [rng.choice(members) for members in classes if len(members) > 1]
    return drawn + rng.sample(alone, -(-len(alone) // FOLDS))


def sample(said: Mapping[str, Sequence[T]], counts: Mapping[str, int], rng: random.Random) -> dict[str, list[T]]:
    """Draw up to `counts` of each object's descriptions, in random order."""
    return {name: rng.sample(lines, min(counts[name], len(lines))) for name, lines in said.items()}


def _by_class(object_ids: Iterable[str]) -> list[list[str]]:
    classes: dict[str, list[str]] = {}
    for object_id in sorted(object_ids):
        classes.setdefault(object_id.rpartition("/")[0] or object_id, []).append(object_id)
    return list(classes.values())
