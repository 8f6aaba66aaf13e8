import random
from dataclasses import replace

import numpy as np
import pytest
from support.blocks import BLOCKS, block

from grounded_lang_ros import Camera, Learner, View
from grounded_lang_ros.evaluation import Corpus, Plan, Variant
from grounded_lang_ros.evaluation.answers import GroundTruth
from grounded_lang_ros.evaluation.confusion import ConfusionCounts, f1_in_small_draws
from grounded_lang_ros.evaluation.every_object import EveryObjectScores, every_object
from grounded_lang_ros.evaluation.report.own_figures import reliability
from grounded_lang_ros.evaluation.splits import folds, one_of_each_class
from grounded_lang_ros.evaluation.study import Replies
from grounded_lang_ros.evaluation.thesis_protocol import teach_splits, thesis_protocol
from grounded_lang_ros.evaluation.truth import answers_from
from grounded_lang_ros.sources.datasets.descriptions import Line

THESIS = Variant("thesis")


def retold(study, names, text):
    """Return the study with these objects described by `text` alone, and with each of them in blue."""
    [corpus] = study.corpora
    said = {name: [replace(line, text=text) for line in corpus.said[name]] for name in names}
    views = {name: [block("blue", "bar", 7)] for name in names}
    return replace(study, corpora=[replace(corpus, said=corpus.said | said)], views=study.views | views)


@pytest.mark.parametrize("method", ["default", "thesis", "paper"])
def test_nothing_of_a_held_out_object_reaches_training(study, method):
    def first_split(study):
        return next(teach_splits(study, study.corpora[0], Variant(method), Plan()))

    def beliefs(trained):
        views = [trained.features(block(*look, 3)) for look in BLOCKS.values()]
        return trained.mentions.words, trained.model.score(views, trained.model.words).probability.tolist()

    split = first_split(study)
    taught = set(BLOCKS) - set(split.held_out)
    assert set(split.trained.taught.object_ids) == set(split.trained.mentions.object_ids) == taught
    assert beliefs(first_split(retold(study, split.held_out, "a red zebra")).trained) == beliefs(split.trained)
    assert beliefs(first_split(retold(study, [min(taught)], "a red zebra")).trained) != beliefs(split.trained)


def test_a_word_said_only_of_one_folds_objects_is_unknown_when_they_are_asked(study):
    changed = retold(study, folds(list(BLOCKS))[0], "a zebra")
    scores = every_object(changed, changed.corpora[0], Variant("all"))
    column = [answer.form for answer in scores.answers].index("zebra")
    assert scores.counts[column].recall == 0
    assert scores.replies.known[~scores.true[:, column], column].all()


def test_the_truth_of_the_thesis_protocol_is_in_the_held_out_descriptions(study):
    split = next(teach_splits(study, study.corpora[0], THESIS, Plan()))
    [hook] = (name for name in split.held_out if "hook" in name)
    assert split.examiner.examples("hook", 0.25)[0] == [hook]
    assert len(split.examiner.examples("hook", 0.25)[1]) == 1
    assert set(split.examiner.examples("hook", 1)[1]) == set(split.held_out) - {hook}


def test_each_classifier_is_scored_apart(study):
    scores = thesis_protocol(study, study.corpora[0], Variant("all"), Plan(splits=3, test_share=1))
    assert scores.word_f1("hook", "shape") == 1 > 0.5 > scores.word_f1("hook", "color")
    assert scores.word_f1("red", "color") == 1 > scores.word_f1("red", "shape")


def test_views_without_colour_give_no_colour_score(study):
    camera = Camera(500, 500, 32, 32)
    views = {name: [View(None, own[0].mask * np.uint16(800), camera=camera)] for name, own in study.views.items()}
    scores = thesis_protocol(replace(study, views=views), study.corpora[0], THESIS, Plan(splits=1))
    assert scores.f1("color") is None
    assert scores.word_f1("hook", "shape") > 0


def test_a_listed_word_that_was_not_learned_counts_as_zero(study):
    listed = replace(study, answers=[GroundTruth("en", "hook", "shape", frozenset(), frozenset())])
    scores = thesis_protocol(listed, study.corpora[0], THESIS.but("min_mentions=99"), Plan(splits=1))
    assert (scores.listed_f1(), scores.f1("object")) == (0, None)


def test_languages_get_equal_samples_and_the_same_splits_but_stray_lines_cut_nothing(study):
    [english] = study.corpora
    spanish = Corpus.of("es", "es", [Line(name, "algo rojo", "es") for name in BLOCKS for _ in range(7)])
    stray = Corpus.of("hi", "hi", [Line(name, "लाल", "hi") for name in list(BLOCKS)[:3]])
    study = replace(study, corpora=[english, spanish, stray])
    first, second = (list(teach_splits(study, corpus, THESIS, Plan(splits=2))) for corpus in (english, spanish))
    assert [split.held_out for split in first] == [split.held_out for split in second]
    assert first[0].held_out != first[1].held_out
    assert {count for split in first + second for count in np.bincount(split.trained.mentions.objects)} == {7}


def test_one_instance_of_each_class_is_held_out():
    assert sorted(name.split("/")[0] for name in one_of_each_class(BLOCKS, random.Random(0))) == sorted(
        {shape for _, shape in BLOCKS.values()}
    )


def test_objects_named_for_their_colour_do_not_share_a_fold():
    assert all(len({BLOCKS[name][0] for name in fold}) > 1 for fold in folds(list(BLOCKS)))


def test_objects_without_classes_are_split_too():
    names = [f"thing{number}" for number in range(8)]
    assert len(one_of_each_class(names, random.Random(0))) == 2
    assert [len(fold) for fold in folds(names)] == [2] * 4
    assert sorted(name for fold in folds(names) for name in fold) == names


def test_without_answers_a_word_is_true_if_often_said_and_disputed_if_seldom():
    said = {"a": ["red"] * 20, "b": ["red"], "c": ["red"] * 4 + ["blue"] * 16, "d": ["it is not red"]}
    corpus = Corpus.of("en", "en", (Line(name, text, "en") for name, texts in said.items() for text in texts))
    assert answers_from(corpus) == [GroundTruth("en", "red", None, frozenset("ab"), frozenset("c"))]


def scores_of(owners, probability, known):
    replies = Replies(np.array(list(owners)), np.array(probability)[:, None], np.array(known, bool)[:, None])
    return EveryObjectScores([GroundTruth("en", "red", None, frozenset("y"), frozenset("d"))], replies)


def test_unknown_counts_as_no_and_a_disputed_object_not_at_all():
    assert scores_of("yynnd", [0.9, 0.9, 0.9, 0.1, 0.9], [1, 0, 1, 1, 1]).counts == [ConfusionCounts(1, 1, 1)]


def test_reliability_sets_the_stated_probability_against_the_share_that_were_true():
    points, error = reliability(scores_of("y" * 5 + "n" * 15, [0.9] * 10 + [0.0] * 10, [1] * 20))
    assert np.allclose(points, [(0, 0), (0.9, 0.5)])
    assert error == pytest.approx(0.2)


def test_the_expected_f1_in_small_draws_is_that_of_drawing_them():
    rng = np.random.default_rng(0)
    true, size = rng.integers(1, 4, 100_000), rng.integers(4, 7, 100_000)
    right, wrong = rng.binomial(true, 0.8), rng.binomial(size - true, 0.3)
    assert f1_in_small_draws(0.8, 0.3) == pytest.approx(np.mean(2 * right / (right + wrong + true)), abs=0.005)


@pytest.mark.parametrize("method", ["default", "all"])
def test_the_every_object_protocol_gives_the_answers_that_a_robot_would(study, method):
    scores, held_out = every_object(study, study.corpora[0], Variant(method)), folds(list(BLOCKS))[0]
    with Learner(method=method) as learner:
        for name in sorted(BLOCKS.keys() - set(held_out)):
            for view in study.views[name]:
                learner.show(name, view)
            for line in study.corpora[0].said[name]:
                learner.tell(name, line.text, "en")
        views = [view for name in held_out for view in study.views[name]]
        yes = [[learner.ask(view, word.form, "en").verdict == "yes" for word in scores.answers] for view in views]
    assert np.any(yes)
    assert scores.replies.yes[np.isin(scores.replies.owners, held_out)].tolist() == yes
