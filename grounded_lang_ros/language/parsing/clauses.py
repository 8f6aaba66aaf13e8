"""Where one clause ends and the next begins. Speech has few commas, so the words must show it too."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from .phrases import Phrase

NOMINAL = frozenset({"thing", "place", "person", "scene", "talk"})
VERBAL = frozenset({"be", "was", "has", "call", "verb", "fetch", "see", "exists"})
REPLIES = frozenset({"yes", "no", "sorry", "wrong", "skip"})
_OPENING = frozenset({"fetch", "where", "what", "which", "count", "ask", "undo", "opener"})
_JOINERS = frozenset({"stop", "question", "comma", "and"})


@dataclass
class Clause:
    phrases: list[Phrase] = field(default_factory=list)
    joiner: str = "stop"  # what stands before it: "stop", "comma", "and", "but", "or", or nothing
    asked: bool = False  # a question mark ends it

    @property
    def tags(self) -> set[str]:
        return {phrase.tag for phrase in self.phrases}


def split_clauses(phrases: Iterable[Phrase], verb_is_last: bool) -> Iterator[Clause]:
    listed = [phrase for phrase in phrases if phrase.tag != "address"]
    clause, tags = Clause(), set[str]()
    for at, phrase in enumerate(listed):
        if phrase.tag in _JOINERS:
            joiner = phrase.value or phrase.tag.replace("question", "stop")
            if clause.phrases:
                clause.asked = phrase.tag == "question"
                yield clause
            clause, tags = Clause(joiner=joiner if clause.phrases or joiner != "comma" else clause.joiner), set()
            continue
        if clause.phrases and _starts_anew(clause.phrases[-1], tags, listed[at : at + 3], verb_is_last):
            yield clause
            clause, tags = Clause(joiner=""), set()
        clause.phrases.append(phrase)
        tags.add(phrase.tag)
    if clause.phrases:
        yield clause


def _starts_anew(last: Phrase, tags: set[str], ahead: list[Phrase], verb_is_last: bool) -> bool:
    phrase, following = ahead[0], [other.tag for other in ahead[1:] if other.tag != "not"][:1]
    if last.tag in REPLIES or phrase.tag in REPLIES:
        return True
    if verb_is_last:
        return last.tag in VERBAL and phrase.tag in NOMINAL and not tags.isdisjoint(NOMINAL)
    if tags.isdisjoint(VERBAL) or last.tag not in NOMINAL:
        return False
    if phrase.tag == "be":  # "this is a mug is it white"; "no es rojo es azul"
        return tags.isdisjoint({"what", "which", "where", "fetch", "count", "see", "ask"}) and last.tag == "thing"
    is_subject = phrase.tag == "person" or bool(phrase.referent.pointing or phrase.referent.article == "the")
    return phrase.tag in _OPENING or (is_subject and not VERBAL.isdisjoint(following) and last.tag != "person")
