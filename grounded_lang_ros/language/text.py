"""Cleaning: text to lower-case words and three punctuation marks, alike for every language."""

from __future__ import annotations

import unicodedata
from typing import NamedTuple

import regex

COMMA, STOP, QUESTION = ",", ".", "?"
MARKS = (COMMA, STOP, QUESTION)

_INVISIBLE = regex.compile(r"[\p{Cf}\p{Variation_Selector}]+")
# What a speech recogniser writes for a noise, and a word that was broken off: "[Music]", "<unk>", "*cough*", "bl-".
_NOISE = regex.compile(
    r"\[[^\[\]]{0,40}\]|<[^<>]{0,40}>|\*[^*]{1,40}\*|♪[^♪]{0,200}♪|^\s*\([^()]{0,40}\)|\b\p{L}{1,12}--?(?= )"
)
# `\w` of the standard library would cut a Devanagari word at each vowel sign. A hyphen is a mark only after a space.
_TOKEN = regex.compile(r"[\p{L}\p{N}][\p{L}\p{M}\p{N}]*|\.{3}|[,:()¿–—.;!।॥|\n?]|(?<= )-")
_MARK_OF = dict.fromkeys([*",:()¿–—-", "..."], COMMA) | dict.fromkeys(".;!।॥|\n", STOP) | {"?": QUESTION}
# Latin accents and the nukta, which people leave out at will. Ñ is a letter of its own.
_ACCENT = regex.compile("(?!(?<=n)\u0303)[\u0300-\u036f\u093c]")


class Token(NamedTuple):
    form: str
    start: int  # in the cleaned text
    end: int
    tag: str = ""  # its word class, and what it stands for within that; see `Lexicon`
    value: str = ""


def clean(text: str) -> str:
    if not text.isascii():
        text = unicodedata.normalize("NFKC", _INVISIBLE.sub("", text).replace("´", "'").replace("ʼ", "'"))
        text += "?" * ("¿" in text and "?" not in text)
    return _NOISE.sub(" ", text)


def tokenize(cleaned: str) -> list[Token]:
    """Return the words, with one mark for each run of punctuation that follows a word."""
    tokens: list[Token] = []
    for found in _TOKEN.finditer(cleaned):
        mark = _MARK_OF.get(found[0])
        if mark and tokens and tokens[-1].form in MARKS:
            tokens[-1] = tokens[-1]._replace(form=max(tokens[-1].form, mark, key=MARKS.index))
        elif tokens or not mark:
            tokens.append(Token(mark or found[0].lower(), *found.span()))
    return tokens


def words_of(text: str) -> list[str]:
    return [token.form for token in tokenize(clean(text)) if token.form not in MARKS]


def fold(text: str) -> str:
    """Return `text` as somebody without the accents on their keyboard would type it."""
    if text.isascii():
        return text
    bare = _ACCENT.sub("", unicodedata.normalize("NFD", text))
    return unicodedata.normalize("NFC", bare).replace("\u0901", "\u0902")
