import asyncio

import numpy as np
import pytest

from grounded_lang_ros import Learner
from grounded_lang_ros.dialogue.lessons import Lesson, Store, ViewCollector, add_view, teach
from grounded_lang_ros.dialogue.status import Code, Refusal
from grounded_lang_ros.dialogue.tracked_frame import TrackedFrame
from grounded_lang_ros.perception.track import Track
from grounded_lang_ros.sources.simulation import Thing, render

MAX_VIEWS = 3


def view_of(color, yaw_rad, seed=0):
    return render([Thing("banana", color, yaw_rad=yaw_rad)], seed).view(0)


def views_kept(views):
    with Learner() as learner:
        teach(learner, Lesson("thing", view_of("yellow", 0.0), "a yellow banana", "en"))
        collector = ViewCollector()
        for view in views:
            seen = Track("thing", view.origin, view.mask, view.box, view, 1, still=True, placements=0)
            tracked = TrackedFrame("camera", 0, "camera", "camera", (640, 480), [seen])
            for object_id, new in collector.new_views(tracked, learner.trained(), MAX_VIEWS):
                add_view(learner, object_id, new, MAX_VIEWS)
        return len(learner.objects["thing"])


def test_a_taught_object_keeps_a_few_different_views():
    assert views_kept(view_of("yellow", yaw_rad) for yaw_rad in np.linspace(0.5, 6, 12)) == MAX_VIEWS


def test_the_same_side_again_is_not_kept():
    assert views_kept(view_of("yellow", 0.0, seed) for seed in range(1, 5)) == 1


def test_a_view_of_something_else_is_not_kept():
    assert views_kept([view_of("blue", 1.5)]) == 1


def test_a_lesson_whose_time_runs_out_while_it_is_stored_leaves_no_trace():
    with Learner() as learner:

        def require_time():
            if learner.descriptions:
                raise Refusal(Code.UNAVAILABLE, "too late")

        async def run(work):
            return work()

        lesson = Lesson("thing", view_of("yellow", 0.0), "a banana", "en", uid="one")
        with pytest.raises(Refusal):
            asyncio.run(Store(learner, run, run, require_time).teach([lesson]))
        assert not (learner.descriptions or learner.objects or learner.description_with("one"))
