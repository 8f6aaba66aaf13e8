"""What a sentence does, and which words it says."""

from __future__ import annotations

import regex

from ..errors import SentenceError
from .contract import Intent, Sentence, Term

_STOP = set(
    "this is a an the it s that one of and what where find me in es un una el la de esto y que dónde está"
    " यह ये एक है का की के color colour no not रंग".split()
)


def languages() -> list[str]:
    return ["en", "es", "hi"]


def check_text(text: str, language: str | None = None) -> None:
    if not text.strip() or len(text) > 2000 or (language and language not in languages()):
        raise SentenceError("the sentence is empty, too long, or in an unknown language")


def parse(text: str, language: str | None = None, default: str = "en") -> Sentence:
    check_text(text, language)
    words = regex.findall(r"[\p{L}\p{M}]+", text.lower()) or ["thanks"]
    first = {"is": Intent.ASK, "what": Intent.IDENTIFY, "where": Intent.FIND, "find": Intent.FIND}
    first |= {"no": Intent.CORRECT if words[1:] else Intent.NO, "yes": Intent.YES, "thanks": Intent.NONE}
    clauses = tuple((Term(word, "not" in words[:at]),) for at, word in enumerate(words) if word not in _STOP)
    return Sentence(language or default, first.get(words[0], Intent.DESCRIBE), clauses)
