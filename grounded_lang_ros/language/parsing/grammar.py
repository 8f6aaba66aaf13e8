"""Lark's LALR parser over word classes. A tree depends on the classes alone, so few are ever built."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, NamedTuple

import lark

from ...errors import SentenceError
from ..files import language_file

_SHARED = Path(__file__).with_name("phrases.lark").read_text("utf-8")
# Words of any other class stand between phrases.
PHRASE_CLASSES = frozenset(" ".join(re.findall("%declare (.*)", _SHARED)).lower().split())


class Node(NamedTuple):
    rule: str
    tokens: tuple[int, ...]  # the positions of its own
    children: tuple[Node, ...]
    first: int  # of all that it covers
    last: int


@lru_cache(maxsize=1 << 14)
def phrase_trees(code: str, classes: tuple[str, ...]) -> tuple[Node, ...]:
    return tuple(map(_node, _parser(code).parse(" ".join(classes)).children))


class _ClassLexer(lark.lexer.Lexer):
    def __init__(self, _: Any) -> None:
        pass

    def lex(self, classes: str) -> Iterator[lark.Token]:  # type: ignore[override]
        return (lark.Token(name.upper(), str(at)) for at, name in enumerate(classes.split()))


@cache
def _parser(code: str) -> lark.Lark:
    grammar = f"{_SHARED}\n{language_file(code).get('grammar', '')}"
    try:
        return lark.Lark(grammar, parser="lalr", lexer=_ClassLexer, keep_all_tokens=True, maybe_placeholders=False)
    except lark.exceptions.LarkError as error:
        raise SentenceError(f"{code}.yaml: the grammar is malformed: {error}") from error


def _node(tree: Any) -> Node:
    tokens = tuple(int(child) for child in tree.children if isinstance(child, lark.Token))
    children = tuple(_node(child) for child in tree.children if not isinstance(child, lark.Token))
    covered = [*tokens, *(at for child in children for at in (child.first, child.last))]
    return Node(str(tree.data), tokens, children, min(covered), max(covered))
