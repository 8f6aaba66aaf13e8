"""A taught object is known again under a new id, as after a restart."""

import pytest
from support.things import LESSON, teach, view_of

from grounded_lang_ros import Learner


@pytest.fixture
def learner():
    with Learner() as learner:
        teach(learner)
        yield learner


def test_a_taught_object_is_recognised_in_another_place(learner):
    assert [learner.recognise(view_of(*thing, 1)) for thing in LESSON] == [" ".join(thing) for thing in LESSON]


@pytest.mark.parametrize("thing", [("blue", "cube"), ("green", "ball"), ("red", "mug")])
def test_a_thing_of_a_known_shape_or_colour_is_not_taken_for_a_taught_one(learner, thing):
    assert learner.recognise(view_of(*thing, 1)) is None


def test_an_empty_memory_and_a_forgotten_object_recognise_nothing(learner):
    learner.forget(object_id="red cube")
    assert learner.recognise(view_of("red", "cube")) is None
    assert Learner().recognise(view_of("red", "cube")) is None


def test_a_correction_under_a_new_id_overrules_the_old_id_and_no_lookalike(tmp_path):
    with Learner(tmp_path / "memory.db") as learner:
        teach(learner, [("red", "cube"), ("blue", "mug")])
        for color in ("green", "yellow"):
            learner.show(color, view_of(color, "pear"))
            learner.tell(color, "this is a lemon")
    with Learner(tmp_path / "memory.db") as learner:
        learner.show("again", view_of("green", "pear", 1))
        learner.tell("again", "no, this is not a lemon")
        assert {one.object_id for one in learner.examples("lemon") if one.positive} == {"yellow"}
        assert learner.ask(view_of("green", "pear"), "lemon").verdict == "no"
        assert learner.ask(view_of("yellow", "pear", 1), "lemon").verdict == "yes"


def test_annas_mug_is_found_again_among_other_mugs(learner):
    for color, text in (("white", "this is Anna's mug"), ("blue", "this is a mug")):
        learner.show(color, view_of(color, "mug"))
        learner.tell(color, text)
    views = [view_of(color, "mug", 1) for color in ("blue", "white", "green")]
    assert [match.view for match in learner.find(views, "Anna's mug")] == [views[1]]
    assert not any("anna" in entry.word for entry in learner.words())
