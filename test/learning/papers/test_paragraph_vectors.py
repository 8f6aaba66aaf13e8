import random

import numpy as np
import pytest

from grounded_lang_ros.evaluation.study import transcribe
from grounded_lang_ros.learning.papers import PaperMethod, ThesisMethod
from grounded_lang_ros.learning.papers.documents import Documents
from grounded_lang_ros.learning.papers.paragraph_vectors import MAX_PIECE_TERMS
from grounded_lang_ros.sources.datasets.descriptions import read_descriptions


def share_nearest_to_own_class(method, corpus, classes):
    cosines = method.similarities(corpus) - 3 * np.eye(len(corpus))
    return np.mean(np.array(classes)[cosines.argmax(axis=1)] == classes)


def topics(length):
    rng = random.Random(0)
    classes = [number % 5 for number in range(20)]
    return tuple(
        tuple(f"{rng.choice((c, c, 'any'))}{rng.randrange(3)}" for _ in range(length)) for c in classes
    ), classes


@pytest.mark.parametrize("language", ["en", "es", "hi"])
def test_real_objects_of_one_class_come_out_as_neighbours(data, language):
    mentions = transcribe(read_descriptions(data / f"umbc/descriptions_{language}.conf"), ThesisMethod.text)
    documents = Documents.gather(mentions, language, mentions.object_ids)
    classes = [name.split("/")[0] for name in documents.object_ids]
    assert share_nearest_to_own_class(ThesisMethod(), documents.terms, classes) > 0.75


@pytest.mark.parametrize("length", [15, 200])
def test_it_is_training_that_makes_neighbours(length):
    assert share_nearest_to_own_class(PaperMethod(), *topics(length)) > 0.9
    assert share_nearest_to_own_class(PaperMethod(epochs=1, learning_rate=0.001), *topics(length)) < 0.6


def test_the_end_of_a_very_long_document_counts():
    endings, classes = topics(200)
    corpus = tuple(("filler",) * MAX_PIECE_TERMS + ending for ending in endings)
    assert share_nearest_to_own_class(PaperMethod(), corpus, classes) > 0.9


def test_a_document_with_no_terms_is_like_no_other():
    assert not PaperMethod().similarities(((), ("red", "cube"), ()))[[0, 2]].any()
    assert not PaperMethod().similarities(((), ())).any()
