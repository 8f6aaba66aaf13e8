"""What a run of phrases says of one object, with each denial applied to the right words."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from ..meaning import NOTHING, Referent, Role
from .lexicon import Lexicon
from .phrases import Phrase

ABOUT_PEOPLE = frozenset({"person", "verb", "see", "exists"})


def read_predicate(phrases: Sequence[Phrase], lexicon: Lexicon, strict: bool = True) -> Referent:
    """Return all that the phrases say of one object, with each denial applied."""
    said, named = NOTHING, False
    for at, phrase in enumerate(phrases[: end_of_predicate(phrases) if strict else None]):
        if phrase.tag not in ("thing", "place"):
            continue
        if is_negated(phrases, at, lexicon):
            said &= _denied(phrase.referent, lexicon, goes_on=at == 1 and not strict)
        elif (
            named
            and phrases[at - 1].value != "shape"
            and phrase.referent.article
            and phrase.referent.words
            and not lexicon.verb_is_last
        ):
            said &= Referent(unplaced=(" ".join(term.form for term in phrase.referent.terms),))
        else:
            said, named = said & phrase.referent, named or bool(phrase.referent.words)
    return said


def _denied(referent: Referent, lexicon: Lexicon, goes_on: bool) -> Referent:
    """What is "not light blue" may well be blue. With no verb, "not red blue" goes on to say what it is."""
    words = referent.words
    if len(words) < 2 or referent.article or referent.owner or referent.pointing or lexicon.verb_is_last:
        return ~referent
    if goes_on:
        return ~Referent(words[:1]) & replace(referent, words=words[1:])
    return ~replace(referent, words=words[:-1] if lexicon.head_is_last else words[1:])


def end_of_predicate(phrases: Sequence[Phrase]) -> int:
    """ "This is the beaker I drink from" ends at "I"."""
    return next((at for at, phrase in enumerate(phrases) if phrase.tag in ABOUT_PEOPLE | {"was"}), len(phrases))


def is_negated(phrases: Sequence[Phrase], at: int, lexicon: Lexicon) -> bool:
    if lexicon.verb_is_last and at + 1 < len(phrases) and phrases[at + 1].tag == "not":
        return True
    is_other = phrases[at].referent.pointing == "other"  # "not that one the other one"
    for before in range(at - 1, -1, -1):
        if phrases[before].tag == "not":
            return not (lexicon.verb_is_last and before and phrases[before - 1].referent.is_described)
        if phrases[before].referent.is_described or (is_other and phrases[before].referent.pointing):
            break
    return False


def as_quality(predicate: Referent) -> Referent:
    """With no article, what a thing is said to be qualifies it: "this is light green"."""
    if predicate.article or predicate.owner or len(predicate.words) > 3:
        return predicate
    if any(term.role is Role.NAMING and term.negated for term in predicate.terms):
        return predicate
    # But nothing shows whether the last word of "this is tomato soup" names.
    roles = {Role.NAMING: Role.UNCLEAR}
    words = tuple(
        tuple(replace(t, role=roles.get(t.role, Role.QUALIFYING)) for t in clause) for clause in predicate.words
    )
    return replace(predicate, words=words)


def all_words(phrases: Sequence[Phrase]) -> Referent:
    """Return the words of a clause that is no lesson, for a program that gives it as a description all the same."""
    if any(phrase.tag == "not" for phrase in phrases):
        return NOTHING
    return Referent(tuple(clause for p in phrases if p.tag in ("thing", "talk") for clause in p.referent.words))
