"""Cleaning: text to lower-case words and three punctuation marks, alike for every language."""

from __future__ import annotations

import unicodedata

import regex

COMMA, STOP, QUESTION = ",", ".", "?"
MARKS = COMMA + STOP + QUESTION

_INVISIBLE = regex.compile(r"[\p{Cf}\p{Variation_Selector}]+")
# `\w` of the standard library would cut a Devanagari word at each vowel sign. A hyphen is a mark only after a space.
_TOKEN = regex.compile(r"[\p{L}\p{N}][\p{L}\p{M}\p{N}]*|[,:()¿–—.;!।॥|\n?]|(?<= )-")
_MARK_OF = dict.fromkeys(",:()¿–—-", COMMA) | dict.fromkeys(".;!।॥|\n", STOP) | {"?": QUESTION}
# Latin accents and the nukta, which people leave out at will. Ñ is a letter of its own.
_ACCENT = regex.compile("(?!(?<=n)\u0303)[\u0300-\u036f\u093c]")


def tokenize(text: str) -> list[str]:
    """Return the words of `text`, with one mark for each run of punctuation that follows a word."""
    if not text.isascii():
        text = unicodedata.normalize("NFKC", _INVISIBLE.sub("", text).replace("´", "'").replace("ʼ", "'"))
        text += "?" * ("¿" in text and "?" not in text)
    tokens: list[str] = []
    for token in _TOKEN.findall(text.lower()):
        mark = _MARK_OF.get(token)
        if mark is None:
            tokens.append(token)
        elif tokens and tokens[-1] in MARKS:
            tokens[-1] = max(tokens[-1], mark, key=MARKS.index)
        elif tokens:
            tokens.append(mark)
    return tokens


def words_of(text: str) -> list[str]:
    return [token for token in tokenize(text) if token not in MARKS]


def fold(text: str) -> str:
    """Return `text` as somebody without the accents on their keyboard would type it."""
    if text.isascii():
        return text
    bare = _ACCENT.sub("", unicodedata.normalize("NFD", text))
    return unicodedata.normalize("NFC", bare).replace("\u0901", "\u0902")
