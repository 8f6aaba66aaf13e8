"""Questions and requests about views, answered in words. The Python API and the robot both come here."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace

from ..errors import SentenceError
from ..language import Act, Intent, Referent, Sentence, Term, join_words, phrase, spell
from ..language.claims import said_in
from ..language.meaning import Words
from ..language.parsing.lexicon import CONTENT, lexicon_of
from ..language.parsing.requests import as_requests
from ..language.text import words_of
from .answers import Answer
from .reference import VERDICTS, YES, Resolver
from .trained import Trained


@dataclass(frozen=True)
class Matches:
    """What a request came to."""

    matches: list[tuple[int, float]]  # each view's number and probability, best first
    untaught: tuple[str, ...] = ()
    not_understood: tuple[str, ...] = ()


def question_in(sentence: Sentence, text: str) -> Referent:
    """Return all that a sentence says of one object, for a caller who knows that it is a question about that."""
    if any(act.defined for act in sentence.acts):
        raise SentenceError(f"{text!r} is about a word and not a thing: `words` lists each word's kind")
    said = said_in(sentence.acts)
    if not said.is_described:  # "nice" alone is other talk, but it can be asked about
        forms = (form for form in words_of(text) if lexicon_of(sentence.language).class_of(form) in CONTENT)
        said = Referent(tuple((Term(form),) for form in forms))
    if not said.is_described:
        raise SentenceError(f"{text!r} has no word to ask about: name a colour, a shape or a thing")
    return said


def requests_in(trained: Trained, sentence: Sentence, text: str) -> list[Act]:
    """Return a sentence's acts for a caller who knows that it asks for something."""
    acts = as_requests(sentence.acts)
    if not any(act.intent is Intent.FIND for act in acts):
        raise SentenceError(f"{text!r} has no word to ask about: name a colour, a shape, a thing or a place")
    return with_shared_names(trained, sentence.language, acts)


def with_shared_names(trained: Trained, language: str, acts: Sequence[Act]) -> list[Act]:
    """ "The red and the blue cup" are two cups. Only the taught words show that "the red" names no thing."""

    def names(act: Act) -> Words:
        return tuple(c for c in act.subject.words if not trained.quality_of(trained.lookup_term(c[0], language)))

    shared = list(acts)
    for at in (at for at in range(1, len(acts)) if acts[at].kind == "another"):
        for own, other in ((at - 1, at), (at, at - 1)):
            if not names(shared[own]):
                shared[own] = replace(shared[own], subject=shared[own].subject & Referent(names(shared[other])))
    return shared


def answer(resolver: Resolver, number: int, predicate: Referent, placed_by: Sequence[str] = ()) -> Answer:
    """Say whether a predicate holds of one of the resolver's views.

    `placed_by` are the words for which general knowledge picked out that view, or a landmark.
    """
    language, untaught = resolver.context.language, resolver.untaught(predicate, sizes_are_words=True)
    if untaught or resolver.has_unknown_owner(predicate):
        return Answer("unknown", 0.5, complaint(resolver, predicate, untaught), untaught)
    level, probability = resolver.holds(predicate)[:, number].tolist()
    verdict, words = VERDICTS[level], predicate.words
    if level == YES and any(len(clause) > 1 for clause in words):  # asked "red or blue?", it says which
        words = tuple(tuple(t for t in clause if resolver.truth(((t,),))[0, number] == YES) for clause in words)
    key = f"{verdict}_there" if predicate.places or predicate.owner or not words else verdict
    judged = resolver.general((term for clause in words for term in clause), [number])
    general = tuple(dict.fromkeys((*placed_by, *judged)))
    replies = [
        phrase(key, language, words=spell(words, language)),
        basis(resolver.trained, general, language) if general or (words and verdict != "unknown") else "",
        not_understood(predicate.unplaced, language),
    ]
    return Answer(verdict, probability, " ".join(filter(None, replies)), general=general)


def basis(trained: Trained, general: Sequence[str], language: str) -> str:
    """Say what an answer goes by. With no prior there is only teaching, and nothing to say."""
    if general:
        return phrase("by_general", language, words=join_words(general, language))
    return "" if trained.without_prior is trained else phrase("by_teaching", language)


def find(resolver: Resolver, act: Act, among: Sequence[int] | None = None) -> Matches:
    subject = act.subject
    untaught = tuple(dict.fromkeys(form for one in (subject, *act.excluded) for form in resolver.untaught(one)))
    unplaced = tuple(part for one in subject.with_landmarks() for part in one.unplaced)
    # To pass over "that Anna washed" would make any bowl a match. A place, though, picks one out by itself.
    if untaught or (unplaced and not subject.places):
        return Matches([], untaught, unplaced)
    return Matches(resolver.ranked(subject, act.excluded, among), (), unplaced)


def left_over(acts: Sequence[Act]) -> tuple[str, ...]:
    """Return the clauses beside a request that had something to say, and were not understood as a part of it."""
    return tuple(act.text for act in acts if act.intent is Intent.NONE and act.said.words)


def complaint(resolver: Resolver, referent: Referent, untaught: Sequence[str]) -> str:
    """Return the reply that names why a referent cannot be judged; empty if it can."""
    language = resolver.context.language
    if untaught:
        return phrase("untaught", language, words=join_words(untaught, language))
    return phrase("whose", language) if resolver.has_unknown_owner(referent) else ""


def not_understood(parts: Sequence[str], language: str) -> str:
    return phrase("not_understood", language, words="; ".join(parts)) if parts else ""


def of_one_view(referent: Referent) -> Referent:
    """With no other object to compare it with, a view's place cannot be judged."""
    names = tuple(
        " ".join(term.form for one in place.landmarks for term in one.terms) or place.name for place in referent.places
    )
    return replace(referent, places=(), unplaced=referent.unplaced + names)
