"""Noun phrases for the robot's replies, with their articles and agreement: "a red carrot", "dos tazas rojas"."""

from __future__ import annotations

import re
from dataclasses import dataclass

from .claims import claims_in, with_whole_names
from .files import entries, language_file, rewriter
from .meaning import SPEAKER, Referent, Role
from .replies import phrase, spell


@dataclass(frozen=True)
class Name:
    """What a thing is called. Either word may be missing."""

    name: str = ""
    quality: str = ""
    feminine: bool | None = None  # None leaves it to the name's ending
    number: str = ""  # "pair" (scissors), "plural" (noodles) or "mass" (rice), for a name that does not take "a"

    @property
    def is_plural(self) -> bool:
        return self.number in ("pair", "plural")


class Wording:
    def __init__(self, language: str) -> None:
        self.language = language
        self._data = language_file(language)["wording"]

    def say(self, key: str, **phrases: str) -> str:
        """Like `phrase`, for a reply that holds phrases from here: "de el tazón" becomes "del tazón"."""
        return self._rewritten("tidy", phrase(key, self.language, **phrases))

    def indefinite(self, thing: Name) -> str:
        if not thing.name:
            return self._fill("a_thing", thing, thing.quality) if thing.quality else self.nameless(1)
        key = "some" if thing.is_plural else "some_of" if thing.number else "a"
        return self._fill(key if key in self._data else "a", thing, self._words(thing))

    def definite(self, thing: Name) -> str:
        if not thing.name:
            return self.the_one(thing, thing.quality) if thing.quality else self._data["this_one"]
        key = "the_plural" if thing.is_plural and "the_plural" in self._data else "the"
        return self._fill(key, thing, self._words(thing))

    def counted(self, thing: Name, count: int) -> str:
        thing = thing if thing.name else Name(self._data["thing"], thing.quality)
        if thing.number and (measures := self._data.get("measures")):
            measure = Name(measures["pair" if thing.number == "pair" else "other"])
            return measures["of"].format(measure=self.counted(measure, count), thing=self._words(thing))
        numbers = entries(self._data["numbers"])
        number = numbers[count - 1] if 0 < count <= len(numbers) else str(count)
        if count == 1:
            return self._data["counted"].format(count=self._one(thing, number), thing=self._words(thing))
        return self._data["counted"].format(count=number, thing=self._words(thing, plural=True))

    def nameless(self, count: int) -> str:
        return self._data["nameless"].format(self.counted(Name(), count))

    def the_one(self, thing: Name, quality: str) -> str:
        return self._fill("the_one", thing, self._agreeing(quality, thing))

    def the_one_at(self, thing: Name, side: str) -> str:
        return self._fill("the_one_at", thing, self.side(side))

    def said(self, said: Referent) -> str:
        """Return what was said of a thing as a noun phrase: "the drill is orange" gives "orange drill"."""
        claims = with_whole_names(claims_in(said.words))
        names = [term for term in claims if term.role is Role.NAMING and not term.negated]
        rest = [term for term in claims if term not in names]
        name_is_last = self._data["named"].endswith("{name}")
        words = spell(((term,) for term in (rest + names if name_is_last else names + rest)), self.language)
        if not said.owner:
            return words
        owned = self._data["yours" if said.owner == SPEAKER else "owned"].format(owner=said.owner.title(), words=words)
        return (self._data["not"].format(owned) if said.disowned else owned).strip()

    def side(self, side: str) -> str:
        return self._data["sides"][side]

    def relation(self, name: str, landmark: Name) -> str:
        return self._data["relations"][name].format(self._rewritten("oblique", self.definite(landmark)))

    def _one(self, thing: Name, number: str) -> str:
        """Where "one" is the article too, it agrees."""
        articles = [template.format("").strip() for template in self._by_gender("a")]
        return articles[self._is_feminine(thing)] if number == articles[0] else number

    def _words(self, thing: Name, plural: bool = False) -> str:
        name, quality = thing.name, self._agreeing(thing.quality, thing)
        if plural and not thing.number:
            name = self._plural(name)
        if (plural or thing.is_plural) and quality and "feminine_forms" in self._data:
            quality = self._rewritten("plurals", quality)
        return self._data["named"].format(name=name, quality=quality).strip()

    def _plural(self, name: str) -> str:
        """Where the head comes first, each word up to its complement changes: "pelotas de tenis"."""
        if "complement" not in self._data:
            return self._rewritten("plurals", name)
        head = re.sub(self._data["complement"], "", name)
        return " ".join(self._rewritten("plurals", word) for word in head.split()) + name[len(head) :]

    def _agreeing(self, quality: str, thing: Name) -> str:
        if not (quality and thing.name):
            return quality
        masculine = self._rewritten("masculine_forms", quality)
        return self._rewritten("feminine_forms", masculine) if self._is_feminine(thing) else masculine

    def _is_feminine(self, thing: Name) -> bool:
        by_ending = re.search(self._data.get("feminine_names", "$^"), thing.name or " ") is not None
        return by_ending if thing.feminine is None else thing.feminine

    def _fill(self, key: str, thing: Name, words: str) -> str:
        return self._by_gender(key)[self._is_feminine(thing)].format(words)

    def _by_gender(self, key: str) -> list[str]:
        return self._data[key] if isinstance(self._data[key], list) else [self._data[key]] * 2

    def _rewritten(self, rules: str, text: str) -> str:
        return rewriter(self._data.get(rules, ()))(text)
