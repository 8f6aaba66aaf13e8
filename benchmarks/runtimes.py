"""The prior's picture encoder in each runtime, on one thread: its time, and how near it stays to PyTorch's floats.

    pip install -r requirements-prior.txt -r requirements-pretrained.txt openvino
    python -m benchmarks.runtimes

OpenVINO sends usage data unless `opt_in_out --opt_out` has been run.
"""

import copy
import sys
import tempfile
from pathlib import Path

import numpy as np

try:
    import onnxruntime
    import openvino
    import torch
    from onnxruntime.quantization import quantize_dynamic
    from transformers import SiglipVisionModel

    from grounded_lang_ros.prior.encoders import PictureEncoder
except ImportError as error:
    sys.exit(f"error: {error}\n\n{__doc__}")

from grounded_lang_ros.prior import DEFAULT_PRIOR_MODEL
from grounded_lang_ros.prior.model_files import ModelFiles
from grounded_lang_ros.prior.portrait import portrait
from grounded_lang_ros.prior.vectors import PATCHES_A_SIDE

from .household import household_views
from .material import DATA
from .timing import header, median_cpu_ms, row

PORTRAITS = 16


class TorchTower(torch.nn.Module):
    """The part of the model that `prior.network.Tower` runs: embedded patches to one vector."""

    def __init__(self, folder):
        super().__init__()
        model = SiglipVisionModel.from_pretrained(folder)
        self.model = getattr(model, "vision_model", model)  # it is nested before transformers 5

    def forward(self, tokens):
        return self.model.head(self.model.post_layernorm(self.model.encoder(tokens).last_hidden_state))


def in_torch(tower):
    return lambda tokens: tower(torch.from_numpy(tokens)).numpy()


def in_onnx_runtime(path):
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    session = onnxruntime.InferenceSession(path, options, providers=["CPUExecutionProvider"])
    return lambda tokens: session.run(None, {"tokens": tokens})[0]


def in_openvino(path):
    # Left to itself, it would use bfloat16 on the processors that have it.
    settings = {"INFERENCE_NUM_THREADS": 1, "INFERENCE_PRECISION_HINT": "f32", "ENABLE_CPU_PINNING": False}
    model = openvino.Core().compile_model(path, "CPU", settings)
    return lambda tokens: model(tokens)[0]


def other_towers(files, size, folder):
    """Yield each runtime's name and its function of a batch of tokens. PyTorch's floats come first."""
    tower = TorchTower(files.folder).eval()
    yield "PyTorch, float", in_torch(tower)
    yield "PyTorch, dynamic int8", in_torch(torch.ao.quantization.quantize_dynamic(tower, {torch.nn.Linear}))
    floats, whole = folder / "float.onnx", folder / "int8.onnx"
    torch.onnx.export(tower, (torch.zeros(1, PATCHES_A_SIDE**2, size),), floats, input_names=["tokens"], dynamo=False)
    yield "ONNX Runtime, float", in_onnx_runtime(floats)
    quantize_dynamic(floats, whole)
    yield "ONNX Runtime, `quantize_dynamic`", in_onnx_runtime(whole)
    quantize_dynamic(floats, whole, per_channel=True, reduce_range=True)
    yield "the same, by channel and with 7-bit weights", in_onnx_runtime(whole)
    yield "OpenVINO, float", in_openvino(floats)


def encoders(files, ours, folder):
    """Yield our encoder with each runtime for its tower, so that all get the same patches and positions."""
    for name, run in other_towers(files, ours.size, folder):
        other = copy.copy(ours)
        other._tower = lambda tokens, run=run: run(tokens[None].astype(np.float32)).ravel()
        yield name, other
    yield "ONNX Runtime, our int8 graph", ours


def main():
    torch.set_num_threads(1)
    torch.set_grad_enabled(False)
    files = ModelFiles(DEFAULT_PRIOR_MODEL)
    ours, reference = PictureEncoder(files), None
    side_px = PATCHES_A_SIDE * ours.patch_px
    views = [view for _, view in household_views(DATA / "household" / "teach") if view]
    pictures = [portrait(view, side_px) for view in views[:PORTRAITS]]
    header(f"{side_px} px, {len(pictures)} real objects", "median CPU ms", "mean cosine", "least cosine")
    with tempfile.TemporaryDirectory() as folder:
        for name, encode in encoders(files, ours, Path(folder)):
            vectors = np.array([encode(picture) for picture in pictures])
            vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
            reference = vectors if reference is None else reference
            cosines = (vectors * reference).sum(axis=1)
            row(name, median_cpu_ms(encode, pictures), f"{cosines.mean():.4f}", f"{cosines.min():.4f}")


if __name__ == "__main__":
    main()
