"""SigLIP's two transformers (Zhai et al., 2023) as ONNX graphs that multiply in 8 bits.

A few tokens have activations far larger than the others'. The runtimes' own quantisers use one scale for all tokens,
which ruins the result, so the graph is put together here with a scale for each token.
"""

from __future__ import annotations

import tempfile
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple

import numpy as np
import onnx
import onnxruntime
from numpy.typing import NDArray
from onnx import helper, numpy_helper

from .model_files import ModelFiles

Floats = NDArray[np.float32]

TOKENS = "tokens"
# Without VNNI, x86 sums pairs of products in 16 bits, which full-range weights would overflow.
WEIGHT_STEPS = 63
TOKEN_STEP, TOKEN_ZERO = np.float32(1 / 127), np.uint8(128)
_RUNTIME = "com.microsoft"
_MATRICES = "matrices"


class _Quantised(NamedTuple):
    values: str
    scales: str


class Tower:
    """`name` is "vision" or "text". It takes embedded tokens, and gives one vector of unit length."""

    def __init__(self, files: ModelFiles, name: str) -> None:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1  # the other cores are the camera's
        # The matrices have a file of their own: to serialise them with the graph would hold the GIL for several frames.
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder) / "graph.onnx"
            with path.with_name(_MATRICES).open("wb") as matrices:
                path.write_bytes(_Graph(files, name, matrices).model().SerializeToString())
            self._session = onnxruntime.InferenceSession(str(path), options, providers=["CPUExecutionProvider"])

    def __call__(self, tokens: Floats) -> Floats:
        vector = self._session.run(None, {TOKENS: tokens[None].astype(np.float32)})[0].ravel()
        return np.asarray(vector / np.linalg.norm(vector))


class _Graph:
    """Each method adds nodes, and returns the name of their output. Settings default as in `transformers`."""

    def __init__(self, files: ModelFiles, name: str, matrices: BinaryIO) -> None:
        self._files, self._name, self._config = files, name, files.config.get(f"{name}_config", {})
        self._matrices = matrices
        if (activation := self._config.get("hidden_act", "gelu_pytorch_tanh")) != "gelu_pytorch_tanh":
            raise ValueError(f"its activation is {activation!r}")
        shape: list[int | str] = [1, "count", self._config.get("hidden_size", 768)]
        graph = helper.make_graph([], name, [helper.make_tensor_value_info(TOKENS, onnx.TensorProto.FLOAT, shape)], [])
        versions = [helper.make_opsetid("", 17), helper.make_opsetid(_RUNTIME, 1)]
        self._model = helper.make_model(graph, opset_imports=versions, ir_version=8)

    def model(self) -> onnx.ModelProto:
        output = self._picture() if self._name == "vision" else self._text()
        self._model.graph.output.append(helper.make_tensor_value_info(output, onnx.TensorProto.FLOAT, None))
        return self._model

    def _picture(self) -> str:
        """The patches are pooled by the attention of one learned probe."""
        patches = self._quantised(self._norm(self._encoder(), "post_layernorm"))
        weights, biases = (np.split(self._read(f"head.attention.in_proj_{part}"), 3) for part in ("weight", "bias"))
        probe = self._read("head.probe") @ weights[0].T + biases[0]
        keys, values = (self._product(patches, weights[at], biases[at]) for at in (1, 2))
        pooled = self._linear(self._attend(probe, keys, values), "head.attention.out_proj")
        return self._node("Add", pooled, self._mlp(self._norm(pooled, "head.layernorm"), "head.mlp"))

    def _text(self) -> str:
        last = self._node("Gather", self._norm(self._encoder(), "final_layer_norm"), np.array([-1]), axis=1)
        return self._linear(last, "head")

    def _encoder(self) -> str:
        tokens = TOKENS
        for layer in (f"encoder.layers.{number}" for number in range(self._config.get("num_hidden_layers", 12))):
            normed = self._quantised(self._norm(tokens, f"{layer}.layer_norm1"))
            mixed = self._attend(*(self._linear(normed, f"{layer}.self_attn.{part}_proj") for part in "qkv"))
            tokens = self._node("Add", tokens, self._linear(mixed, f"{layer}.self_attn.out_proj"))
            tokens = self._node("Add", tokens, self._mlp(self._norm(tokens, f"{layer}.layer_norm2"), f"{layer}.mlp"))
        return tokens

    def _attend(self, *queries_keys_values: str | Floats) -> str:
        heads = self._config.get("num_attention_heads", 12)
        return self._node("MultiHeadAttention", *queries_keys_values, num_heads=heads, domain=_RUNTIME)

    def _mlp(self, tokens: str, name: str) -> str:
        return self._linear(self._node("FastGelu", self._linear(tokens, f"{name}.fc1"), domain=_RUNTIME), f"{name}.fc2")

    def _norm(self, tokens: str, name: str) -> str:
        gain, bias = self._read(f"{name}.weight"), self._read(f"{name}.bias")
        return self._node("LayerNormalization", tokens, gain, bias, epsilon=self._config.get("layer_norm_eps", 1e-6))

    def _linear(self, tokens: str | _Quantised, name: str) -> str:
        quantised = self._quantised(tokens) if isinstance(tokens, str) else tokens
        return self._product(quantised, self._read(f"{name}.weight"), self._read(f"{name}.bias"))

    def _quantised(self, tokens: str) -> _Quantised:
        highest, lowest = (self._node(end, tokens, axes=[-1]) for end in ("ReduceMax", "ReduceMin"))
        scales = self._node("Max", highest, self._node("Neg", lowest), np.float32(1e-12))
        return _Quantised(
            self._node("QuantizeLinear", self._node("Div", tokens, scales), TOKEN_STEP, TOKEN_ZERO), scales
        )

    def _product(self, tokens: _Quantised, weight: Floats, bias: Floats) -> str:
        steps = np.abs(weight).max(axis=1) / WEIGHT_STEPS + np.float32(1e-12)
        whole = np.rint(weight.T / steps).astype(np.int8)
        product = self._node(
            "MatMulIntegerToFloat", tokens.values, whole, TOKEN_STEP, steps, TOKEN_ZERO, domain=_RUNTIME
        )
        return self._node("Add", self._node("Mul", product, tokens.scales), bias)

    def _read(self, name: str) -> Floats:
        return self._files.weights(f"{self._name}_model.{name}")

    def _node(self, operator: str, *inputs: Any, **attributes: Any) -> str:
        names = [given if isinstance(given, str) else self._constant(given) for given in inputs]
        output = f"node{len(self._model.graph.node)}"
        self._model.graph.node.append(helper.make_node(operator, names, [output], **attributes))
        return output

    def _constant(self, value: Any) -> str:
        name = f"constant{len(self._model.graph.initializer)}"
        array = np.asarray(value)
        tensor = self._matrix(array, name) if array.dtype == np.int8 else numpy_helper.from_array(array, name)
        self._model.graph.initializer.append(tensor)
        return name

    def _matrix(self, whole: NDArray[np.int8], name: str) -> onnx.TensorProto:
        tensor = onnx.TensorProto(
            name=name, dims=whole.shape, data_type=onnx.TensorProto.INT8, data_location=onnx.TensorProto.EXTERNAL
        )
        for key, value in (("location", _MATRICES), ("offset", self._matrices.tell()), ("length", whole.nbytes)):
            tensor.external_data.add(key=key, value=str(value))
        self._matrices.write(np.ascontiguousarray(whole).data)
        return tensor
