"""The learning methods, by name."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from ..errors import SettingError
from ..settings import override

if TYPE_CHECKING:
    from ..language.words.transcript import TextSettings
    from .contract import Method

METHODS = ("default", "paper", "thesis", "random", "all")


def make_method(name: str, settings: Iterable[str] = ()) -> tuple[Method, TextSettings]:
    """Return a method and its way of reading text, with each `name=value` of `settings` applied.

    "random" and "all" are the thesis's method with those negatives.
    """
    if name not in METHODS:
        raise SettingError(f"method is {name!r}: choose one of {', '.join(METHODS)}")
    method: Any
    if name == "default":
        from .default import DefaultMethod

        method = DefaultMethod()
    else:
        from .papers import PaperMethod, ThesisMethod

        method = PaperMethod() if name == "paper" else ThesisMethod()
        if name in ("random", "all"):
            method = ThesisMethod(negatives=name)
    method, text = override([method, method.text], settings)
    return method, text
