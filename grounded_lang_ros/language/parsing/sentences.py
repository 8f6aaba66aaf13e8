"""What a sentence means, and in which language."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache

from ...errors import SentenceError
from ..files import language_code, languages
from ..meaning import Act, Intent, Sentence
from ..replies import is_reply
from ..text import MARKS, Token, clean, tokenize, words_of
from .clauses import split_clauses
from .cores import PEOPLE
from .discourse import read_acts
from .fluency import fluent, without_stock_phrases, without_vocatives
from .lexicon import lexicon_of
from .phrases import PhraseReader
from .requests import gather_requests

MAX_CHARACTERS = 5000
# This many of another language's grammar words overrule the language that was chosen, if that has fewer.
PLAIN_EVIDENCE = 2

# What decoders leave for bytes of another encoding: NUL, lone surrogates and the replacement character.
_NOT_TEXT = re.compile("[\0\ud800-\udfff\ufffd]")


def check_text(text: str, language: str | None = None) -> None:
    """Raise SentenceError if `text` is empty or too long, or if `language` is given and has no data file."""
    if not isinstance(text, str):
        raise SentenceError(f"a sentence must be text, not {type(text).__name__}")
    if len(text) > MAX_CHARACTERS:
        raise SentenceError(f"the sentence has {len(text)} characters and the limit is {MAX_CHARACTERS}: shorten it")
    if not text.strip():
        raise SentenceError("the sentence is empty: say something, such as 'this is a yellow banana'")
    if _NOT_TEXT.search(text):
        raise SentenceError("the sentence holds bytes that are not text: send it as UTF-8")
    if language:
        language_code(language)


def parse(text: str, language: str | None = None, default: str = "en") -> Sentence:
    """Return what `text` means. Without `language` it is detected, and `default` wins a tie.

    >>> [act] = parse("bring me the mug behind the bowl").acts
    >>> act.intent.value, [place.name for place in act.subject.places]
    ('find', ['behind'])
    """
    return likeliest(readings(text, language), lambda *_: False, language_code(default))


def readings(text: str, language: str | None = None, name: str = "") -> tuple[Sentence, ...]:
    """Return what `text` means in each language that it may be in. `name` is the robot's, besides "robot"."""
    likely = tuple(_read(text, code, name) for code in likely_languages(text, language))
    if any(sentence.intent is not Intent.NONE for sentence in likely):
        return likely
    # "A red car" has two French grammar words and one English.
    evidence = _evidence(text)
    codes = [code for code, count in evidence.items() if 0 < count == max(evidence.values()) - 1]
    others = {code: _read(text, code, name) for code in codes}
    others = {code: other for code, other in others.items() if any(map(_has_an_article, other.acts))}
    if language:
        return (others[code],) if (code := language_code(language)) in others else likely
    return (*likely, *(replace(other, is_long_shot=True) for other in others.values()))


def _has_an_article(act: Act) -> bool:
    return act.intent is not Intent.NONE and bool(act.said.article)


def likeliest(sentences: Sequence[Sentence], is_taught: Callable[[str, str], object], *preferred: str) -> Sentence:
    """Choose among `readings` by the words that were taught in each language, and then in the order `preferred`."""

    def merit(sentence: Sentence) -> tuple[object, ...]:
        terms = (term for act in sentence.acts for one in act.said.with_landmarks() for term in one.terms)
        taught = sum(bool(is_taught(term.form, sentence.language)) for term in terms)
        is_spoken = sentence.language == next(filter(None, preferred), "")
        odds = 0 if not sentence.is_long_shot else 1 if is_spoken else -1
        return odds, taught, *(sentence.language == code for code in preferred)

    return max(sentences, key=merit) if len(sentences) > 1 else sentences[0]


def likely_languages(text: str, language: str | None = None) -> Sequence[str]:
    """Return the languages with the most grammar words in `text`. "Taza morada" has none, so it may be in any."""
    check_text(text, language)
    evidence, chosen = _evidence(text), language and language_code(language)
    most = max(evidence.values())
    if chosen and (evidence[chosen] == most or most < PLAIN_EVIDENCE):
        return (chosen,)
    return tuple(code for code, count in evidence.items() if count == most)


@lru_cache(maxsize=1024)
def _evidence(text: str) -> Mapping[str, int]:
    words = [token.form for token in _tokens(text)[1] if token.form not in MARKS]
    return {code: lexicon_of(code).evidence(words) for code in languages()}


@lru_cache(maxsize=16)
def _tokens(text: str) -> tuple[str, list[Token]]:
    cleaned = clean(text)
    return cleaned, tokenize(cleaned)


@lru_cache(maxsize=1024)
def _read(text: str, code: str, name: str) -> Sentence:
    (cleaned, tokens), lexicon = _tokens(text), lexicon_of(code)
    if is_reply(token.form for token in tokens):
        return Sentence(code, ())
    tokens = _with_name(without_stock_phrases(tokens, lexicon), words_of(name))
    tokens = fluent(lexicon.tag(without_vocatives(tokens, cleaned, lexicon)))
    viewer = next((PEOPLE[token.value] for token in tokens if token.tag == "viewpoint"), "")
    tokens = [token for token in tokens if token.tag != "viewpoint"]
    reader = PhraseReader(cleaned, tokens, lexicon, viewer)
    clauses = list(split_clauses(reader.phrases(0, len(tokens)), lexicon.verb_is_last))
    acts = gather_requests(read_acts(clauses, reader))
    return Sentence(code, tuple(acts), addressed=any(token.tag == "address" for token in tokens))


def _with_name(tokens: list[Token], name: list[str]) -> list[Token]:
    """Every language knows the word "robot", so the robot's own name is read as that."""
    named = list(tokens)
    for at in range(len(tokens)) if name else ():
        if [token.form for token in tokens[at : at + len(name)]] == name:
            named[at : at + len(name)] = [token._replace(form="robot") for token in tokens[at : at + len(name)]]
    return named
