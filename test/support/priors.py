"""Three priors: one that sees what the test says, one with random weights, and the real one."""

import hashlib
import io
import json
import os
from functools import cache

import numpy as np
import pytest

from grounded_lang_ros.prior import DEFAULT_PRIOR_MODEL, Prior
from grounded_lang_ros.prior.constants import FITTED
from grounded_lang_ros.prior.glossary import glossary
from grounded_lang_ros.prior.judging import COLORS, PICTURE, SORTS, TOTAL, Judge
from grounded_lang_ros.prior.swatches import COUNT

EXTRA = ("huggingface_hub", "onnx", "onnxruntime", "safetensors", "sentencepiece")
WIDTH, INNER, LAYERS, PATCH_PX, PATCHES_A_SIDE, TEXT_LENGTH, PIECES = 32, 64, 2, 4, 10, 16, 300


def require_extra():
    for package in EXTRA:
        pytest.importorskip(package, reason="the extra `prior` is not installed")


def require_model():
    """No test downloads the model. `.ci/run` does so beforehand."""
    require_extra()
    from huggingface_hub import try_to_load_from_cache

    from grounded_lang_ros.prior.model_files import FILES

    if not all(isinstance(try_to_load_from_cache(DEFAULT_PRIOR_MODEL, name), str) for name in FILES):
        reason = f"{DEFAULT_PRIOR_MODEL} has not been downloaded: make a `Prior()` once"
        pytest.fail(reason) if os.environ.get("CI") else pytest.skip(reason)


def _direction(text):
    vector = np.random.default_rng(list(hashlib.sha256(text.encode()).digest())).normal(size=WIDTH)
    return (vector / np.linalg.norm(vector)).astype(np.float32)


class _Vectors:
    size, sharpness = WIDTH, 1.0

    def of_texts(self, texts):
        return np.array([_direction(text) for text in texts]).reshape(-1, WIDTH)

    def of_swatches(self):
        return self.of_texts(map(str, range(COUNT)))

    def has_text(self, _):
        return True


@cache
def _judge():
    return Judge(_Vectors(), FITTED)


def _sketch(view):
    return np.append(view.color[view.mask].mean(axis=0), 100 * np.log(view.mask.sum()))


class ScriptedPrior(Prior):
    """`script` gives each view its colour and the chances of some things. Any other view is as the most alike of them.

    It needs neither the extra nor a model. No unlisted name fits anything.
    """

    def __init__(self, script, waits=True):
        self.waits, self.judge, self.looks = waits, _judge(), 0
        self._sketches, self._seen = np.array([_sketch(view) for view in script]), list(script.values())
        self.version = f"scripted-{hashlib.sha256(repr(self._seen).encode()).hexdigest()[:8]}"

    def look(self, view):
        if not self.has_seen(view):
            self.looks += 1
            nearest = np.linalg.norm(self._sketches - _sketch(view), axis=1).argmin()
            view.features[self.version] = _impression(*self._seen[nearest])
        return view.features.get(self.version, {})


def _impression(color, things):
    listing = glossary()
    sorts, colors = np.full(len(listing.looks), 1e-7), np.full(len(listing.colors), 1e-4)
    for name, chance in things.items():
        sorts[min(listing.listed(name, "en").things)] = chance
    colors[listing.colors.index(color)] = 0.99
    blocks = {PICTURE: _direction(repr(things)), SORTS: np.sqrt(sorts), TOTAL: [30], COLORS: colors}
    return {name: np.asarray(block, np.float32) for name, block in blocks.items()}


def write_tiny_model(folder, seed=0):
    """Write the three files of a SigLIP model with random weights."""
    from safetensors.numpy import save_file

    tower = {"hidden_size": WIDTH, "intermediate_size": INNER, "num_hidden_layers": LAYERS, "num_attention_heads": 4}
    text = {"vocab_size": PIECES, "max_position_embeddings": TEXT_LENGTH, "projection_size": WIDTH}
    config = {
        "model_type": "siglip",
        "text_config": tower | text | {"pad_token_id": 0, "eos_token_id": 1, "bos_token_id": 2},
        "vision_config": tower | {"patch_size": PATCH_PX, "image_size": PATCH_PX * PATCHES_A_SIDE},
    }
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "config.json").write_text(json.dumps(config))
    (folder / "tokenizer.model").write_bytes(_tiny_vocabulary())
    save_file(_tiny_weights(np.random.default_rng(seed)), folder / "model.safetensors", {"format": "pt"})
    return folder


@cache
def _tiny_vocabulary():
    from sentencepiece import SentencePieceTrainer

    written = io.BytesIO()
    SentencePieceTrainer.train(
        sentence_iterator=(f"a photo of {looks}." for looks in glossary().looks),
        model_writer=written,
        model_type="bpe",
        vocab_size=PIECES,
        add_dummy_prefix=False,
        normalization_rule_name="identity",
        minloglevel=2,
        **{f"{name}_id": number for number, name in enumerate(("pad", "eos", "bos", "unk"))},
        **{f"{name}_piece": f"<{name}>" for name in ("pad", "eos", "bos", "unk")},
    )
    return written.getvalue()


def _tiny_weights(random):
    linear, norms = {"text_model.head": (WIDTH, WIDTH)}, ["text_model.final_layer_norm", "vision_model.post_layernorm"]
    layers = [f"{tower}_model.encoder.layers.{number}" for tower in ("text", "vision") for number in range(LAYERS)]
    for layer in layers:
        linear |= {f"{layer}.self_attn.{part}_proj": (WIDTH, WIDTH) for part in ("q", "k", "v", "out")}
        norms += [f"{layer}.layer_norm1", f"{layer}.layer_norm2"]
    for block in (*layers, "vision_model.head"):
        linear |= {f"{block}.mlp.fc1": (INNER, WIDTH), f"{block}.mlp.fc2": (WIDTH, INNER)}
    linear["vision_model.head.attention.out_proj"] = (WIDTH, WIDTH)
    linear["vision_model.embeddings.patch_embedding"] = (WIDTH, 3, PATCH_PX, PATCH_PX)
    weights = {
        "logit_scale": np.array([3.0]),
        "logit_bias": np.zeros(1),
        "text_model.embeddings.token_embedding.weight": random.normal(size=(PIECES, WIDTH)),
        "text_model.embeddings.position_embedding.weight": random.normal(size=(TEXT_LENGTH, WIDTH)),
        "vision_model.embeddings.position_embedding.weight": random.normal(size=(PATCHES_A_SIDE**2, WIDTH)),
        "vision_model.head.probe": random.normal(size=(1, 1, WIDTH)),
        "vision_model.head.attention.in_proj_weight": random.normal(0, WIDTH**-0.5, (3 * WIDTH, WIDTH)),
        "vision_model.head.attention.in_proj_bias": random.normal(0, 0.1, 3 * WIDTH),
    }
    for name, shape in linear.items():
        weights[f"{name}.weight"] = random.normal(0, np.prod(shape[1:]) ** -0.5, shape)
        weights[f"{name}.bias"] = random.normal(0, 0.1, shape[0])
    for name in (*norms, "vision_model.head.layernorm"):
        weights[f"{name}.weight"], weights[f"{name}.bias"] = random.normal(1, 0.2, WIDTH), random.normal(0, 0.1, WIDTH)
    return {name: tensor.astype(np.float32) for name, tensor in weights.items()}
