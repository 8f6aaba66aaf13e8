"""A language's closed word classes. Every word that is in none of them is one that the robot may learn."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import product
from typing import Any, NamedTuple

from ...errors import SentenceError
from ..files import entries, language_file, rewriter
from ..text import COMMA, MARKS, QUESTION, STOP, Token, fold, words_of

# The classes whose words can be learned.
CONTENT = frozenset({"word", "size", "state", "opinion", "talk", "doing", "done"})
# Context rules look past these.
SKIPPED = frozenset({"filler", "hesitation"})
# An ending says nothing of a short word: "ring" and "mando" are no verbs.
MIN_LETTERS_BEFORE_ENDING = 3
# Less a letter, a shorter word is too often another word.
MIN_LETTERS_TO_DROP_ONE = 4

Tag = tuple[str, str]  # a class, and a value within it
_MARK_TAGS: dict[str, Tag] = {COMMA: ("comma", ""), STOP: ("stop", ""), QUESTION: ("question", "")}
_EDGE = Token("", 0, 0, "stop")


class _Rule(NamedTuple):
    tag: Tag
    after: frozenset[str]  # empty for anything
    before: frozenset[str]
    then: frozenset[str]  # the next word but one


class Lexicon:
    def __init__(self, code: str) -> None:
        data = language_file(code)
        self.code = code
        self.head_is_last: bool = data["head"] == "last"
        self.verb_is_last: bool = data["verb"] == "last"
        self.asks_by_inverting: bool = data.get("inverts") == "true"
        self.owner_follows: bool = data.get("owner") == "after"
        self.plural = re.compile(data.get("plural", "$^"))
        self.feminine, self.masculine = (re.compile(data.get(gender, "$^")) for gender in ("feminine", "masculine"))
        self.stock_phrases = [words_of(entry) for entry in entries(data.get("recogniser_noise", ""))]
        self._letters = re.compile(data.get("letters", "$^"))
        self._tags = _MARK_TAGS | dict(self._listed(data["words"]))
        self.tidy = rewriter(data["wording"].get("tidy", ()))
        self._kinds = {
            spelling: kind
            for kind, listing in data.get("kinds", {}).items()
            for entry in entries(listing)
            for spelling in _spellings(entry)
        }
        self._endings = [(tuple(entries(listing)), name) for name, listing in data.get("endings", {}).items()]
        self._contractions = {
            spelling: tuple(words_of(full))
            for short, full in data.get("contractions", {}).items()
            for spelling in _spellings(short)
        }
        self._rules = self._read_rules(data.get("contexts", ()))
        self._known = {word for entry in (*self._tags, *self._contractions) for word in entry.split()} - {*MARKS}
        self._slips = {
            slip: word
            for word, others in data.get("slips", {}).items()
            for slip in (*_slips_of(word), *entries(others))
            if slip not in self._known
        }
        self._longest: dict[str, int] = {}
        for first, *rest in map(str.split, self._tags):
            self._longest[first] = max(self._longest.get(first, 0), 1 + len(rest))

    def class_of(self, form: str) -> str:
        """Return the class of a word as it stands alone."""
        return self._tag_of(self._contractions.get(form, (form,))[0])[0]

    def kind_of(self, token: Token) -> str:
        """Return what a common word is about, such as "color". What it looks like is still to be learned."""
        return "size" if token.tag == "size" else self._kinds.get(token.form, "")

    def evidence(self, words: Iterable[str]) -> int:
        """Return how many of the words are listed in this language, or have letters that are typical of it."""
        return sum(
            word in self._tags or word in self._contractions or bool(self._letters.search(word)) for word in words
        )

    def tag(self, tokens: Sequence[Token]) -> list[Token]:
        """Return the tokens with their classes. A listed phrase becomes one token, and the longest wins."""
        spelled = [part for token in tokens for part in self._spelled_out(token)]
        forms, tagged, at = [token.form for token in spelled], [], 0
        while at < len(forms):
            size = min(self._longest.get(forms[at], 1), len(forms) - at)
            while size > 1 and " ".join(forms[at : at + size]) not in self._tags:
                size -= 1
            form = " ".join(forms[at : at + size])
            tagged.append(Token(form, spelled[at].start, spelled[at + size - 1].end, *self._tag_of(form)))
            at += size
        return self._in_context(tagged)

    def _spelled_out(self, token: Token) -> Iterable[Token]:
        form = self._slips.get(token.form, token.form)
        if form in self._contractions:
            return [token._replace(form=part) for part in self._contractions[form]]
        return [token if form is token.form else token._replace(form=form)]

    def _tag_of(self, form: str) -> Tag:
        if form in self._tags:
            return self._tags[form]
        if form.isdecimal():
            return "number", form[:6]
        for endings, name in self._endings:
            if form.endswith(endings, MIN_LETTERS_BEFORE_ENDING):
                return name, ""
        return "word", ""

    def _in_context(self, tokens: list[Token]) -> list[Token]:
        """Give a word that has several classes the one of the first rule that its neighbours meet."""
        following, ahead = [], (_EDGE, _EDGE)
        for token in reversed(tokens):
            following.append(ahead)
            ahead = ahead if token.tag in SKIPPED else (token, ahead[0])
        earlier = _EDGE
        for at, (token, (later, last)) in enumerate(zip(tokens, reversed(following), strict=True)):
            for rule in (*self._rules.get(token.form, ()), *self._rules.get(f"<{token.tag}>", ())):
                if _meets(earlier, rule.after) and _meets(later, rule.before) and _meets(last, rule.then):
                    token = tokens[at] = token._replace(tag=rule.tag[0], value=rule.tag[1])
                    break
            earlier = earlier if token.tag in SKIPPED else token
        return tokens

    def _listed(self, classes: dict[str, Any]) -> Iterator[tuple[str, Tag]]:
        """An accent may be left out, unless the word without it is listed too: "que" is not "qué"."""
        written: dict[str, Tag] = {}
        for name, listings in classes.items():
            for value, listing in listings.items() if isinstance(listings, dict) else [("", listings)]:
                for entry in (" ".join(words_of(choice)) for item in entries(listing) for choice in _choices(item)):
                    if written.setdefault(entry, (name, value)) != (name, value):
                        raise SentenceError(
                            f"{self.code}.yaml lists {entry!r} under {written[entry][0]} and {name}: "
                            "keep one, and give the other a rule under `contexts`"
                        )
        yield from ((fold(entry), tag) for entry, tag in written.items())
        yield from written.items()

    def _read_rules(self, contexts: Iterable[dict[str, str]]) -> dict[str, list[_Rule]]:
        def neighbours(listing: str) -> frozenset[str]:
            names = listing.replace("<content>", " ".join(f"<{name}>" for name in CONTENT))
            names = names.replace("<edge>", "<stop> <question> <comma>")
            return frozenset(f"{names} {fold(names)}".split())

        rules = defaultdict(list)
        for context in contexts:
            name, _, value = context["is"].partition(" ")
            rule = _Rule((name, value), *(neighbours(context.get(key, "")) for key in ("after", "before", "then")))
            for entry in entries(context["words"]):
                for key in {entry} if entry.startswith("<") else _spellings(entry):
                    rules[key].append(rule)
        return dict(rules)


@cache
def lexicon_of(code: str) -> Lexicon:
    return Lexicon(code)


def _meets(token: Token, wanted: frozenset[str]) -> bool:
    return not wanted or f"<{token.tag}>" in wanted or token.form in wanted


def _choices(entry: str) -> Iterator[str]:
    """Yield "close to" and "near to" for "close/near to"."""
    return map(" ".join, product(*(word.split("/") for word in entry.split())))


def _spellings(entry: str) -> set[str]:
    written = " ".join(words_of(entry)) or entry
    return {written, fold(written)}


def _slips_of(word: str) -> Iterator[str]:
    """Yield `word` with a letter doubled, two neighbours swapped, or an inner letter dropped."""
    for at, letter in enumerate(word):
        before, after = word[:at], word[at + 1 :]
        yield before + letter * 2 + after
        # "Set" is no slip for "est", but two letters can swap in only one way.
        if after and (before or len(after) == 1):
            yield before + after[0] + letter + after[1:]
        if before and after and len(word) >= MIN_LETTERS_TO_DROP_ONE:
            yield before + after
