"""What the robot says."""

from __future__ import annotations

from collections.abc import Iterable

from .contract import Term


def phrase(key: str, language: str, **slots: object) -> str:
    known = {"affirm": "this is {word}", "deny": "this is not {word}"}
    return known[key].format(**slots) if key in known else " ".join(["thanks:", key, *map(str, slots.values())])


def join_words(forms: Iterable[str], language: str, conjunction: str = "and") -> str:
    return f" {conjunction} ".join(forms)


def spell(clauses: Iterable[Iterable[Term]], language: str) -> str:
    return " ".join(" or ".join("not " * term.negated + term.form for term in clause) for clause in clauses)
