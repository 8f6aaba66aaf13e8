"""Which words a sentence says of the object, which it denies, and which are alternatives."""

from __future__ import annotations

import math
from collections.abc import Iterator
from enum import IntEnum
from itertools import product
from typing import NamedTuple

from .contract import Intent, Term, TextSettings
from .grammar import SKIPPED, Grammar
from .text import COMMA, MARKS

Clause = tuple[Term, ...]
# "A red cube or a green ball" multiplies out to four clauses. Past this many, "or" joins only its two neighbours.
MAX_MULTIPLIED_CLAUSES = 32
TEACHING = (Intent.DESCRIBE, Intent.CORRECT)


class Reading(NamedTuple):
    grammar: Grammar
    tokens: list[str]
    symbols: str  # one for each token
    intent: Intent
    small_talk: bool


class Role(IntEnum):
    UNCLEAR = 0
    NAMING = 1  # "a red CUBE"
    QUALIFYING = 2  # "a RED cube"; "this is RED"


class Claim(NamedTuple):
    form: str
    negated: bool = False
    role: Role = Role.UNCLEAR


class _Unit(NamedTuple):
    """One affirmed word, or the words of one denied phrase: "not a red cube" is not red, or not a cube."""

    forms: list[str]
    negated: bool
    gap: str  # the symbols between the unit before and this one
    start: int  # the position of its first token


def clauses_of(reading: Reading) -> tuple[Clause, ...]:
    """Return what must hold of an object for the sentence to be true of it."""
    grammar = reading.grammar
    reading = _without_asides(reading)
    units = _units(reading, grammar.symbols_of("word"))
    if not units and reading.intent not in (Intent.IDENTIFY, *TEACHING):
        # "Is this an object?" then gets the answer for a word that was never taught.
        units = _units(reading, grammar.symbols_of("frame"))
    alternatives: list[list[_Unit]] = [[]]
    for unit in units:
        if alternatives[-1] and not unit.negated and grammar.pattern("or_phrase").fullmatch(unit.gap):
            alternatives.append([])
        alternatives[-1].append(unit)
    if len(alternatives) == 1 or math.prod(map(len, alternatives)) > MAX_MULTIPLIED_CLAUSES:
        return tuple(dict.fromkeys(_join_alternatives(units, grammar)))
    return _multiply_out([_join_alternatives(alternative, grammar) for alternative in alternatives])


def claims_of(reading: Reading, settings: TextSettings) -> list[Claim]:
    """Return each word that a description gives evidence about, in order."""
    grammar = reading.grammar
    if reading.small_talk:
        return []
    # Read as a bag of words, a correction would teach the opposite of what it says.
    if not settings.syntax and reading.intent is not Intent.CORRECT:
        forms = [form for token in reading.tokens if token not in MARKS for form in token.split()]
        return [Claim(form) for form in forms if not (settings.stop_words and grammar.is_in(form, "function"))]
    reading = _without_asides(reading)
    roles = _roles(reading)
    kept = grammar.symbols_of("word")
    units = _units(reading, kept if settings.stop_words else kept | grammar.symbols_of("function"))
    affirmed = {form for unit in units if not unit.negated for form in unit.forms}
    claims = []
    for unit in units:
        made = [
            Claim(form, unit.negated, roles.get(at, Role.UNCLEAR)) for at, form in enumerate(unit.forms, unit.start)
        ]
        if not unit.negated:
            claims += made
        elif doubted := [claim for claim in made if claim.form not in affirmed]:
            # A thing that is "not a yellow banana" may well be yellow, so only the head of the phrase is denied.
            claims.append(doubted[-1 if grammar.head_is_last else 0])
    return claims


def _without_asides(reading: Reading) -> Reading:
    """Blank out what is not said of the object: its background, its neighbours, the robot's name."""
    symbols = reading.symbols
    for start, end in _spans(reading.grammar, "aside", reading.symbols):
        symbols = symbols[:start] + SKIPPED * (end - start) + symbols[end:]
    return reading._replace(symbols=symbols)


def _roles(reading: Reading) -> dict[int, Role]:
    """Return, by position, the role of each word whose place in the sentence shows one."""
    grammar = reading.grammar
    roles: dict[int, Role] = {}
    for start, end in _spans(grammar, "noun_phrase", reading.symbols):
        roles |= dict.fromkeys(range(start, end), Role.QUALIFYING)
        roles[end - 1 if grammar.head_is_last else start] = Role.NAMING
    for span in _spans(grammar, "quality", reading.symbols):
        roles |= dict.fromkeys(range(*span), Role.QUALIFYING)
    return roles


def _units(reading: Reading, kept: set[str]) -> list[_Unit]:
    grammar, symbols = reading.grammar, reading.symbols
    words = grammar.symbols_of("word")
    denied = {at for span in _spans(grammar, "negation", symbols) for at in range(*span) if symbols[at] in words}

    units: list[_Unit] = []
    after = 0
    for at, symbol in enumerate(symbols):
        if symbol in kept:
            if at in denied and at - 1 in denied:
                units[-1].forms.extend(reading.tokens[at].split())
            elif at in denied:
                units.append(_Unit(reading.tokens[at].split(), True, symbols[after:at], at))
            else:
                units += [_Unit([form], False, symbols[after:at], at) for form in reading.tokens[at].split()]
            after = at + 1
    return units


def _spans(grammar: Grammar, name: str, symbols: str) -> Iterator[tuple[int, int]]:
    """Yield the bracketed part of each match of a pattern, or all of the match if it has none."""
    for match in grammar.pattern(name).finditer(symbols):
        yield match.span(match.lastindex or 0)


def _join_alternatives(units: list[_Unit], grammar: Grammar) -> list[Clause]:
    """Work backwards, since only its last "or" shows that "red, green or blue" is a list of alternatives."""
    either, article = grammar.symbols_of("or"), grammar.symbols_of("article")
    clauses: list[Clause] = []
    following, in_list = None, False
    for unit in reversed(units):
        terms = tuple(Term(form, unit.negated) for form in unit.forms)
        # "Not red or green" denies both.
        if following is None or unit.negated:
            in_list = False
        else:
            in_list = not either.isdisjoint(following.gap) or (in_list and set(following.gap) - article == {COMMA})
        clauses.append(terms + clauses.pop() if in_list else terms)
        following = unit
    return clauses[::-1]


def _multiply_out(alternatives: list[list[Clause]]) -> tuple[Clause, ...]:
    """Turn an "or" of phrases into clauses that all hold, less those that a shorter clause implies."""
    clauses = {frozenset(terms): terms for terms in (tuple(dict.fromkeys(sum(c, ()))) for c in product(*alternatives))}
    return tuple(clause for terms, clause in clauses.items() if not any(other < terms for other in clauses))
