"""How what happens in front of the camera is written to a learner."""

from __future__ import annotations

import math
import time
from collections.abc import Awaitable, Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from ..language.contract import Description
from ..learning.learner import Learner
from ..learning.trained import Trained
from ..view import View
from .status import Refusal
from .tracked_frame import TrackedFrame

# In the blocks' own unit, in which clearly different things lie about 1 apart.
NEW_VIEW_DISTANCE = 0.3
SAME_COLOR_DISTANCE = 0.5

Runner = Callable[[Callable[[], Any]], Awaitable[Any]]


@dataclass(frozen=True)
class Lesson:
    object_id: str
    view: View | None  # none where the object is in the memory already
    text: str
    language: str
    speaker: str = ""
    settles: tuple[str, ...] = ()  # as in `Description`
    uid: str = ""


class Store:
    """How a sentence reaches the memory. `change` and `read` run a function where the learner may be used."""

    def __init__(
        self, learner: Learner, change: Runner, read: Runner, require_time: Callable[[], None] = lambda: None
    ) -> None:
        self._learner, self._change, self._read, self._require_time = learner, change, read, require_time
        self.trained: Trained | None = None  # after the last lesson

    async def teach(self, lessons: Sequence[Lesson]) -> list[Description]:
        return await self._change(partial(self._teach, lessons))

    async def forget(self, descriptions: Sequence[Description]) -> list[Description]:
        """Return those that were still there to be forgotten."""
        return await self._change(partial(self._forget, descriptions))

    async def held(self, uid: str) -> Description | None:
        return await self._read(partial(self._learner.description_with, uid))

    def _teach(self, lessons: Sequence[Lesson]) -> list[Description]:
        """Store and train, or leave no trace if time runs out before or after: the caller was told that it failed."""
        learner = self._learner
        held = [learner.description_with(lesson.uid) for lesson in lessons]
        if not all(held):
            self._require_time()
        new_objects = {lesson.object_id for lesson in lessons} - learner.objects.keys()
        with learner.batch():
            stored = [old or teach(learner, lesson) for old, lesson in zip(held, lessons, strict=True)]
        self.trained = learner.trained()
        try:
            if not all(held):
                self._require_time()
        except Refusal:
            for said in set(stored).difference(held):
                learner.forget(description_id=said.id, drop_undescribed=said.object_id in new_objects)
            raise
        return stored

    def _forget(self, descriptions: Sequence[Description]) -> list[Description]:
        self._require_time()
        with self._learner.batch():
            return [
                said for said in descriptions if self._learner.forget(description_id=said.id, drop_undescribed=True)
            ]


def teach(learner: Learner, lesson: Lesson) -> Description:
    """Store a description together with its object's first view."""
    said = Description(0, lesson.object_id, lesson.text, lesson.language, lesson.speaker, time.time())
    with learner.batch():
        if lesson.view and lesson.object_id not in learner.objects:
            learner.show(lesson.object_id, lesson.view)
        number = learner.add(replace(said, prompted=bool(lesson.settles), uid=lesson.uid, settles=lesson.settles))
    return learner.descriptions[number]


def add_view(learner: Learner, object_id: str, view: View, max_views: int) -> None:
    """Keep a further view of an object, unless it has been forgotten or filled up meanwhile."""
    if 0 < len(learner.objects.get(object_id, ())) < max_views:
        learner.show(object_id, view)


class ViewCollector:
    """Picks a few different views of each taught object, while it stays in view."""

    def __init__(self) -> None:
        self._judged: dict[str, set[View]] = {}

    def new_views(self, tracked: TrackedFrame, trained: Trained, max_views: int) -> Iterator[tuple[str, View]]:
        taught = [track for track in tracked.tracks if track.still and track.id in trained.taught.by_object]
        judged, self._judged[tracked.source] = (
            self._judged.get(tracked.source, ()),
            {track.key_view for track in taught},
        )
        for track in taught:
            room = len(trained.taught.by_object[track.id]) < max_views
            if room and track.key_view not in judged and _is_another_side(track.key_view, track.id, trained):
                yield track.id, track.key_view


def _is_another_side(view: View, object_id: str, trained: Trained) -> bool:
    """Tell whether a view shows something new, yet has the object's colours: a guard against a tracker's slip."""
    in_color, in_all = (trained.distance(view, object_id, kinds) for kinds in (("color",), ("color", "shape")))
    return (in_color < SAME_COLOR_DISTANCE or math.isinf(in_color)) and NEW_VIEW_DISTANCE < in_all < math.inf
