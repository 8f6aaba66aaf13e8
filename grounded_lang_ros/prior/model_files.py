"""Finds a model's files, in a folder or on the Hugging Face hub. Only weights, settings and a vocabulary are read."""

from __future__ import annotations

import hashlib
import json
import math
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from pathlib import Path

import huggingface_hub
import numpy as np
from numpy.typing import NDArray
from safetensors import safe_open

from ..errors import SettingError
from .progress import reporting, tell

CONFIG, VOCABULARY, WEIGHTS = FILES = ("config.json", "tokenizer.model", "model.safetensors")
_SAMPLES = ("text_model.head.weight", "vision_model.head.mlp.fc2.weight")
# safetensors holds the GIL while it copies, so a large tensor is read in parts.
_VALUES_A_READ = 1 << 18
_WANTED = f"a SigLIP 2 model's {', '.join(FILES)}"


class ModelFiles:
    def __init__(self, model: str) -> None:
        self._model = model
        self.folder = _folder_of(model)
        with self.reading():
            if missing := [name for name in FILES if not (self.folder / name).is_file()]:
                raise ValueError(f"it has no {' and no '.join(missing)}")
            self.config = json.loads((self.folder / CONFIG).read_bytes())
            if (kind := self.config.get("model_type")) != "siglip":
                raise ValueError(f"it is of type {kind!r}")
            self.sharpness = math.exp(self.weights("logit_scale").item())  # log odds for each unit of cosine
            # Named for the weights, so that moving the folder recomputes nothing and replacing them recomputes all.
            samples = b"".join(self.weights(name).tobytes() for name in _SAMPLES)
            self.fingerprint = hashlib.sha256(samples).hexdigest()[:12]

    def weights(self, name: str, rows: Iterable[int] = ()) -> NDArray[np.float32]:
        """Return a tensor, or some of its rows. The file is closed each time, to give its mapped pages back."""
        with safe_open(self.folder / WEIGHTS, "numpy") as file:
            tensor = file.get_slice(name)
            spans = [(row, row + 1) for row in rows] or _spans(tensor.get_shape())
            picked = [tensor[start:stop] for start, stop in spans]
            weights = np.asarray(np.concatenate(picked) if picked else file.get_tensor(name), np.float32)
        if not np.isfinite(weights).all():
            raise ValueError(f"{name} is damaged")
        return weights

    @contextmanager
    def reading(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:  # JSON, safetensors, SentencePiece and ONNX Runtime each have their own types
            is_own_folder = Path(self._model).expanduser().is_dir()
            advice = f"give a folder with {_WANTED}" if is_own_folder else self._how_to_fetch_again()
            raise SettingError(f"cannot read the prior's model in {self.folder} ({_cause(error)}): {advice}") from error

    def _how_to_fetch_again(self) -> str:
        return f"if {self._model} is a SigLIP 2 model, delete {self.folder.parents[1]} to have it downloaded again"


def _spans(shape: list[int]) -> list[tuple[int, int]]:
    """Return the rows that each read starts and stops at; none for a scalar."""
    count, step = shape[0] if shape else 0, math.ceil(_VALUES_A_READ / math.prod(shape[1:]))
    return [(start, min(start + step, count)) for start in range(0, count, step)]


def _folder_of(model: str) -> Path:
    if (folder := Path(model).expanduser()).is_dir() and model:
        return folder
    if model.count("/") != 1 or model.startswith(("/", ".", "~")):
        raise SettingError(
            f"the prior's model {model!r} is no folder, and no name on the Hugging Face hub such as owner/model: "
            f"give one that has {_WANTED}"
        )
    try:
        # Once it has the model, a robot with no network should not wait for the hub. Even `local_files_only` asks it.
        cached = (huggingface_hub.try_to_load_from_cache(model, name) for name in FILES)
        paths = [path for path in cached if isinstance(path, str)]
        if len(paths) < len(FILES):
            paths = _download(model)
    except Exception as error:  # the hub, its HTTP client and the disk each have their own types
        raise SettingError(
            f"cannot download the prior's model {model!r} ({_cause(error)}): check the name and the network, or run "
            f"`hf download {model} {' '.join(FILES)} --local-dir FOLDER` on another machine and give that folder"
        ) from error
    return Path(paths[-1]).parent


def _download(model: str) -> list[str]:
    found = [huggingface_hub.get_hf_file_metadata(huggingface_hub.hf_hub_url(model, name)) for name in FILES]
    size_mb, cache = sum(file.size or 0 for file in found) / 1e6, Path(huggingface_hub.constants.HF_HUB_CACHE)
    tell(f"Downloading {model} ({size_mb:.0f} MB) to {cache}, once.")
    folder = cache / f"models--{model.replace('/', '--')}" / "blobs"
    # The hub draws a bar of its own, but only a terminal shows that.
    lines = reporting(lambda: f"Downloaded {_size_mb(folder):.0f} of {size_mb:.0f} MB.")
    with nullcontext() if sys.stderr.isatty() else lines:
        return [huggingface_hub.hf_hub_download(model, name) for name in FILES]


def _size_mb(folder: Path) -> float:
    size = 0
    for path in folder.glob("*"):
        with suppress(OSError):  # a file is renamed once it is complete
            size += path.stat().st_size
    return size / 1e6


def _cause(error: Exception) -> str:
    return str(error).strip().partition("\n")[0] or type(error).__name__
