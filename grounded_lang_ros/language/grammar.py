"""A language's word classes and sentence patterns.

A sentence becomes a string with one symbol for each token, where words of the same classes share a symbol and every
unlisted word is `w`. The patterns of the data file become regular expressions over such strings.
"""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache

import regex

from ..errors import SentenceError
from .files import entries, language_file
from .text import COMMA, MARKS, QUESTION, STOP, fold, words_of

UNLISTED, SKIPPED = "w", "_"
# An ending says nothing of a short word: "ring" and "mando" are no verbs.
MIN_LETTERS_BEFORE_ENDING = 3
# Less a letter, a shorter word is too often another word.
MIN_LETTERS_TO_DROP_ONE = 4

# What the patterns of most languages have in common. A data file may replace any of them.
SHARED_PATTERNS = {
    "lead": "(<opener> | <address> | <mark>)*",
    "tail": "(<opener> | <address> | <thanks> | <mark>)* $",
    "end": "(<stop> | $)",
    "pad": "(<article> | <hedge> | <frame> | <weak> | <of>)",
    "name": "<thing> (<thing> | <weak>)* (?! <word>)",
    "noun_phrase": "<article> <hedge>? [<word>+] | <word>{2,}",
    "rebuttal": "(<no> | <sorry>)",
    "particular": "(?! (<opener> | <address> | <yes> | <no> | <sorry> | <thanks> | <mark>)* <general>)",
    "is_describe": "<particular> (<opener> | <address> | <yes> | <thanks> | <mark>)* <description>",
    "is_correct": "<particular> (<lead> (<rebuttal> <lead>){1,4} (<description> | <denial>) | <lead> <denial>)",
}

_PART = regex.compile(r"<(\w+)>|([\p{L}][\p{L}\p{M}]*)|\((?!\?)|[\[\]]|\s+")
_SYNTAX = {"(": "(?:", "[": "(", "]": ")"}


def _spellings(entry: str) -> set[str]:
    """An accent may be left out, but not added: "que" can be "qué", while "té" is never "te"."""
    written = " ".join(words_of(entry))
    return {written, fold(written)}


def _slips_of(word: str) -> Iterator[str]:
    """Yield `word` with a letter doubled, two neighbours swapped, or an inner letter dropped."""
    for at, letter in enumerate(word):
        before, after = word[:at], word[at + 1 :]
        yield before + letter * 2 + after
        # "Set" is no slip for "est", but two letters can swap in only one way.
        if after and (before or len(after) == 1):
            yield before + after[0] + letter + after[1:]
        if before and after and len(word) >= MIN_LETTERS_TO_DROP_ONE:
            yield before + after


class Grammar:
    def __init__(self, code: str) -> None:
        data = language_file(code)
        self.code = code
        self.head_is_last: bool = data["head"] == "last"
        self._script = regex.compile(rf"\p{{{data['script']}}}") if "script" in data else None
        self._sources = SHARED_PATTERNS | {
            name: " | ".join([source] if isinstance(source, str) else source)
            for name, source in data["patterns"].items()
        }
        self._compiled: dict[str, re.Pattern[str]] = {}
        self._classes: dict[str, set[str]] = defaultdict(set)
        self._symbols = {mark: mark for mark in MARKS}
        self._symbol_of_classes: dict[frozenset[str], str] = {}
        for entry, names in self._memberships(data).items():
            self._symbols[entry] = self._symbol_for(names)
        self._endings = [
            (tuple(entries(listing)), self._symbol_for({name})) for name, listing in data.get("endings", {}).items()
        ]
        self._number = self._symbol_for({"number", "weak"})
        # Kept apart from the listed words, as a slip is no evidence of the language.
        self._slips = {
            slip: self._listed_symbol(word)
            for word, others in data.get("slips", {}).items()
            for slip in (*_slips_of(word), *entries(others))
        }
        self._longest: dict[str, int] = {}
        for first, *rest in (entry.split() for entry in self._symbols if " " in entry):
            self._longest[first] = max(self._longest.get(first, 0), 1 + len(rest))
        self._derive_classes()

    def _memberships(self, data: dict) -> dict[str, set[str]]:
        classes: dict[str, set[str]] = defaultdict(set)
        for section in ("function", "frame", "cue"):
            for name, listing in data[f"{section}_words"].items():
                for entry in entries(listing):
                    for spelling in _spellings(entry):
                        classes[spelling] |= {name, section}
        for _, literal in _PART.findall(" ".join(self._sources.values())):
            for spelling in _spellings(literal) if literal else ():
                classes[spelling].add(f"={literal}")
        return classes

    def _symbol_for(self, names: Iterable[str]) -> str:
        symbol = self._symbol_of_classes.setdefault(frozenset(names), chr(0x80 + len(self._symbol_of_classes)))
        for name in names:
            self._classes[name].add(symbol)
        return symbol

    def _listed_symbol(self, word: str) -> str:
        if word not in self._symbols:
            raise SentenceError(f"{self.code}.yaml has slips of {word!r}, which is in no word class: add it to one")
        return self._symbols[word]

    def _derive_classes(self) -> None:
        classes = self._classes
        classes.update(comma={COMMA}, stop={STOP, QUESTION}, mark=set(MARKS))
        classes["word"] = {UNLISTED, *self._symbol_of_classes.values()} - classes["function"] - classes["frame"]
        classes["thing"] = classes["word"] - classes["talk"] - classes["weak"] - classes["verb"]

    def symbols_of(self, name: str) -> set[str]:
        return self._classes[name]

    def is_in(self, word: str, name: str) -> bool:
        return self._symbols.get(word) in self._classes[name]

    def evidence(self, words: Iterable[str]) -> int:
        """Return how many of the words are listed in this language, or written in a script that only it uses."""
        script = self._script
        return sum(
            word in self._symbols or bool(script and not word.isascii() and script.match(word)) for word in words
        )

    def encode(self, tokens: list[str]) -> tuple[list[str], str]:
        """Return the tokens, with each listed phrase made one token, and their symbols."""
        merged, at = [], 0
        while at < len(tokens):
            token, size = tokens[at], 1
            for length in range(min(self._longest.get(token, 1), len(tokens) - at), 1, -1):
                if (phrase := " ".join(tokens[at : at + length])) in self._symbols:
                    token, size = phrase, length
                    break
            merged.append(token)
            at += size
        return merged, "".join([self._symbols.get(token) or self._unlisted_symbol(token) for token in merged])

    def _unlisted_symbol(self, word: str) -> str:
        if word in self._slips:
            return self._slips[word]
        if word.isdigit():
            return self._number
        for endings, symbol in self._endings:
            if word.endswith(endings, MIN_LETTERS_BEFORE_ENDING):
                return symbol
        return UNLISTED

    def pattern(self, name: str) -> re.Pattern[str]:
        if name not in self._compiled:
            try:
                self._compiled[name] = re.compile(self._expand(name))
            except (re.error, RecursionError) as error:
                raise SentenceError(f"{self.code}.yaml: the pattern {name!r} is malformed: {error}") from error
        return self._compiled[name]

    def _expand(self, name: str) -> str:
        if name in self._sources:
            return f"(?:{_PART.sub(self._translate, self._sources[name])})"
        if not self._classes.get(name):
            raise SentenceError(f"{self.code}.yaml has no pattern or word class {name!r}: add it")
        return f"[{''.join(sorted(self._classes[name]))}]"

    def _translate(self, part: regex.Match[str]) -> str:
        name, literal = part.groups()
        if name or literal:
            return self._expand(name or f"={literal}")
        return _SYNTAX.get(part[0], "")


@cache
def grammar_of(code: str) -> Grammar:
    return Grammar(code)
