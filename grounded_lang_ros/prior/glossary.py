"""Common things and colours in each language, and which of them a word stands for."""

from __future__ import annotations

import csv
from collections import defaultdict
from collections.abc import Hashable
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

import simplemma
import yaml

from ..language.files import entries, languages
from ..language.meaning import Role
from ..language.parsing.lexicon import lexicon_of
from ..language.text import Token, fold, words_of
from ..language.words.spelling import Likeness, spelling_of

FOLDER = Path(__file__).parent / "data"
FEMININE = "*"
SOLID = "geometric solid"
# Of the word classes, these may be a part of a name. "A nice mug" is not something to be seen.
_NAMING = ("word", "talk", "doing", "done", "of")


class Sense(NamedTuple):
    """What a word means to everybody. "Orange" may have both things and colours."""

    things: frozenset[int] = frozenset()  # the sorts of thing that it is true of: "ball" has a dozen
    colors: frozenset[int] = frozenset()
    text: str = ""  # an unlisted name, which the model is asked about. Its `things` are then those of its head.

    @property
    def is_name(self) -> bool:
        return bool(self.things or self.text)

    def used_as(self, role: Role) -> Sense:
        """Choose between a thing and a colour. A bare word is a colour if it is one of the basic ones."""
        if not (self.things and self.colors):
            return self
        is_color = role is Role.QUALIFYING or (role is Role.UNCLEAR and min(self.colors) < glossary().basic_colors)
        return Sense(colors=self.colors) if is_color else Sense(self.things)


@dataclass(frozen=True)
class Common:
    """A listed word, as the robot says it."""

    form: str
    sense: Sense


class Glossary:
    def __init__(self) -> None:
        things, colors = _rows("things.csv"), _rows("colors.csv")
        sorts = [row for row in things if row["looks"]]
        self.looks = [row["looks"] for row in sorts]
        self.sizes_m = [float(row["cm"]) / 100 for row in sorts]
        self.colors = [_head(row) for row in colors]
        self.basic_colors = sum(not row["is_a"] for row in colors)  # they come first
        self.shade_of = [{self.colors.index(name) for name in _split(row["is_a"])} for row in colors]
        covered: dict[str, set[int]] = defaultdict(set)
        for number, row in enumerate(sorts):
            for name in (_head(row), *_split(row["is_a"])):
                covered[name].add(number)
        self.categories = {frozenset(covered[_head(row)]) for row in things if not row["looks"]}  # "fruit", "toy"
        self.solids = frozenset(covered[SOLID])
        self._senses: dict[tuple[str, Hashable], Sense] = {}
        self._entries: dict[tuple[str, str], str] = {}
        nouns = yaml.safe_load((FOLDER / "nouns.yaml").read_bytes())
        self._numbers = {
            (code, _key(form, code)): number
            for code in nouns.keys() & languages()
            for number, listing in nouns[code].items()
            for form in entries(listing)
        }
        self.names: dict[str, list[Common]] = defaultdict(list)  # by language: what a thing may be called
        self.color_names: dict[str, list[Common]] = defaultdict(list)
        for code in (code for code in languages() if code in things[0]):
            for row in things:
                self._list(row[code], code, Sense(frozenset(covered[_head(row)])))
            for number, row in enumerate(colors):
                self._list(row[code], code, Sense(colors=frozenset({number})))
            self.names[code] = self._first_words(sorts, code, Role.NAMING)
            self.color_names[code] = self._first_words(colors[: self.basic_colors], code, Role.QUALIFYING)

    def listed(self, form: str, language: str) -> Sense | None:
        """Return the sense of a word as it is listed, but for its accents."""
        return self._senses.get((language, _key(form, language)))

    def is_feminine(self, form: str, language: str) -> bool | None:
        entry = self._entries.get((language, _key(form, language)))
        return entry.endswith(FEMININE) if entry else None

    def number(self, form: str, language: str) -> str:
        """Return what a name is if it does not take "a", as `Name.number` has it."""
        return self._numbers.get((language, _key(form, language)), "")

    def may_be_a_person(self, form: str, language: str) -> bool:
        """Dictionaries know "anna" as a coin, but "Anna" too. In a script with no capitals, any word may be one."""
        if self.listed(form, language) or self.listed(_singular(form, language), language) or " " in form:
            return False
        if form.title() == form:
            return bool(_lemma(form, language))
        return _lemma(form.title(), language, of_names=True)[:1].isupper()

    def spelling(self, form: str, language: str) -> str:
        """Return a word as it is listed: "plátano" for "platanos". Any other is returned as it is."""
        found = (self._entries.get((language, _key(one, language))) for one in (form, _singular(form, language)))
        return next(filter(None, found), form).rstrip(FEMININE)

    @lru_cache(maxsize=1 << 14)  # noqa: B019 (there is one glossary)
    def sense(self, form: str, language: str, is_name: bool) -> Sense | None:
        """Return what a word or a name of several means; None if it is made up, or somebody's name.

        The model would judge any word as a name, so an unlisted one has a sense only if it `is_name`.
        """
        if found := self.listed(form, language) or self.listed(_singular(form, language), language):
            return found
        words = words_of(form)
        lemmas = [_lemma(word, language) for word in words]
        if len(words) == 1 and (found := self._by_spelling(form, language, is_known=bool(lemmas[0]))):
            return found
        lexicon = lexicon_of(language)
        parts = [self.sense(word, language, False) if len(words) > 1 else None for word in words]
        is_real = all(
            part or lexicon.class_of(word) == "of" or (lemma and lexicon.class_of(word) in _NAMING)
            for word, lemma, part in zip(words, lemmas, parts, strict=True)
        )
        head = parts[-lexicon.head_is_last] or Sense()
        return Sense(head.things, text=_singular(form, language)) if is_name and is_real else None

    def _by_spelling(self, form: str, language: str, is_known: bool) -> Sense | None:
        """A stem would take "pelo" for "pelador", so it serves only where the dictionary does not."""
        spelled = spelling_of(language, "stem", True).spell(form)
        is_shape = lexicon_of(language).kind_of(Token(form, 0, 0)) == "shape"  # "triangular"
        aliases = (one for one in spelled.seeks if (is_shape if one.likeness is Likeness.ROOT else not is_known))
        return next(filter(None, (self._senses.get((language, alias)) for alias in aliases)), None)

    def _list(self, listing: str, language: str, sense: Sense) -> None:
        for entry in _split(listing):
            form = entry.rstrip(FEMININE)
            key = _key(form, language)
            aliases = () if " " in key else spelling_of(language, "stem", True).spell(form).offers
            for own in (key, *aliases):
                old = self._senses.get((language, own), Sense())
                self._senses[language, own] = Sense(old.things | sense.things, old.colors | sense.colors)
            self._entries.setdefault((language, key), entry)

    def _first_words(self, rows: list[dict[str, str]], language: str, role: Role) -> list[Common]:
        forms = dict.fromkeys(entry.rstrip(FEMININE) for row in rows for entry in _split(row[language])[:1])
        return [Common(form, self._senses[language, _key(form, language)].used_as(role)) for form in forms]


@cache
def glossary() -> Glossary:
    return Glossary()


def _rows(name: str) -> list[dict[str, str]]:
    with (FOLDER / name).open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def _split(listing: str) -> list[str]:
    return [entry for entry in listing.split("|") if entry]


def _head(row: dict[str, str]) -> str:
    return _split(row["en"])[0]


@lru_cache(maxsize=1 << 14)
def _key(form: str, language: str) -> str:
    return fold(" ".join(word for word in words_of(form) if lexicon_of(language).class_of(word) != "of"))


def _singular(form: str, language: str) -> str:
    words, head = words_of(form) or [form], -lexicon_of(language).head_is_last
    words[head] = _lemma(words[head], language) or words[head].removesuffix("s")  # "platanos", with no accent
    return " ".join(words)


@lru_cache(maxsize=1 << 14)
def _lemma(word: str, language: str, of_names: bool = False) -> str:
    """Return a word as its dictionary has it; empty if that has it only as somebody's name, or not at all."""
    try:
        is_known = simplemma.is_known(word, lang=language, low_memory=True)
    except ValueError:  # simplemma has no dictionary of this language
        return ""
    lemma = simplemma.lemmatize(word, lang=language, low_memory=True) if is_known else ""
    return "" if lemma[:1].isupper() and not of_names else lemma
