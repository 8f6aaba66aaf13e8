"""What a description says of its one object: the words that are evidence for the learner."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import reduce
from operator import and_

from .meaning import NOTHING, TEACHING, Act, Intent, Referent, Role, Term, Words


def about_one_object(acts: Iterable[Act]) -> list[Act]:
    """Return the acts that are about the object of the first: not "and that one is green", nor "the bowl is green"."""
    kept: list[Act] = []
    presented = False
    named: set[str] = set()
    for act in acts:
        subject = act.subject
        is_elsewhere = subject.pointing == "that" or (not subject.pointing and named.isdisjoint(subject.forms))
        is_another = presented and act.intent in TEACHING and is_elsewhere
        if subject.pointing != "other" and act.kind != "leave" and not is_another:
            kept.append(act)
            named |= act.said.forms
            presented |= subject.pointing == "this" and act.intent in TEACHING
    return kept


def said_in(acts: Iterable[Act]) -> Referent:
    return reduce(and_, (act.said for act in acts), NOTHING)


def claims_of(acts: Sequence[Act]) -> list[Term]:
    """Return each word that the acts affirm or deny, in order."""
    return claims_in(tuple(clause for act in acts for clause in (*act.subject.words, *act.predicate.words)))


def claims_in(words: Words) -> list[Term]:
    affirmed = {term.form for clause in words for term in clause if not term.negated}
    claims = []
    for clause in words:
        # What is "not a tennis ball" may well be a ball.
        doubted = [as_name(term) for term in clause if term.negated and not term.modifies]
        doubted = [term for term in doubted if term.form not in affirmed]
        # And what is "not a yellow banana" may well be yellow, so only the name is denied.
        denied = doubted if len(doubted) == 1 else [term for term in doubted if term.role is Role.NAMING][:1]
        claims += [term for term in clause if not term.negated] + denied
    return claims


def as_name(term: Term) -> Term:
    """Return the name of several words that a term is a part of, as one term; or the term itself."""
    return replace(term, form=term.name, role=Role.NAMING, name="", modifies=False) if term.name else term


def with_whole_names(terms: Iterable[Term]) -> list[Term]:
    """Return the terms with "coffee mug" in the place of "coffee" and "mug"."""
    return [as_name(term) for term in terms if not term.modifies]


def is_correction(acts: Iterable[Act]) -> bool:
    """A description that goes on to deny something, as in "it is a lime, it is not ripe", overrules nobody."""
    return next((act.intent for act in acts if act.intent in TEACHING), None) is Intent.CORRECT
