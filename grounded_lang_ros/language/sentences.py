"""What a sentence does, and in which language."""

from __future__ import annotations

import re
from functools import lru_cache

from ..errors import SentenceError
from .clauses import TEACHING, Reading, clauses_of
from .contract import Intent, Sentence
from .files import language_code, languages
from .grammar import Grammar, grammar_of
from .replies import is_reply
from .text import MARKS, QUESTION, STOP, tokenize

MAX_CHARACTERS = 5000
# A sentence shows what it does in its first words. Reading no further bounds the work of any pattern.
INTENT_TOKENS = 48

# What decoders leave for bytes of another encoding: NUL, lone surrogates and the replacement character.
_NOT_TEXT = re.compile("[\0\ud800-\udfff\ufffd]")
_INTENT_PATTERNS = [
    (intent, f"is_{intent.value}")
    for intent in (Intent.YES, Intent.NO, Intent.IDENTIFY, Intent.FIND, Intent.ASK, Intent.CORRECT, Intent.DESCRIBE)
]
_WHEN_ASKED = {Intent.DESCRIBE: Intent.ASK, Intent.CORRECT: Intent.ASK, Intent.YES: Intent.NONE, Intent.NO: Intent.NONE}


def check_text(text: str, language: str | None = None) -> None:
    """Raise SentenceError if `text` is empty or too long, or if `language` is given and has no data file."""
    if not isinstance(text, str):
        raise SentenceError(f"a sentence must be text, not {type(text).__name__}")
    if len(text) > MAX_CHARACTERS:
        raise SentenceError(f"the sentence has {len(text)} characters and the limit is {MAX_CHARACTERS}: shorten it")
    if not text.strip():
        raise SentenceError("the sentence is empty: say something, such as 'this is a yellow banana'")
    if _NOT_TEXT.search(text):
        raise SentenceError("the sentence holds bytes that are not text: send it as UTF-8")
    if language:
        language_code(language)


def parse(text: str, language: str | None = None, default: str = "en") -> Sentence:
    """Return what `text` does and says. Without `language` it is detected, and `default` wins a tie.

    >>> parse("is it red or green").clauses
    ((Term(form='red', negated=False), Term(form='green', negated=False)),)
    """
    check_text(text, language)
    return _parse(text, language, default)


@lru_cache(maxsize=1024)
def _parse(text: str, language: str | None, default: str) -> Sentence:
    tokens = tokenize(text)
    reading = read(tokens, language_code(language) if language else _detect(tokens, language_code(default)))
    kind = _kind_asked_for(reading) if reading.intent is Intent.IDENTIFY else ""
    clauses = clauses_of(reading)
    # "It is the same colour as the ball" has the form of a description, but no word that is said of the object.
    intent = Intent.NONE if reading.intent in TEACHING and not clauses else reading.intent
    return Sentence(reading.grammar.code, intent, clauses, kind)


def read(tokens: list[str], code: str) -> Reading:
    grammar = grammar_of(code)
    merged, symbols = grammar.encode(tokens)
    if is_reply(tokens):
        return Reading(grammar, merged, symbols, Intent.NONE, small_talk=True)
    opening = symbols[:INTENT_TOKENS].rstrip(MARKS)
    intent = next((intent for intent, name in _INTENT_PATTERNS if grammar.pattern(name).match(opening)), Intent.NONE)
    if QUESTION in symbols and _is_asked(grammar, symbols):
        intent = _WHEN_ASKED.get(intent, intent)
    small_talk = intent in (Intent.YES, Intent.NO) or (
        intent is Intent.NONE and bool(grammar.pattern("is_small_talk").match(opening))
    )
    return Reading(grammar, merged, symbols, intent, small_talk)


def _is_asked(grammar: Grammar, symbols: str) -> bool:
    """Whether the question mark ends the first sentence that names anything, unlike in "A cube. Got it?"."""
    thing = grammar.pattern("thing").search(symbols)
    first_sentence = symbols[thing.start() :].partition(STOP)[0] if thing else symbols
    return QUESTION in first_sentence


def _detect(tokens: list[str], default: str) -> str:
    words = [token for token in tokens if token not in MARKS]
    return max(languages(), key=lambda code: (grammar_of(code).evidence(words), code == default))


def _kind_asked_for(reading: Reading) -> str:
    kinds = [kind for kind in ("color", "shape") if reading.grammar.pattern(kind).search(reading.symbols)]
    return kinds[0] if len(kinds) == 1 else ""
