import random
from contextlib import ExitStack

import pytest
from support.things import LESSON, beliefs, view_of

from grounded_lang_ros import Learner
from grounded_lang_ros.errors import MemoryFileError
from grounded_lang_ros.language import Description
from grounded_lang_ros.memory import Memory, back_up, merge
from grounded_lang_ros.memory.packing import digest


def test_a_memory_in_use_can_be_backed_up_but_never_over_a_file(path, tmp_path):
    with Learner(path) as learner:
        back_up(path, tmp_path / "copy.db")
        with Learner(tmp_path / "copy.db") as copy:
            assert beliefs(copy) == beliefs(learner)
        with pytest.raises(MemoryFileError, match="already exists"):
            back_up(path, tmp_path / "copy.db")


def test_merging_keeps_two_objects_of_one_name_apart_and_merging_again_adds_nothing(tmp_path):
    for name, color, shape in (("ours", "red", "cube"), ("theirs", "blue", "ball")):
        with Learner(tmp_path / name) as learner:
            learner.show("thing1", view_of(color, shape))
            learner.tell("thing1", f"a {color} {shape}")
    with Memory(tmp_path / "theirs", snapshot=True) as theirs, Memory(tmp_path / "ours") as ours:
        assert merge(theirs, into=ours) == (1, 1)
        assert merge(theirs, into=ours) == (0, 0)
    with Learner(tmp_path / "ours") as learner:
        assert len(learner.objects) == 2
        assert learner.ask(view_of("blue", "ball"), "blue").verdict == "yes"
        assert learner.ask(view_of("red", "cube"), "blue").verdict == "no"


@pytest.mark.parametrize("seed", range(10))
def test_robots_that_teach_and_merge_in_any_order_end_with_each_sentence_once_on_its_own_object(seed):
    rng, said = random.Random(seed), []
    with ExitStack() as stack:
        robots = [stack.enter_context(Memory()) for _ in range(3)]
        for robot, thing in zip(robots, LESSON, strict=False):
            robot.add_view("thing1", view_of(*thing), 1.0)
        for _ in range(30):
            first, second = rng.sample(robots, 2)
            if rng.random() < 0.5:
                merge(first, into=second)
            else:
                name, digests = rng.choice([*first.digests_by_object().items()])
                said.append((digests[0], first.add_description(Description(0, name, "a toy", "en")).uid))
        for first, second in ((0, 1), (1, 2), (2, 0), (0, 1)):
            merge(robots[first], into=robots[second])
        for robot in robots:
            views = robot.digests_by_object()
            assert sorted(views.values()) == sorted([digest(view_of(*thing))] for thing in LESSON[:3])
            assert sorted((views[held.object_id][0], held.uid) for held in robot.descriptions()) == sorted(said)
