"""A picture or a text to its vector, in the space that the model has for both."""

from __future__ import annotations

import math

import numpy as np
from sentencepiece import SentencePieceProcessor

from .model_files import VOCABULARY, ModelFiles
from .network import Floats, Tower


class PictureEncoder:
    def __init__(self, files: ModelFiles) -> None:
        with files.reading():
            self._tower = Tower(files, "vision")
            kernel, self._bias, positions = (
                files.weights(f"vision_model.embeddings.{name}")
                for name in ("patch_embedding.weight", "patch_embedding.bias", "position_embedding.weight")
            )
        self.size, self.patch_px = len(kernel), int(kernel.shape[-1])
        self._kernel = np.ascontiguousarray(kernel.transpose(2, 3, 1, 0).reshape(-1, len(kernel)))
        self._positions = positions.reshape(*[math.isqrt(len(positions))] * 2, -1)

    def __call__(self, picture: Floats) -> Floats:
        """`picture` is square sRGB from 0 to 1, a whole number of patches wide."""
        side, patch = len(picture) // self.patch_px, self.patch_px
        patches = (2 * picture - 1).reshape(side, patch, side, patch, 3).swapaxes(1, 2).reshape(side * side, -1)
        # A smaller picture borrows some of the positions as they are. The model has never seen interpolated ones.
        kept = np.rint(np.linspace(0, len(self._positions) - 1, side)).astype(np.intp)
        positions = self._positions[kept][:, kept].reshape(side * side, -1)
        return self._tower(patches @ self._kernel + self._bias + positions)


class TextEncoder:
    def __init__(self, files: ModelFiles) -> None:
        self._files = files
        with files.reading():
            self._pieces = SentencePieceProcessor(model_file=str(files.folder / VOCABULARY))
            self._tower = Tower(files, "text")
            self._positions = files.weights("text_model.embeddings.position_embedding.weight")

    def __call__(self, text: str) -> Floats:
        """The model was trained on lower-case text that was padded to its full length."""
        length = len(self._positions)
        numbers = [*self._pieces.encode(text.lower())[: length - 1], self._pieces.eos_id()]
        numbers += [self._pieces.pad_id()] * (length - len(numbers))
        # The table is half of the whole model, so only these rows are read.
        with self._files.reading():
            tokens = self._files.weights("text_model.embeddings.token_embedding.weight", numbers)
        return self._tower(tokens + self._positions)
