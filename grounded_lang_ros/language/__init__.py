"""Sentence to intent and words."""

from typing import TYPE_CHECKING

from ..lazy import lazy_names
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


# The language node only parses and replies, and should not pay for SciPy.
__getattr__ = lazy_names(__name__, dict.fromkeys(("Mentions", "Transcript"), ".transcript"))
