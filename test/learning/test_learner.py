import math
import subprocess
import sys
import time

import numpy as np
import pytest
from support.things import LESSON, beliefs, teach, view_of

from grounded_lang_ros import Camera, GroundedLangError, Learner, View
from grounded_lang_ros.learning.methods import METHODS


@pytest.fixture(scope="module")
def taught():
    with Learner() as learner:
        teach(learner)
        yield learner


def beliefs_after(lesson):
    with Learner() as learner:
        teach(learner, lesson)
        return beliefs(learner)


def test_the_api_imports_without_rclpy():
    script = "import sys; from grounded_lang_ros import *; Learner().words(); sys.exit('rclpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0


@pytest.mark.parametrize("count", [1, 2])
def test_the_first_minute(count):
    with Learner() as learner:
        teach(learner, [("yellow", "banana"), ("red", "ball")][:count])
        assert learner.ask(view_of("yellow", "banana", 1), "is this yellow?").verdict == "yes"
        assert learner.ask(view_of("blue", "cube"), "is this yellow?").verdict != "yes"


@pytest.mark.parametrize("method", METHODS)
def test_every_method_answers_from_an_empty_and_from_a_tiny_memory(method):
    with Learner(method=method) as learner:
        view = view_of("red", "cube")
        assert learner.ask(view, "red").verdict == "unknown"
        assert (learner.find([view], "red"), learner.identify(view), learner.words()) == ([], [], [])
        assert learner.next_question([view]) is None
        teach(learner)
        assert math.isfinite(learner.ask(view, "red").probability)


@pytest.mark.parametrize(
    ("question", "verdict"),
    [
        ("is this a red cube?", "yes"),
        ("is this a blue cube?", "no"),
        ("is this a red ball?", "no"),
        ("is it red or green?", "yes"),
        ("is it blue or green?", "no"),
        ("a cube that is not blue", "yes"),
        ("a cube that is not red", "no"),
    ],
)
def test_phrases(taught, question, verdict):
    answer = taught.ask(view_of("red", "cube", 1), question)
    assert (answer.verdict, answer.probability >= 0.5) == (verdict, verdict == "yes")


def test_asked_for_one_of_two_it_says_which(taught):
    reply = taught.ask(view_of("red", "cube", 1), "is it red or blue?").reply
    assert "red" in reply and "blue" not in reply


def test_an_untaught_word_is_unknown_and_named(taught):
    answer = taught.ask(view_of("red", "cube"), "is this a red giraffe?")
    assert (answer.verdict, answer.untaught) == ("unknown", ("giraffe",))
    assert "giraffe" in answer.reply


def test_find_returns_what_fits_and_else_nothing(taught):
    views = [view_of("red", "cube", 1), view_of("blue", "ball", 1), view_of("red", "ball", 1)]
    assert [match.view for match in taught.find(views, "the ball that is not red")] == [views[1]]
    assert {match.view for match in taught.find(views, "where is the red one?")} == {views[0], views[2]}
    assert taught.find(views, "the yellow banana") == taught.find(views, "the giraffe") == taught.find([], "red") == []


def test_identify_lists_the_words_that_fit_best_first(taught):
    labels = taught.identify(view_of("red", "cube", 1))
    assert {label.word for label in labels} == {"red", "cube"}
    assert labels[0].probability >= labels[1].probability


def test_a_bare_word_is_found_in_whichever_language_taught_it():
    with Learner() as learner:
        learner.show("thing", view_of("yellow", "banana"))
        learner.tell("thing", "es un plátano amarillo")
        assert learner.ask(view_of("yellow", "banana"), "amarillo").reply.startswith("Sí")
        assert learner.ask(view_of("yellow", "banana"), "is this amarillo?").reply.startswith("Yes")


@pytest.mark.parametrize("by", ["object_id", "speaker", "since", "description_id"])
def test_forgetting_is_as_if_never_taught_even_after_a_restart(by, tmp_path):
    with Learner(tmp_path / "memory.db") as learner:
        teach(learner, LESSON[:-1])
        start = time.time()
        [number] = teach(learner, LESSON[-1:], speaker="visitor")
        assert beliefs(learner) != beliefs_after(LESSON[:-1])
        choices = {"object_id": "red ball", "speaker": "Visitor", "since": start, "description_id": number}
        assert learner.forget(**{by: choices[by]}, drop_undescribed=True) == 1
        assert beliefs(learner) == beliefs_after(LESSON[:-1])
    with Learner(tmp_path / "memory.db") as learner:
        assert beliefs(learner) == beliefs_after(LESSON[:-1])


def test_a_forgotten_word_leaves_the_rest_of_its_sentences_and_can_be_taught_again():
    with Learner() as learner, Learner() as never:
        teach(learner)
        for color, shape in LESSON:
            never.show(f"{color} {shape}", view_of(color, shape))
            never.tell(f"{color} {shape}", f"this is a {color} {shape}".replace("red ", ""))
        assert learner.forget(word="Red") == 2
        assert beliefs(learner) == beliefs(never)
        learner.tell("red cube", "it is red")
        assert learner.ask(view_of("red", "cube"), "red").verdict == "yes"


@pytest.mark.parametrize(
    "choice", [{"speaker": "Ana"}, {"object_id": "red cube"}, {"since": 1.0}, {"word": "cubo"}, {"description_id": 2}]
)
def test_a_language_narrows_whatever_is_forgotten(choice):
    with Learner() as learner:
        learner.show("red cube", view_of("red", "cube"))
        for text, language in (("a red cubo", "en"), ("un cubo rojo", "es")):
            learner.tell("red cube", text, language, speaker="Ana")
        english = learner.descriptions[1]
        assert learner.forget(**choice, language="fr", drop_undescribed=True) == 0
        assert [said.text for said in learner.would_forget(**choice, language="es")] == ["un cubo rojo"]
        assert learner.forget(**choice, language="es", drop_undescribed=True) == 1
        assert learner.descriptions[1] == english
        assert learner.ask(view_of("red", "cube"), "is this red?").verdict == "yes"


def test_telling_again_under_one_uid_adds_nothing_even_after_a_restart(tmp_path):
    ids = []
    for _ in range(2):
        with Learner(tmp_path / "memory.db") as learner:
            learner.show("thing", view_of("red", "cube"))
            ids += [learner.tell("thing", "a red cube", uid="request-7") for _ in range(2)]
            assert len(learner.descriptions) == 1
    assert len(set(ids)) == 1


def test_a_batch_that_fails_changes_nothing():
    with Learner() as learner:
        teach(learner, LESSON[:2])
        with pytest.raises(GroundedLangError), learner.batch():
            teach(learner, LESSON[2:])
            learner.tell("red cube", " ")
        assert beliefs(learner) == beliefs_after(LESSON[:2])


COLOR = np.zeros((4, 4, 3), np.uint8)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda learner: learner.tell("nothing", "a cube"), "no view of 'nothing'"),
        (lambda learner: learner.tell("red cube", "a cube", language="xx"), "xx"),
        (lambda learner: learner.show("thing", COLOR), "expected a View"),
        (lambda learner: learner.ask(View(COLOR), "red", kind="smell"), "choose one of color"),
        (lambda learner: learner.ask(View(COLOR), "is this?"), "no word to ask about"),
        (lambda learner: learner.forget(), "exactly one"),
        (lambda learner: learner.forget(speaker=""), "empty name"),
        (lambda learner: learner.forget(since="yesterday"), "datetime"),
        (lambda learner: learner.forget(since=math.nan), "datetime"),
        (lambda learner: learner.forget(speaker="Ana", language="xx"), "xx"),
        (lambda learner: learner.forget(since=1.0, expected=2), "5 descriptions match now, not 2"),
        (lambda _: View(depth=np.full((4, 4), 800.0), camera=Camera(1, 1, 1, 1)), "millimetres"),
        (lambda learner: learner.forget(word="red cube"), "one word or name at a time"),
        (lambda _: Learner(method="magic"), "choose one of default"),
        (lambda _: Learner(method="paper", settings=["nonsense=1"]), "nonsense"),
        (lambda _: View(), "colour, depth or both"),
        (lambda _: View(COLOR, mask=np.ones((5, 4))), "one size"),
        (lambda _: View(COLOR, mask=np.zeros((4, 4))), "empty"),
        (lambda _: View(COLOR.astype(float)), "uint8"),
        (lambda _: View(depth=np.ones((4, 4), np.uint16)), "camera"),
        (lambda _: Camera(0.0, 525.0, 1.0, 1.0), "focal"),
    ],
)
def test_bad_input_is_refused_with_its_cause(taught, call, cause):
    with pytest.raises(GroundedLangError, match=cause):
        call(taught)
    assert len(taught.descriptions) == len(LESSON)
