"""The contract, held by every feature set, and what is particular to HMP and the pretrained encoder."""

import sys
import warnings

import numpy as np
import pytest
from sklearn.linear_model import orthogonal_mp

from grounded_lang_ros import Camera, View
from grounded_lang_ros.errors import SettingError
from grounded_lang_ros.features import FEATURE_SETS, make_features
from grounded_lang_ros.features.sparse import learn_dictionary, pursue
from grounded_lang_ros.sources.simulation import Thing, render

CAMERA = Camera(525.0, 525.0, 319.5, 239.5)
SHAPES = ("cube", "mug", "banana", "ball")


def shown(color="red", seed=0, **scene):
    return [render([Thing(shape, color, yaw_rad=0.4)], seed, **scene).view(0) for shape in SHAPES]


def copied(view):
    return View(view.color, view.depth, view.mask, view.camera, view.origin, **vars(view.surroundings))


def nearest(features, view, examples, name):
    return np.argmin([np.linalg.norm(features(view)[name] - features(example)[name]) for example in examples])


def save_encoder(folder, seed):
    """Save a real DINOv2 that is tiny and untrained, so that no download is needed."""
    torch, transformers = pytest.importorskip("torch"), pytest.importorskip("transformers")
    torch.manual_seed(seed)
    config = transformers.Dinov2Config(hidden_size=16, num_hidden_layers=1, num_attention_heads=2)
    transformers.Dinov2Model(config).save_pretrained(folder)
    return str(folder)


@pytest.fixture(scope="module")
def views():
    return shown()


@pytest.fixture(scope="module", params=FEATURE_SETS)
def features(request, views, tmp_path_factory):
    options = {"model": save_encoder(tmp_path_factory.mktemp("encoder"), 0)} if request.param == "pretrained" else {}
    return make_features(request.param, **options).adapted(len(views), views.__getitem__)


def test_a_full_view_has_every_block_and_is_computed_once(features, views):
    found = features(views[1])
    assert {name: vector.shape for name, vector in found.items()} == {b.name: (b.size,) for b in features.blocks}
    assert features(views[1]) is found is views[1].features[features.version]


def test_a_large_view_and_the_copy_that_a_memory_keeps_have_the_same_features(features):
    view = render([Thing("bowl", "blue")], size=(1920, 1080)).view(0)
    assert view.reduced() is not view
    np.testing.assert_equal(features(view), features(copied(view.reduced())))


def test_a_view_without_colour_or_depth_keeps_the_other_blocks_unchanged(features, views):
    view = views[1]
    color_only = features(View(view.color, mask=view.mask, light=view.light))
    depth_only = features(View(None, view.depth, view.mask, view.camera, view.origin, view.box))
    assert "color" in color_only.keys() - depth_only.keys()
    assert depth_only.keys() - color_only.keys()
    np.testing.assert_equal({**color_only, **depth_only}, features(view))


MASKS = {
    "one pixel": np.ones((1, 1), bool),
    "a row": np.ones((1, 700), bool),
    "a diagonal": np.eye(200, dtype=bool),
    "two far pixels": np.diag([True] + [False] * 400 + [True]),
    "dots": np.indices((150, 150)).prod(axis=0) % 2 == 1,
    "a square": np.ones((40, 40), bool),
}


@pytest.mark.parametrize("mask", MASKS.values(), ids=MASKS)
@pytest.mark.parametrize(("grey", "depth_mm"), [(0, 0), (255, 1), (0, 700), (128, 65535)])
def test_degenerate_views_give_finite_vectors(features, mask, grey, depth_mm):
    view = View(np.full((*mask.shape, 3), grey, np.uint8), np.full(mask.shape, depth_mm, np.uint16), mask, CAMERA)
    with warnings.catch_warnings():
        warnings.simplefilter("error", RuntimeWarning)
        found = features(view)
    assert "color" in found
    assert depth_mm or not found.keys() & {"size", "hmp_depth"}
    for block in features.blocks:
        if (vector := found.get(block.name)) is not None:
            assert (vector.shape, vector.dtype) == ((block.size,), np.float32)
            assert np.isfinite(vector).all()


def test_an_unknown_set_is_refused_with_the_choices():
    with pytest.raises(SettingError, match="'sift': choose from builtin, hmp, pretrained"):
        make_features("sift")


def test_the_pursuit_agrees_with_scikit_learn():
    rng = np.random.default_rng(0)
    signals, atoms = rng.standard_normal((2, 40, 25), np.float32)
    atoms /= np.linalg.norm(atoms, axis=1, keepdims=True)
    assert pursue(signals, atoms, 4) == pytest.approx(orthogonal_mp(atoms.T, signals.T, n_nonzero_coefs=4).T, abs=1e-3)


def test_a_dictionary_finds_the_atoms_that_made_the_signals():
    rng = np.random.default_rng(0)
    atoms = np.linalg.qr(rng.standard_normal((25, 8)))[0].T
    signals = np.einsum("nk,nkd->nd", rng.standard_normal((1000, 2)), atoms[rng.integers(8, size=(1000, 2))])
    learned = learn_dictionary(signals.astype(np.float32), 16, 2)
    assert np.abs(atoms @ learned.T).max(axis=1).min() > 0.9


def test_hmp_learns_again_only_when_the_views_have_quadrupled(views):
    features, changes = make_features("hmp"), []
    for count in range(18):
        adapted = features.adapted(count, lambda number: views[number % len(views)])
        changes += [count] * (adapted is not features)
        features = adapted
    assert changes == [1, 4, 16]


def test_hmp_dictionaries_depend_on_the_views_alone(views):
    grown = make_features("hmp").adapted(1, views.__getitem__).adapted(4, views.__getitem__)
    assert make_features("hmp").adapted(7, lambda number: copied(views[number])).version == grown.version
    assert make_features("hmp").adapted(4, views[::-1].__getitem__).version != grown.version


@pytest.mark.parametrize("name", ["hmp_depth", "hmp_normals", "hmp_grey"])
def test_hmp_knows_a_shape_in_another_colour_and_resolution(views, name):
    features = make_features("hmp").adapted(len(views), views.__getitem__)
    assert [nearest(features, view, views, name) for view in shown("blue", 1, size=(960, 720))] == [0, 1, 2, 3]


def test_the_pretrained_version_follows_the_weights_not_the_folder(tmp_path):
    folders = [save_encoder(tmp_path / name, seed) for name, seed in (("first", 0), ("moved", 0), ("other", 1))]
    first, moved, other = (make_features("pretrained", folder).version for folder in folders)
    assert first == moved != other


def test_the_encoder_does_not_see_the_table(tmp_path, views):
    features, view = make_features("pretrained", save_encoder(tmp_path, 0)), views[0]
    on_black = View(view.color * view.mask[..., None], mask=view.mask)
    assert features(on_black)["pretrained"] == pytest.approx(features(view)["pretrained"], abs=1e-3)
    assert features(views[2])["pretrained"] != pytest.approx(features(view)["pretrained"], abs=1e-3)


@pytest.mark.parametrize(
    ("name", "text"), [("config.json", '{"model_type": "bert"}'), ("config.json", "{"), ("model.safetensors", "")]
)
def test_a_folder_without_a_whole_encoder_is_refused(tmp_path, name, text):
    folder = save_encoder(tmp_path, 0)
    (tmp_path / name).write_text(text)
    with pytest.raises(SettingError, match="cannot load the encoder"):
        make_features("pretrained", folder)


def test_a_missing_folder_is_named_and_not_sought_on_the_hub(tmp_path):
    with pytest.raises(SettingError, match="nowhere' is not a folder"):
        make_features("pretrained", str(tmp_path / "nowhere"))


def test_pretrained_without_its_extra_says_what_to_install(monkeypatch, tmp_path):
    monkeypatch.setitem(sys.modules, "torch", None)
    with pytest.raises(SettingError, match=r"torch.*pip install .*requirements-pretrained.txt"):
        make_features("pretrained", str(tmp_path))
