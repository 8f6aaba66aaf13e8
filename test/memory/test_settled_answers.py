"""A yes or a no is kept as the words that it settles, wherever its description goes."""

import pytest
from support.things import view_of
from support.transcripts import forms_in

from grounded_lang_ros import Learner
from grounded_lang_ros.language import Description
from grounded_lang_ros.memory import Memory, merge
from grounded_lang_ros.sources.datasets.folders import load_dataset, write_dataset
from grounded_lang_ros.sources.datasets.importing import import_lines

ANSWERS = [
    ("yes I would", "en", ("red", "-left")),
    ("nope", "en", ("-blue",)),
    ("yes", "en", ("upside-down",)),
    ("नहीं", "hi", ("-पीला",)),
]


@pytest.fixture
def answered(tmp_path):
    with Learner(tmp_path / "answered.db") as learner:
        learner.show("cube", view_of("red", "cube"))
        for text, language, settles in ANSWERS:
            learner.add(Description(0, "cube", text, language, prompted=True, settles=settles))
    return tmp_path / "answered.db"


def restarted(path):
    return Learner(path)


def merged(path):
    with Memory(path, snapshot=True) as source, Memory(path.with_name("merged.db")) as target:
        merge(source, into=target)
    return Learner(path.with_name("merged.db"))


def exported(path):
    with Memory(path) as memory:
        write_dataset(path.with_name("export"), memory.views_by_object(), memory.descriptions())
    dataset, learner = load_dataset(path.with_name("export")), Learner()
    import_lines(learner, dataset.views, dataset.lines)
    return learner


@pytest.mark.parametrize("carried", [restarted, merged, exported])
def test_what_an_answer_settles_is_carried_whole(answered, carried):
    with carried(answered) as learner:
        assert [(said.text, said.language, said.settles) for said in learner.descriptions.values()] == ANSWERS
        assert forms_in(learner.trained().mentions, "denied") == [{"left"}, {"blue"}, set(), {"पीला"}]
        assert learner.ask(view_of("red", "cube"), "is this red?").verdict == "yes"


def test_a_word_that_an_answer_settled_can_be_forgotten(answered):
    with Learner(answered) as learner:
        assert learner.forget(word="red") == 1
    with Learner(answered) as learner:
        assert learner.ask(view_of("red", "cube"), "is this red?").untaught == ("red",)
        assert forms_in(learner.trained().mentions, "denied")[0] == {"left"}
