"""Sentence to intent and words."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from .contract import Description, Intent, Sentence, Term, TextSettings, Word
from .files import language_code, languages
from .replies import join_words, phrase, spell
from .sentences import MAX_CHARACTERS, check_text, parse

if TYPE_CHECKING:
    from .transcript import Mentions, Transcript

__all__ = [
    "MAX_CHARACTERS",
    "Description",
    "Intent",
    "Mentions",
    "Sentence",
    "Term",
    "TextSettings",
    "Transcript",
    "Word",
    "check_text",
    "join_words",
    "language_code",
    "languages",
    "parse",
    "phrase",
    "spell",
]


def __getattr__(name: str) -> Any:
    # The language node only parses and replies, and should not pay for SciPy.
    if name not in ("Mentions", "Transcript"):
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(".transcript", __name__), name)
