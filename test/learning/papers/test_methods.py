import math
import os
import subprocess
import sys

import pytest
from support.blocks import BLOCKS, COLORS, SPANISH, block, teach_blocks
from support.things import view_of

from grounded_lang_ros import Learner, View
from grounded_lang_ros.errors import SettingError

every_method = pytest.mark.parametrize("method", ["paper", "thesis", "random", "all"])


def examples(learner, word, positive, language="en"):
    return {example.object_id for example in learner.examples(word, language) if example.positive == positive}


def told(method, said, *settings):
    """Return a learner that heard, of one block after another, each text as often as given."""
    learner = Learner(method=method, settings=settings)
    for number, (look, texts) in enumerate(zip(BLOCKS.values(), said, strict=False)):
        learner.show(str(number), block(*look))
        for text, times in texts.items():
            for _ in range(times):
                learner.tell(str(number), text, "en")
    return learner


def vocabulary(learner):
    return {entry.word for entry in learner.words()}


@every_method
def test_a_word_is_true_of_new_views_of_its_positives_and_false_of_its_negatives(method):
    learner = teach_blocks(Learner(method=method))
    assert examples(learner, "red", True) == {name for name, (color, _) in BLOCKS.items() if color == "red"}
    for example in learner.examples("red"):
        answer = learner.ask(block(*BLOCKS[example.object_id], seed=1), "red")
        assert answer.verdict == ("yes" if example.positive else "no")


def test_each_classifier_sees_only_its_own_kind_of_feature():
    learner = teach_blocks(Learner(method="all"))
    red, blue = block("red", "hook", 1), block("blue", "hook", 1)
    repainted = View(color=red.color[..., ::-1], mask=red.mask)
    assert [learner.ask(view, "red", kind="color").verdict for view in (red, blue, repainted)] == ["yes", "no", "no"]
    assert [learner.ask(view, "hook", kind="shape").verdict for view in (red, blue, repainted)] == ["yes"] * 3
    assert learner.ask(red, "red") == learner.ask(red, "red", kind="object") != learner.ask(red, "red", kind="shape")


def test_five_mentions_make_a_positive_and_three_positives_make_a_word():
    said = [{"red": 5, "green": 5}, {"red": 5, "green": 5}, {"red": 5, "green": 4}, {"red": 4}, {"blue": 9}]
    learner = told("thesis", said)
    assert vocabulary(learner) == {"red"}
    assert examples(learner, "red", True) == {"0", "1", "2"}
    assert examples(learner, "red", False) == {"4"}
    assert vocabulary(told("thesis", said, "min_mentions=4")) == {"red", "green"}
    assert vocabulary(told("thesis", said, "min_positives=1")) == {"red", "green", "blue"}


def test_a_word_said_of_everything_has_no_negatives_and_is_not_learned():
    assert vocabulary(told("thesis", [{"nice": 5}] * 4)) == set()


def test_tfidf_above_ten_picks_the_papers_words():
    assert 7 * math.log(4) < 10 < 8 * math.log(4)
    said = [{"banana": 8, "nice": 30}, {"lemon": 7, "nice": 30}, {"nice": 30}, {"nice": 30}]
    assert vocabulary(told("paper", said)) == {"banana"}
    assert vocabulary(told("paper", said, "min_tfidf=9")) == {"banana", "lemon"}


def test_the_paper_counts_lemmas():
    assert len(told("paper", [{"a mouse": 4, "two mice": 4}, {"nice": 1}, {"nice": 1}, {"nice": 1}]).words()) == 1


def test_a_single_mention_is_a_positive_only_by_the_papers_other_reading():
    said = [{"banana": 20}, {"banana": 1}, {"nice": 1}, {"nice": 1}]
    assert examples(told("paper", said), "banana", True) == {"0"}
    assert examples(told("paper", said, "positives_by=mention"), "banana", True) == {"0", "1"}


def test_the_papers_negatives_share_no_positive_term():
    said = [{"a yellow banana": 20}, {"a yellow lemon": 20}, {"a red cube": 20}, {"a blue ball": 20}]
    assert examples(told("paper", said, "negative_share=1"), "banana", False) == {"2", "3"}


def test_the_baselines_take_a_random_quarter_or_all_of_the_candidates():
    def negatives(method, *settings):
        return examples(teach_blocks(Learner(method=method, settings=settings)), "hook", False)

    assert negatives("all") == {name for name in BLOCKS if "hook" not in name}
    assert len(negatives("random")) == 4
    assert negatives("all") > negatives("random") != negatives("random", "seed=1")


def test_a_denial_is_no_mention():
    assert vocabulary(told("thesis", [{"this is not red": 5}] * 3 + [{"blue": 1}])) == set()


def test_silence_in_another_language_makes_no_negative():
    learner = teach_blocks(Learner(method="all"))
    in_spanish = [name for name in BLOCKS if "hook" not in name]
    for name in in_spanish * 5:
        learner.tell(name, f"es {SPANISH[BLOCKS[name][0]]}", "es")
    assert examples(learner, "rojo", False, "es") == {name for name in in_spanish if BLOCKS[name][0] != "red"}


@every_method
@pytest.mark.parametrize("said", [[], [{}], [{"red": 30}], [{"red": 1}, {"blue": 1}], [{"it is": 9}, {"it is": 9}]])
def test_too_small_a_memory_answers_unknown(method, said):
    learner, view = told(method, said), block("red", "square")
    assert (learner.ask(view, "red").verdict, learner.ask(view, "red").probability) == ("unknown", 0.5)
    assert learner.identify(view) == learner.find([view], "red") == learner.words() == []
    assert learner.next_question([view]) is None


def test_a_view_is_judged_by_what_it_has():
    def only(view, name):
        return View(**{name: getattr(view, name)}, mask=view.mask, camera=view.camera, origin=view.origin)

    learner = Learner(method="all", settings=["min_mentions=1", "min_positives=1"])
    for color, shape in (("red", "cube"), ("blue", "banana")):
        learner.show(color, view_of(color, shape))
        learner.tell(color, f"a {color} {shape}")
    learner.show("unseen", only(view_of("red", "cube", 1), "depth"))
    learner.tell("unseen", "a red cube")
    cube, banana = view_of("red", "cube", 1), view_of("blue", "banana", 1)
    assert [learner.ask(only(view, "color"), "red").verdict for view in (cube, banana)] == ["yes", "no"]
    assert [learner.ask(only(view, "depth"), "cube").verdict for view in (cube, banana)] == ["yes", "no"]
    assert learner.ask(only(cube, "depth"), "red", kind="color").verdict == "unknown"


def test_a_word_that_appearance_predicts_is_more_reliable_than_one_that_it_does_not():
    learner = teach_blocks(Learner(method="all"))
    for name in list(BLOCKS)[::3] * 5:
        learner.tell(name, "lucky", "en")
    reliability = {entry.word: entry.reliability for entry in learner.words()}
    assert min(reliability[color] for color in COLORS) > 0.6 > reliability["lucky"]


def test_an_answer_is_explained_by_the_words_own_examples():
    learner = teach_blocks(Learner(method="thesis"))
    influences = learner.explain(block("red", "bar", 1), "red")
    weights = [example.weight for example in influences]
    assert {one.object_id for one in influences} == {one.object_id for one in learner.examples("red") if one.positive}
    assert weights == sorted(weights, reverse=True)
    assert 0 < sum(weights) <= 1


def test_a_setting_out_of_range_is_refused_by_name():
    with pytest.raises(SettingError, match="negative_share"):
        Learner(method="thesis", settings=["negative_share=0"])


def test_another_process_learns_exactly_the_same():
    script = """
from support.blocks import block, teach_blocks
from grounded_lang_ros import Learner
for method in ("paper", "thesis", "random"):
    learner = teach_blocks(Learner(method=method))
    print([(learner.examples(word), learner.ask(block("red", "bar", 1), word)) for word in ("red", "hook")])
"""

    def output(hash_seed):
        environment = os.environ | {"PYTHONHASHSEED": hash_seed, "PYTHONPATH": os.pathsep.join(sys.path)}
        return subprocess.run([sys.executable, "-c", script], env=environment, capture_output=True, check=True).stdout

    first = output("1")
    assert b"red_hook" in first
    assert first == output("2")
