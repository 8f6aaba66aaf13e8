"""What the robot says, and how it knows its own voice."""

from __future__ import annotations

import re
from collections.abc import Iterable
from functools import cache

from .claims import as_name
from .files import language_code, language_file, languages
from .meaning import Term
from .text import MARKS, fold, words_of

MAX_CLAUSES_SPELLED = 8
# Shown as a person's description, so not the robot's voice.
_DESCRIPTIONS = ("affirm", "deny")


def phrase(key: str, language: str, **slots: object) -> str:
    """Return the reply `key` of the language's data file, with its slots filled."""
    return language_file(language_code(language))["replies"][key].format(**slots)


def answer_in(text: str, language: str) -> tuple[str, ...]:
    """Return what an answer settles, from the text that was written for it; nothing if it is no such text."""
    for key, sign in (("deny", "-"), ("affirm", "")):
        before, after = phrase(key, language, word="\0").split("\0")
        if text.startswith(before) and text.endswith(after):
            forms = text[len(before) : len(text) - len(after)].split()
            return (sign + forms[0],) if len(forms) == 1 else ()
    return ()


def join_words(forms: Iterable[str], language: str, conjunction: str = "and") -> str:
    """Return "red, round and small"; `conjunction` is "and" or "or"."""
    forms = list(forms)
    if len(forms) < 2:
        return "".join(forms)
    return _conjunction(conjunction, language).format(", ".join(forms[:-1]), forms[-1])


def spell(clauses: Iterable[Iterable[Term]], language: str) -> str:
    """Return the clauses of a sentence as a phrase: "red or green cube", "blue cube, not red"."""
    negation = _conjunction("not", language)
    # Each word of a name stands for all of it, which is said once.
    named = (dict.fromkeys(Term(term.form, term.negated) for term in map(as_name, clause)) for clause in clauses)
    listed = list(dict.fromkeys(tuple(terms) for terms in named if terms))
    affirmed: list[str] = []
    denied: list[str] = []
    for clause in listed[:MAX_CLAUSES_SPELLED]:
        forms = [negation.format(term.form) if term.negated else term.form for term in clause]
        (denied if any(term.negated for term in clause) else affirmed).append(join_words(forms, language, "or"))
    # Denials come last and stand apart, or "not" would seem to cover the words beside it.
    separator = ", " if sum(len(clause) > 1 for clause in listed) > 1 else " "
    spelled = ", ".join(filter(None, [separator.join(affirmed), *denied]))
    return f"{spelled} …" if len(listed) > MAX_CLAUSES_SPELLED else spelled


def is_reply(tokens: Iterable[str]) -> bool:
    """Return whether a sentence starts as one of the robot's replies, in any language and however punctuated."""
    return bool(_reply_pattern().match(fold(" ".join([token for token in tokens if token not in MARKS])) + " "))


def _conjunction(name: str, language: str) -> str:
    return language_file(language_code(language))["wording"][name]


@cache
def _reply_pattern() -> re.Pattern[str]:
    openings = [
        fold(" ".join(words_of(template.partition("{")[0])))
        for code in languages()
        for key, template in language_file(code)["replies"].items()
        if key not in _DESCRIPTIONS
    ]
    return re.compile("|".join(f"{opening} " for opening in openings))
