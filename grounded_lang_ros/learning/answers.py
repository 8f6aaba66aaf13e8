"""What a learner gives back."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

from ..view import View

Verdict = Literal["yes", "no", "unknown"]


@dataclass(frozen=True)
class Answer:
    verdict: Verdict
    probability: float  # that the phrase is true; 0.5 where it has an untaught word
    reply: str  # a sentence, in the question's language
    untaught: tuple[str, ...] = ()
    general: tuple[str, ...] = ()  # the words that were judged by the prior's general knowledge, and not by teaching


@dataclass(frozen=True)
class Match:
    view: View
    probability: float


@dataclass(frozen=True)
class Label:
    word: str
    kind: str
    probability: float
    language: str
    general: bool = False  # it comes from the prior's general knowledge, and not from teaching


@dataclass(frozen=True)
class Entry:
    """A word of the vocabulary."""

    word: str
    language: str
    kind: str  # "color", "shape", "object", "size", "pattern", or "none" where nothing visible predicts it
    reliability: float
    mentions: int
    positives: int
    negatives: int
    links: tuple[str, ...]  # the same word in other languages
    kind_is_guess: bool = False  # its examples are too few, or too alike, to show its kind


@dataclass(frozen=True)
class Question:
    view: View
    word: str
    language: str
    text: str
