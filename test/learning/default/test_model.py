"""The default model's own promises, on made-up features."""

from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from scipy.stats import betabinom
from support.transcripts import mentions_of

from grounded_lang_ros.features.contract import Block
from grounded_lang_ros.learning.contract import TaughtFeatures
from grounded_lang_ros.learning.default import DefaultMethod, evidence, regression

BLOCKS = (Block("tint", "color", 12), Block("form", "shape", 12))
COLORS = ("red", "blue", "green", "pink", "brown", "white")
SHAPES = ("cube", "ball", "mug", "arch", "bowl", "pear")
PAIRS = [(color, shape) for color in range(6) for shape in range(6)]


def view(rng, color, shape):
    tint, form = (0.8 * np.eye(12)[[color, shape]] + rng.normal(0, 0.05, (2, 12))).astype(np.float32)
    return {"tint": tint, "form": form}


def lesson(pairs, views_each=2):
    rng = np.random.default_rng(0)
    ids = [str(number) for number in range(len(pairs))]
    shown = TaughtFeatures(BLOCKS, ids, [[view(rng, *pair) for _ in range(views_each)] for pair in pairs])
    return shown, [(name, f"a {COLORS[c]} {SHAPES[s]}") for name, (c, s) in zip(ids, pairs, strict=True)]


def scores_of(model, mentions):
    rng = np.random.default_rng(1)
    words = [mentions.lookup(form, "en")[0] for form in COLORS + SHAPES]
    return model.score([view(rng, *pair) for pair in PAIRS], words)


def test_held_out_weights_are_those_of_a_regression_without_the_object():
    rng = np.random.default_rng(0)
    points = rng.normal(size=(7, 3))
    kernel = np.exp(-((points[:, None] - points) ** 2).sum(axis=2) / 4) + 0.1 * np.eye(7)
    owners = np.array([0, 0, 1, 2, 2, 2, 3])
    inverse, labels = np.linalg.inv(kernel), np.eye(4)[owners]
    weights = regression._leave_out(inverse, inverse @ labels, np.array([0, 2, 3, 6]))
    for thing in range(4):
        own = owners == thing
        expected = kernel[own][:, ~own] @ np.linalg.solve(kernel[~own][:, ~own], labels[~own])
        np.testing.assert_allclose(np.delete(weights[own], thing, 1), np.delete(expected, thing, 1), atol=1e-9)


def test_the_evidence_is_a_ratio_of_beta_binomials():
    said, chances = np.array([[0, 1, 1, 20, 2], [1, 1, 3, 80, 80]], np.float32)[:, :, None]
    table = evidence.Evidence(said, chances, chances, 0 * said, 0 * said, np.ones(1), np.zeros(1), np.zeros(1))

    def likelihood(rate, a):
        return betabinom.logpmf(said, chances, a, a * (1 - rate) / rate)

    slip = evidence.SLIP_SHARE * 0.5 + evidence.SLIP_FLOOR
    expected = likelihood(0.5, evidence.RATE_SHAPE) - likelihood(slip, evidence.SLIP_SHAPE)
    np.testing.assert_allclose(table.log_odds(np.array([0.5])), expected, atol=1e-3)


def test_a_memory_of_many_cells_is_as_right_as_a_small_one():
    shown, lines = lesson(PAIRS * 25)
    assert 2 * len(lines) > 3 * regression.MAX_CELL_VIEWS
    # Nine in ten are only named, which must neither wear the colours away nor let them spread.
    lines = [(name, text if int(name) % 11 == 0 else f"a {text.split()[-1]}") for name, text in lines]
    mentions = mentions_of(lines)
    scores = scores_of(DefaultMethod().train(shown, mentions), mentions)
    true = np.hstack([np.eye(6)[[pair[part] for pair in PAIRS]] for part in (0, 1)]) > 0
    assert scores.known.all()
    np.testing.assert_array_equal(scores.probability >= 0.5, true)


def test_the_model_before_never_changes_the_result():
    shown, lines = lesson(PAIRS[::5] + PAIRS[::7])
    mentions = mentions_of(lines)
    fresh = scores_of(DefaultMethod().train(shown, mentions), mentions).probability
    for earlier in (lines[:-1], [*lines, ("0", "no, that is a pear")]):
        previous = DefaultMethod().train(shown, mentions_of(earlier))
        np.testing.assert_array_equal(
            scores_of(DefaultMethod().train(shown, mentions, previous), mentions).probability, fresh
        )


def test_threads_get_the_answers_that_one_would():
    shown, lines = lesson(PAIRS)
    mentions = mentions_of(lines)
    alone, shared = (DefaultMethod().train(shown, mentions) for _ in range(2))
    with ThreadPoolExecutor(4) as pool:
        for scores in pool.map(scores_of, [shared] * 8, [mentions] * 8):
            np.testing.assert_array_equal(scores.probability, scores_of(alone, mentions).probability)


def test_words_of_objects_that_were_never_shown_are_not_learned():
    shown, _ = lesson(PAIRS[:2])
    for lines in ([], [("elsewhere", "a red cube")]):
        model = DefaultMethod().train(shown, mentions_of(lines))
        assert model.words == []
        assert model.score(shown.features[0], []).probability.shape == (2, 0)


@pytest.mark.parametrize("text", ["this is not red", "a red cube"])
@pytest.mark.parametrize("blocks", [(), ("tint",), ("form",)])
def test_answers_are_finite_whatever_the_views_lack(text, blocks):
    full = view(np.random.default_rng(0), 0, 0)
    partial = {name: full[name] for name in blocks}
    for taught in ([[partial]], [[partial], [full]]):
        ids = list("ab"[: len(taught)])
        model = DefaultMethod().train(TaughtFeatures(BLOCKS, ids, taught), mentions_of([(name, text) for name in ids]))
        scores = model.score([full, partial, {}], model.words)
        assert ((scores.probability >= 0) & (scores.probability <= 1)).all()
        assert not scores.known[-1].any()
        assert np.isfinite(model.question_values([full, {}], model.words)).all()
        assert all(np.isfinite(e.weight) for e in model.examples(0) + model.influences(full, 0))
