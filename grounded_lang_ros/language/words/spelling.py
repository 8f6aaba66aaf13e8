"""A form's key, by rules alone: what is known of a word before anything has been said."""

from __future__ import annotations

import threading
from enum import IntEnum
from functools import cache, lru_cache
from typing import NamedTuple

import regex
import Stemmer

from ..files import entries, language_file, rewriter
from ..text import fold


class Likeness(IntEnum):
    SOUND = 0  # berenjena, berengena; पीला, peela
    STEM = 1  # पीला, peele
    ROOT = 2  # triangle, triangular


class Alias(NamedTuple):
    likeness: Likeness
    script: str
    text: str


class Spelled(NamedTuple):
    key: str
    # Two forms may be the same word, whatever their keys, if one seeks an alias that the other offers.
    offers: tuple[Alias, ...] = ()
    seeks: tuple[Alias, ...] = ()  # surest first


class Spelling:
    def __init__(self, code: str, normalize: str, repair: bool) -> None:
        data = language_file(code)
        self._code, self._normalize, self._repair = code, normalize, repair
        self._stemmer = Stemmer.Stemmer(data["stemmer"], 0) if data["stemmer"] else None
        self._stemming = threading.Lock()  # a Snowball stemmer keeps its work in one buffer
        self._regularize = rewriter(data.get("inflections", ()))
        self._derive = rewriter(data.get("derivations", ()))
        self._loosen = rewriter(data.get("same_sound", ()))
        roman = data.get("romanization", {})
        self._script = regex.compile(rf"\p{{{data['script']}}}") if roman else None
        self._letters = str.maketrans({entry[0]: entry[1:].strip() for entry in entries(roman.get("letters", ""))})
        self._sound = rewriter(roman.get("sounds", ()))
        self._sound_stem = rewriter(roman.get("endings", ()))
        self._add_vowels = rewriter(roman.get("unwritten", ()))
        self.spell = lru_cache(maxsize=1 << 16)(self._spell)

    def _spell(self, form: str) -> Spelled:
        key = self._key(form)
        if not self._repair:
            return Spelled(key)
        bare = fold(form)
        mutual: tuple[Alias, ...] = (Alias(Likeness.SOUND, "", self._loosen(bare)),)
        if self._normalize == "stem":
            mutual += (Alias(Likeness.ROOT, "", self._stem(self._derive(bare))),)
        if self._script is None:
            return Spelled(key, mutual, mutual)

        sound = self._sound(self._add_vowels(bare).translate(self._letters))
        stem = sound if self._normalize == "none" else self._sound_stem(sound)
        native, roman = (
            (Alias(Likeness.SOUND, script, sound), Alias(Likeness.STEM, script, stem)) for script in ("native", "roman")
        )
        if self._script.match(form):
            return Spelled(key, mutual + native, mutual + roman)
        return Spelled(stem or form, roman, native)

    def _key(self, form: str) -> str:
        if self._normalize == "none":
            return form
        if self._normalize == "lemma":
            return fold(self._lemma(form))
        # Folding first makes the stem the same whether or not the accents were typed.
        return self._stem(fold(form))

    def _stem(self, bare: str) -> str:
        regular = self._regularize(bare) if self._repair else bare
        if self._stemmer is None:
            return regular
        with self._stemming:
            return self._stemmer.stemWord(regular)

    def _lemma(self, form: str) -> str:
        import simplemma

        try:
            return simplemma.lemmatize(form, lang=self._code).lower()
        except ValueError:  # simplemma has no dictionary of this language
            return form


@cache
def spelling_of(code: str, normalize: str, repair: bool) -> Spelling:
    return Spelling(code, normalize, repair)
