"""The model's vectors for views, texts and swatches. Only the picture encoder stays in memory."""

from __future__ import annotations

import threading
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from ..view import View
from .cache import VectorCache
from .encoders import PictureEncoder, TextEncoder
from .model_files import ModelFiles
from .portrait import portrait
from .swatches import draw_swatch, swatch_colors

# The model was trained on 14 a side. This takes half as long, and names things nearly as well.
PATCHES_A_SIDE = 10
TEXT_MODEL_IDLE_S = 20.0


class Vectors:
    def __init__(self, model: str) -> None:
        self._files = ModelFiles(model)
        self._pictures = PictureEncoder(self._files)
        self._side_px = PATCHES_A_SIDE * self._pictures.patch_px
        self.version, self.size, self.sharpness = (
            f"siglip-1-{self._files.fingerprint}",
            self._pictures.size,
            self._files.sharpness,
        )
        self._cache = VectorCache(self.version, self.size)
        self._texts: TextEncoder | None = None
        self._unloading: threading.Timer | None = None
        self._lock = threading.Lock()

    def of_view(self, view: View) -> NDArray[np.float32]:
        return self._pictures(portrait(view, self._side_px))

    def of_texts(self, texts: Sequence[str]) -> NDArray[np.float32]:
        return self._cache.get(texts, self._encode_text, "words")

    def has_text(self, text: str) -> bool:
        return text in self._cache

    def of_swatches(self) -> NDArray[np.float32]:
        colors = {f"swatch {color.round(4).tolist()}": color for color in swatch_colors()}
        return self._cache.get(
            [*colors], lambda key: self._pictures(draw_swatch(colors[key], self._side_px)), "colours"
        )

    def _encode_text(self, text: str) -> NDArray[np.float32]:
        with self._lock:
            encoder = self._texts = self._texts or TextEncoder(self._files)
            if self._unloading:
                self._unloading.cancel()
            self._unloading = threading.Timer(TEXT_MODEL_IDLE_S, setattr, (self, "_texts", None))
            self._unloading.daemon = True
            self._unloading.start()
        return encoder(text)
