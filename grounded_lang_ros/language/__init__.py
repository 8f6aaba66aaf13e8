"""Sentences to their meaning, descriptions to words, and replies."""

from typing import TYPE_CHECKING

from ..lazy import lazy_names
from .contract import Description, TextSettings, Word
from .files import language_code, languages
from .meaning import Act, Intent, Place, Referent, Sentence, Term
from .parsing.sentences import MAX_CHARACTERS, check_text, likeliest, parse, readings
from .replies import join_words, phrase, spell

if TYPE_CHECKING:
    from .words.transcript import Mentions, Transcript

__all__ = [
    "MAX_CHARACTERS",
    "Act",
    "Description",
    "Intent",
    "Mentions",
    "Place",
    "Referent",
    "Sentence",
    "Term",
    "TextSettings",
    "Transcript",
    "Word",
    "check_text",
    "join_words",
    "language_code",
    "languages",
    "likeliest",
    "parse",
    "phrase",
    "readings",
    "spell",
]

# The language node only parses and replies, and should not pay for SciPy.
__getattr__ = lazy_names(__name__, dict.fromkeys(("Mentions", "Transcript"), ".words.transcript"))
