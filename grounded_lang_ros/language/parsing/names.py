"""Which words of a phrase make one name: "coffee mug" in "a big red coffee mug", or "sopa de tomate"."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile

from ..meaning import Term, Words
from ..text import Token
from .lexicon import CONTENT, Lexicon

MAX_NAME_WORDS = 4
# "A dirty mug" and "a nice mug" are no names, but "a lunch box" and "a frying pan" are.
_IN_A_NAME = frozenset({"word", "talk", "doing", "done"})


def with_name(terms: dict[int, Term], tokens: Sequence[Token], lexicon: Lexicon) -> dict[int, Term]:
    """Mark the head of a phrase, and the words beside it that are of no known kind, as one name.

    `terms` has the content words by their positions among the tokens.
    """
    step = -1 if lexicon.head_is_last else 1
    head = max(terms) if lexicon.head_is_last else min(terms)

    def belongs(at: int) -> bool:
        return at in terms and tokens[at].tag in _IN_A_NAME and not (terms[at].kind or terms[at].negated)

    members = sorted(takewhile(belongs, range(head, head + step * MAX_NAME_WORDS, step)))
    if len(members) < 2 or any(token.tag in ("one", "thing") for token in tokens):
        return terms
    name = " ".join(terms[at].form for at in members)
    return terms | {at: replace(terms[at], name=name, modifies=at != head) for at in members}


def joined_by(head: Words, link: Token, other: Words, lexicon: Lexicon) -> tuple[Words, Words]:
    """Mark "taza" and "de café" as one name. After such a link a word names, though it could be a colour."""
    step = -1 if lexicon.head_is_last else 1
    first, second = (_name_in(head[::step], False), _name_in(other[::step], True))
    if not (first and second) or " " in link.form or len(first + second) > MAX_NAME_WORDS:
        return head, other
    parts = first[0].name or first[0].form, link.form, second[0].name or second[0].form
    name = lexicon.tidy(" ".join(parts[:: -1 if lexicon.verb_is_last else 1]))

    def marked(words: Words, members: list[Term]) -> Words:
        return tuple(
            (replace(clause[0], name=name, modifies=clause[0] is not first[0], kind=""),)
            if clause[0] in members
            else clause
            for clause in words
        )

    return marked(head, first), marked(other, second)


def _name_in(head_first: Words, may_be_a_color: bool) -> list[Term]:
    if not head_first or len(head_first[0]) > 1:
        return []
    [head] = head_first[0]
    if head.negated or head.kind not in ("", "color" * may_be_a_color):
        return []
    return [clause[0] for clause in head_first if clause[0].name == head.name] if head.name else [head]


def defined_word(tokens: Sequence[Token], lexicon: Lexicon) -> Term | None:
    """Read "mustard is not a colour" or "is mustard a colour?", which are about a word and no thing."""
    tokens = [token for token in tokens if token.tag not in ("opener", "ask")]
    if lexicon.owner_follows:  # "est-elle"
        tokens = [token for at, token in enumerate(tokens) if not _is_inverted(tokens, at)]
    lead = list(takewhile(lambda token: token.tag in ("be", "not") or token.value in ("a", "the"), tokens))
    word = list(takewhile(lambda token: token.tag in CONTENT | {"of"}, tokens[len(lead) :]))
    rest = [token for token in lead if token.tag in ("be", "not")] + tokens[len(lead) + len(word) :]
    shape = sorted(token.tag for token in rest if token.tag != "not")
    negated = len(shape) < len(rest)
    if not word or "of" in (word[0].tag, word[-1].tag):
        return None
    # Hindi needs no article, but "लाल रंग है" and "लाल रंग नहीं है" are said of things.
    is_bare = shape == ["be", "kind"] and lexicon.verb_is_last and negated and not lexicon.kind_of(word[-1])
    if not is_bare and (shape != ["be", "determiner", "kind"] or not any(token.value == "a" for token in rest)):
        return None
    kind = next(token.value for token in rest if token.tag == "kind")
    return Term(" ".join(token.form for token in word), negated, kind=kind)


def _is_inverted(tokens: Sequence[Token], at: int) -> bool:
    return at > 1 and tokens[at].tag == "pronoun" and tokens[at - 1].tag == "be"
