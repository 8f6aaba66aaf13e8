"""How what happens in front of the camera is written to a learner."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np

from ..language.contract import Description
from ..learning.learner import Learner
from ..learning.trained import Trained
from ..view import View
from .status import Refusal
from .tracked_frame import TrackedFrame

# In the blocks' own unit, in which clearly different things lie about 1 apart.
NEW_VIEW_DISTANCE = 0.3
SAME_COLOR_DISTANCE = 0.5


@dataclass(frozen=True)
class Lesson:
    object_id: str
    view: View
    text: str
    language: str
    speaker: str = ""
    prompted: bool = False
    uid: str = ""


def teach(learner: Learner, lesson: Lesson) -> int:
    """Store a description together with its object's first view, and return the description's id."""
    with learner.batch():
        if lesson.object_id not in learner.objects:
            learner.show(lesson.object_id, lesson.view)
        return learner.tell(
            lesson.object_id, lesson.text, lesson.language, lesson.speaker, prompted=lesson.prompted, uid=lesson.uid
        )


def teach_in_time(learner: Learner, lesson: Lesson, require_time: Callable[[], None]) -> Description:
    """Store and train, or leave no trace if `require_time` raises before or after: the caller was told it failed."""
    if held := learner.description_with(lesson.uid):
        return held
    require_time()
    is_new = lesson.object_id not in learner.objects
    description_id = teach(learner, lesson)
    learner.trained()
    try:
        require_time()
    except Refusal:
        learner.forget(description_id=description_id, drop_undescribed=is_new)
        raise
    return learner.descriptions[description_id]


def add_view(learner: Learner, object_id: str, view: View, max_views: int) -> None:
    """Keep a further view of an object, unless it has been forgotten or filled up meanwhile."""
    if 0 < len(learner.objects.get(object_id, ())) < max_views:
        learner.show(object_id, view)


class ViewCollector:
    """Picks a few different views of each taught object, while it stays in view."""

    def __init__(self) -> None:
        self._judged: dict[str, set[View]] = {}

    def new_views(self, tracked: TrackedFrame, trained: Trained, max_views: int) -> Iterator[tuple[str, View]]:
        taught = [track for track in tracked.tracks if track.still and track.id in trained.features_by_object]
        judged, self._judged[tracked.source] = (
            self._judged.get(tracked.source, ()),
            {track.key_view for track in taught},
        )
        for track in taught:
            room = len(trained.features_by_object[track.id]) < max_views
            if room and track.key_view not in judged and _is_another_side(track.key_view, track.id, trained):
                yield track.id, track.key_view


def _is_another_side(view: View, object_id: str, trained: Trained) -> bool:
    """Tell whether a view shows something new, yet has the object's colours: a guard against a tracker's slip."""
    features, kept = trained.features(view), trained.features_by_object[object_id]

    def nearest(kinds: tuple[str, ...]) -> float:
        names = [block.name for block in trained.taught.blocks if block.kind in kinds and block.name in features]
        squares = [[np.sum((features[name] - old[name]) ** 2) for name in names if name in old] for old in kept]
        return min((float(np.sqrt(np.mean(row))) for row in squares if row), default=0.0)

    return nearest(("color",)) < SAME_COLOR_DISTANCE and nearest(("color", "shape")) > NEW_VIEW_DISTANCE
