"""Speech as it was meant: without fillers, repeats, and the words that the speaker took back."""

from __future__ import annotations

from collections.abc import Sequence

from ..text import MARKS, Token
from .lexicon import CONTENT, SKIPPED, Lexicon

MAX_REPEATED_TOKENS = 4
# How far back a speaker goes to start again.
MAX_RETRACED_TOKENS = 10
MAX_FALSE_START_LETTERS = 2
_REPLACEABLE = CONTENT | {"side", "rank", "number", "ordinal"}
_RESTARTS = {"determiner", "pronoun", "at", "relation", "fetch", "be", "of", "to"}
_UNFINISHED = {"determiner", "pronoun", "at", "relation", "of", "to"}


def without_stock_phrases(tokens: list[Token], lexicon: Lexicon) -> list[Token]:
    """In silence, a recogniser writes the closing lines of the videos that it was trained on. Cut from there on."""
    forms = [token.form for token in tokens]
    for phrase in lexicon.stock_phrases:
        for at in (at for at, form in enumerate(forms) if form == phrase[0]) if phrase[0] in forms else ():
            if forms[at : at + len(phrase)] == phrase:
                return tokens[:at]
    return tokens


def without_vocatives(tokens: list[Token], text: str, lexicon: Lexicon) -> list[Token]:
    """Only its capital shows that the last word of "this is a wrench, Sam" is no part of the lesson."""

    def is_a_name(at: int) -> bool:
        earlier, _, own = (text[token.start : token.end] for token in tokens[at - 2 : at + 1])
        is_last = all(after.form in MARKS for after in tokens[at + 1 : at + 2])
        return is_last and own.istitle() and earlier.islower() and lexicon.class_of(tokens[at].form) == "word"

    names = {at for at in range(2, len(tokens)) if tokens[at - 1].form == "," and is_a_name(at)}
    return [token for at, token in enumerate(tokens) if at not in names and at + 1 not in names]


def fluent(tokens: Sequence[Token]) -> list[Token]:
    return _repaired(_without_repeats(_without_fillers(tokens)))


def _without_fillers(tokens: Sequence[Token]) -> list[Token]:
    """The pauses around an "um" go with it."""
    return [
        token
        for at, token in enumerate(tokens)
        if token.tag not in SKIPPED
        and not (token.form == "," and any(near.tag == "hesitation" for near in tokens[max(at - 1, 0) : at + 2]))
    ]


def _without_repeats(tokens: list[Token]) -> list[Token]:
    kept: list[Token] = []
    forms: list[str] = []
    for token in tokens:
        is_short = kept and kept[-1].tag == "word" and len(forms[-1]) <= MAX_FALSE_START_LETTERS and forms[-1].isascii()
        if is_short and token.form.startswith(forms[-1]):  # "a wh white mug"
            del kept[-1], forms[-1]
        kept.append(token)
        forms.append(token.form)
        if token.form in forms[-MAX_REPEATED_TOKENS - 2 : -1] and token.form not in MARKS:
            repeated = _repeated(forms)
            del kept[repeated], forms[repeated]
    return kept


def _repeated(forms: list[str]) -> slice:
    """Return the place of the first saying of what `forms` ends with, if that was said twice in a row."""
    for size in range(1, MAX_REPEATED_TOKENS + 1):
        for pause in ([], [","]):
            start = -2 * size - len(pause)
            if forms[start:-size] == forms[-size:] + pause:
                return slice(start, -size)
    return slice(0, 0)


def _repaired(tokens: list[Token]) -> list[Token]:
    """Turn "a black, sorry, white mug" into "a white mug"."""
    kept: list[Token] = []
    at = 0
    while at < len(tokens):
        end = at
        while end < len(tokens) and (tokens[end].tag in ("sorry", "no", "opener") or tokens[end].form == ","):
            end += 1
        if any(token.tag in ("sorry", "no") for token in tokens[at:end]):
            start = _retraced(kept, tokens[end : end + MAX_RETRACED_TOKENS])
            if start is not None:
                del kept[start:]
                at = end
                continue
            if kept and kept[-1].tag in _UNFINISHED and all(token.tag != "no" for token in tokens[at:end]):
                at = end  # "a, I mean, mug"
                continue
        kept += tokens[at : max(end, at + 1)]
        at = max(end, at + 1)
    return kept


def _retraced(said: list[Token], repair: list[Token]) -> int | None:
    """Return where the words begin that `repair` replaces. People go back to the slip and go on from there (Levelt)."""
    if not (said and repair):
        return None
    said = said[: len(said) - (said[-1].tag == "stop")] or said  # a recogniser ends a sentence at any pause
    if repair[0].tag in _REPLACEABLE:
        count = next((at for at, token in enumerate(repair) if token.tag not in _REPLACEABLE), len(repair))
        end = start = len(said) - (said[-1].tag in ("be", "one"))
        while start > max(end - count, 0) and said[start - 1].tag in _REPLACEABLE:
            start -= 1
        return start if start < end else None
    for start in range(len(said) - 1, max(len(said) - MAX_RETRACED_TOKENS, 0) - 1, -1):
        if said[start].tag in ("stop", "question"):
            break
        # "This is a mug, sorry, I have to go" takes nothing back.
        if said[start].tag == repair[0].tag in _RESTARTS and repair[0].value not in ("me", "you"):
            # In "get the red cup, no, the blue one" the cup still stands, so that is left to the discourse.
            is_request = any(token.tag == "fetch" for token in said[max(start - 3, 0) : start])
            return None if is_request and repair[0].value == "the" and said[-1].tag != "determiner" else start
    return None
