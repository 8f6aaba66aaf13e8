"""Between a clear yes and a clear no, the answer is "unknown", and nothing acts on it."""

import math

import pytest
from support.things import teach, view_of

from grounded_lang_ros import Learner, find_objects
from grounded_lang_ros.errors import SettingError
from grounded_lang_ros.sources.simulation import COLORS, SHAPES, Thing, render

LESSON = (("yellow", "banana"), ("blue", "cube"), ("red", "carrot"), ("green", "triangle"))
WORDS = [word for pair in LESSON for word in pair]


def taught(**settings):
    learner = Learner(**settings)
    teach(learner, LESSON)
    return learner


@pytest.fixture(scope="module")
def views():
    return [view_of(COLORS[number % len(COLORS)], shape, 1) for number, shape in enumerate(SHAPES)]


@pytest.mark.parametrize("confidence", [0, 0.49, 1, 80, math.nan, "0.8", True])
def test_a_bad_confidence_is_refused(confidence):
    with pytest.raises(SettingError, match=r"confidence is .* at least 0\.5 and under 1"):
        Learner(confidence=confidence)


def test_more_confidence_turns_answers_into_unknown_and_changes_no_other(views):
    bold, wary = taught(confidence=0.5), taught(confidence=0.99)
    pairs = [(bold.ask(view, word), wary.ask(view, word)) for view in views for word in WORDS]
    for before, after in pairs:
        assert after.probability == before.probability
        assert after.verdict == (before.verdict if abs(before.probability - 0.5) >= 0.49 else "unknown")
    assert {("yes", "unknown"), ("no", "unknown"), ("no", "no")} <= {(a.verdict, b.verdict) for a, b in pairs}


@pytest.mark.parametrize("confidence", [None, 0.95])
def test_find_identify_and_captions_act_on_yes_alone(views, confidence):
    learner = taught(confidence=confidence)
    yes = {(view, word) for view in views for word in WORDS if learner.ask(view, word).verdict == "yes"}
    assert {(match.view, word) for word in WORDS for match in learner.find(views, word)} == yes
    assert {(view, label.word) for view in views for label in learner.identify(view)} == yes
    assert set() < {(view, term.form) for view in views for term in learner.trained().terms_of(view, "en")} <= yes


@pytest.mark.parametrize("shape", ["cuboid", "arch", "ball", "pear", "bowl", "mug"])
def test_a_stranger_gets_its_colour_and_no_name(shape):
    assert [label.word for label in taught().identify(view_of("blue", shape, 1))] == ["blue"]


def test_a_half_hidden_cube_is_not_denied():
    frame = render([Thing("cube", "blue", 0.0, 0.05, 0.4), Thing("cylinder", "red", 0.035, -0.02, scale=1.3)])
    cube, cylinder = sorted(find_objects(frame.color, frame.depth, frame.camera), key=lambda view: view.mask.sum())
    assert (cube.covered, cylinder.covered) == (True, False)
    assert taught().ask(cube, "cube").verdict != "no"


@pytest.mark.parametrize("settings", [{}, {"confidence": 0.5}, {"confidence": 0.95}])
def test_the_reasons_never_contradict_the_answer(views, settings):
    learner, explained = taught(**settings), set()
    learner.show("brick", view_of("green", "cuboid"))
    learner.tell("brick", "this is not a cube")
    for view in views:
        for word in WORDS:
            verdict, sides = learner.ask(view, word).verdict, {one.positive for one in learner.explain(view, word)}
            assert verdict == "unknown" or sides == {verdict == "yes"}, (word, verdict)
            explained.add(verdict)
    assert explained >= {"yes", "no"}
