"""The builtin features, and what a small frozen image encoder sees."""

from __future__ import annotations

import hashlib
import os
from collections.abc import Callable, Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from ..errors import SettingError
from ..extras import missing_extra
from ..view import View
from .builtin import BuiltinFeatures
from .contract import Block, Features

INPUT_SIDE_PX = 112
MARGIN = 1.15
# DINOv2 was trained on pictures standardised by ImageNet's statistics.
MEAN_RGB = np.array([0.485, 0.456, 0.406], np.float32)
DEVIATION_RGB = np.array([0.229, 0.224, 0.225], np.float32)
GAIN = 0.32


class PretrainedFeatures:
    """`model` is a DINOv2 encoder: its name on the Hugging Face hub, or a folder that holds it."""

    def __init__(self, model: str) -> None:
        self._builtin = BuiltinFeatures()
        self._encoder, fingerprint = _load(model)
        # Named for the weights, so that moving the folder recomputes nothing and replacing them recomputes all.
        self.version = f"{self._builtin.version}+pretrained-2-{fingerprint}"
        own = Block("pretrained", "shape", 2 * self._encoder.config.hidden_size, weight=9.0)
        self.blocks: Sequence[Block] = (*self._builtin.blocks, own)

    def adapted(self, count: int, load: Callable[[int], View]) -> PretrainedFeatures:
        return self

    def __call__(self, view: View) -> Features:
        if self.version not in view.features:
            features = dict(self._builtin(view))
            reduced = view.reduced()
            if reduced.color is not None:
                features["pretrained"] = self._encode(_portrait(reduced.color, reduced.mask))
            view.features[self.version] = features
        return view.features[self.version]

    def _encode(self, portrait: NDArray[np.float32]) -> NDArray[np.float32]:
        """Return the class token beside the mean of the patch tokens."""
        import torch

        with torch.inference_mode():
            tokens = self._encoder(torch.from_numpy(portrait).permute(2, 0, 1)[None]).last_hidden_state[0].numpy()
        return np.concatenate([GAIN / np.linalg.norm(part) * part for part in (tokens[0], tokens[1:].mean(axis=0))])


def _portrait(color: NDArray[np.uint8], mask: NDArray[np.bool_]) -> NDArray[np.float32]:
    """Return the object alone on a grey square, standardised, so that neither the table nor its pixel size shows."""
    x, y, width, height = cv2.boundingRect(mask.view(np.uint8))
    crop = np.s_[y : y + height, x : x + width]
    solid = mask[crop].astype(np.uint8)
    cv2.drawContours(
        solid, cv2.findContours(solid, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0], -1, (1,), cv2.FILLED
    )
    side = int(max(width, height) * MARGIN)
    left, top = (side - width) // 2, (side - height) // 2
    square = np.zeros((side, side, 3), np.float32)
    square[top : top + height, left : left + width] = (color[crop] / 255 - MEAN_RGB) / DEVIATION_RGB * solid[..., None]
    interpolation = cv2.INTER_AREA if side > INPUT_SIDE_PX else cv2.INTER_CUBIC
    return np.asarray(cv2.resize(square, (INPUT_SIDE_PX, INPUT_SIDE_PX), interpolation=interpolation), np.float32)


@lru_cache(maxsize=1)
def _load(model: str) -> tuple[Any, str]:
    """Return the encoder and a fingerprint of its weights."""
    source = os.path.expanduser(model)  # noqa: PTH111 (a name on the hub must stay as it is)
    if source.startswith(("/", ".")) and not Path(source).is_dir():
        raise SettingError(f"the encoder {model!r} is not a folder: give the one that holds its config.json")
    try:
        import torch
        import transformers
    except ImportError as error:
        raise missing_extra("pretrained", "pretrained features", error) from error

    def read(local_files_only: bool) -> Any:
        config = transformers.AutoConfig.from_pretrained(
            source, local_files_only=local_files_only, trust_remote_code=False
        )
        if config.model_type != "dinov2":
            raise ValueError(f"it is of type {config.model_type!r}")
        return transformers.Dinov2Model.from_pretrained(source, local_files_only=local_files_only, use_safetensors=True)

    transformers.logging.disable_progress_bar()
    try:
        try:
            # Once it has the model, a robot with no network should not wait for the hub.
            encoder = read(local_files_only=True)
        except OSError:
            encoder = read(local_files_only=False)
    except Exception as error:  # the hub, JSON and safetensors each have error types of their own
        cause = str(error).partition("\n")[0]
        raise SettingError(
            f"cannot load the encoder {model!r} ({cause}): give a DINOv2 model's name on the Hugging Face hub, "
            "or a folder with its config.json and model.safetensors"
        ) from error
    encoder = encoder.to(torch.float32).eval()
    samples = b"".join(weights.detach().flatten()[:64].numpy().tobytes() for weights in encoder.parameters())
    return encoder, hashlib.sha256(samples).hexdigest()[:12]
