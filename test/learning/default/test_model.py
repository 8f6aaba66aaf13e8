"""The default model's own promises, on made-up features."""

from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from scipy.stats import betabinom
from support.transcripts import mentions_of

from grounded_lang_ros.features.contract import Block
from grounded_lang_ros.learning.contract import TaughtFeatures
from grounded_lang_ros.learning.default import DefaultMethod, distances, evidence
from grounded_lang_ros.learning.default.constants import FITTED
from grounded_lang_ros.learning.default.likeness import Likenesses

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


@pytest.mark.parametrize("most_kept", [600, 1])
def test_the_weights_are_those_of_a_gaussian_process_over_the_taught_views(monkeypatch, most_kept):
    monkeypatch.setattr(distances, "MAX_CELL_VIEWS", most_kept)
    shown, _ = lesson(PAIRS[::4])
    new, likeness = (
        view(np.random.default_rng(1), 0, 0),
        Likenesses(distances.Distances(BLOCKS, shown.features), FITTED),
    )
    points = np.array([new["form"], *(one["form"] for views in shown.features for one in views)], float)
    kernel = 1 / (1 + ((points[:, None] - points) ** 2).sum(axis=2) / FITTED.width**2)
    expected = np.linalg.solve(kernel[1:, 1:] + FITTED.ridge * np.eye(len(points) - 1), kernel[0, 1:])
    weights = likeness.of([new]).weights[likeness.numbers["shape"], 0]
    np.testing.assert_allclose(weights, expected.reshape(-1, 2).sum(axis=1), atol=1e-3)


def test_the_evidence_is_a_ratio_of_beta_binomials():
    said, chances = np.array([[0, 1, 1, 20, 2], [1, 1, 3, 80, 80]], np.float32)[:, :, None]
    table = evidence.Evidence(said, chances, chances, 0 * said, 0 * said, np.ones(1))

    def likelihood(rate, a):
        return betabinom.logpmf(said, chances, a, a * (1 - rate) / rate)

    expected = likelihood(0.5, FITTED.rate_shape) - likelihood(FITTED.slip_rate * 0.5, FITTED.slip_shape)
    np.testing.assert_allclose(table.log_odds(np.array([0.5]), FITTED), expected, atol=0.02)


def test_a_memory_of_many_cells_knows_its_words():
    shown, lines = lesson(PAIRS * 25)
    assert len(lines) > distances.MAX_CELL_VIEWS
    # Nine in ten are only named, which must neither wear the colours away nor let them spread.
    lines = [(name, text if int(name) % 11 == 0 else f"a {text.split()[-1]}") for name, text in lines]
    mentions = mentions_of(lines)
    scores = scores_of(DefaultMethod().train(shown, mentions), mentions)
    true = np.hstack([np.eye(6)[[pair[part] for pair in PAIRS]] for part in (0, 1)]) > 0
    assert scores.known.all()
    assert (scores.probability[~true] < 0.4).all()
    assert (scores.probability[true] > 0.5).mean() > 0.95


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
