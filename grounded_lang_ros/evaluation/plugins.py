"""A researcher's own method or features, given as a class or by import path, and held to what the evaluation needs."""

from __future__ import annotations

import pkgutil
import traceback
from collections.abc import Callable, Sequence
from typing import Any
from uuid import uuid4

import numpy as np

from ..errors import SettingError
from ..features import FEATURE_SETS, make_features
from ..features.contract import ASPECTS, Block, Features, FeatureSet
from ..language.words.transcript import TextSettings
from ..learning.contract import Method
from ..view import View


def is_import_path(name: str) -> bool:
    return ":" in name


def own_method(source: str | Callable[[], Method]) -> Method:
    method = require(_build(source), "method", ("text", "train"))
    if not isinstance(method.text, TextSettings):
        raise SettingError(f"{type(method).__name__}.text must be a TextSettings, not {type(method.text).__name__}")
    return method


def load_features(source: str | Callable[[], FeatureSet]) -> FeatureSet:
    if isinstance(source, str) and not is_import_path(source):
        if source not in FEATURE_SETS:
            raise unknown_name("features", source, FEATURE_SETS)
        return make_features(source)
    return CheckedFeatures(_build(source))


def unknown_name(what: str, name: str, known: Sequence[str]) -> SettingError:
    return SettingError(f"{what} is {name!r}: choose from {', '.join(known)}, or name your own as my.module:MyClass")


def require(thing: Any, role: str, members: Sequence[str]) -> Any:
    """Return `thing`, if it has all of `members`."""
    if missing := [name for name in members if not hasattr(thing, name)]:
        raise SettingError(f"{type(thing).__name__} cannot be the {role}: it lacks {', '.join(missing)}")
    return thing


def _build(source: str | Callable[[], Any]) -> Any:
    try:
        return (pkgutil.resolve_name(source) if isinstance(source, str) else source)()
    except Exception as error:  # the user's own code may raise anything
        frames = traceback.extract_tb(error.__traceback__)
        own = [frame for frame in frames if frame.filename != __file__ and not _is_import_machinery(frame.filename)]
        where = f" ({own[-1].filename}, line {own[-1].lineno})" if own else ""
        raise SettingError(
            f"cannot load {source}: {type(error).__name__}: {error}{where}. "
            "Name a class that takes no arguments, as my.module:MyClass"
        ) from error


def _is_import_machinery(filename: str) -> bool:
    return "importlib" in filename or filename == pkgutil.__file__


class CheckedFeatures:
    """Refuses vectors that would give meaningless scores, and computes each view's only once for all the splits."""

    def __init__(self, features: FeatureSet) -> None:
        self._features = require(features, "feature set", ("version", "blocks", "adapted", "__call__"))
        self._name = type(features).__name__
        # A subclass of one of the package's sets inherits its version, but must not get its vectors.
        self.version = f"{self._name} {features.version}"
        self.blocks = features.blocks
        if not self.blocks or not all(isinstance(block, Block) and block.kind in ASPECTS for block in self.blocks):
            raise SettingError(
                f"{self._name}.blocks must be a list of Blocks, each of one of the kinds {', '.join(ASPECTS)}"
            )

    def adapted(self, count: int, load: Callable[[int], View]) -> FeatureSet:
        if (fitted := self._features.adapted(count, load)) is self._features:
            return self
        checked = CheckedFeatures(fitted)
        # Vectors from a fit to another split's views would carry those views into this one.
        checked.version += f" {uuid4()}"
        return checked

    def __call__(self, view: View) -> Features:
        if self.version not in view.features:
            found = require(self._features(view), f"result of {self._name}, a dict of vectors", ("items",))
            view.features[self.version] = {name: self._checked(name, vector) for name, vector in found.items()}
        return view.features[self.version]

    def _checked(self, name: str, vector: Any) -> Any:
        vector, sizes = np.asarray(vector, np.float32), {block.name: block.size for block in self.blocks}
        if name not in sizes:
            raise SettingError(f"{self._name} returned {name!r}, but its blocks are {', '.join(sizes)}")
        if vector.shape != (sizes[name],):
            raise SettingError(f"{self._name} returned {name!r} with shape {vector.shape}, not ({sizes[name]},)")
        if not np.isfinite(vector).all():
            raise SettingError(f"{self._name} returned NaN or infinity in {name!r}: leave the block out instead")
        return vector
