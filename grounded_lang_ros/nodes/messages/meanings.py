"""A sentence's readings as JSON, so that the language node alone has to parse it."""

from __future__ import annotations

from collections.abc import Sequence

import msgspec

from ...language import Sentence

_DECODER = msgspec.json.Decoder(tuple[Sentence, ...])


def meaning_text(sentences: Sequence[Sentence]) -> str:
    return msgspec.json.encode(sentences).decode()


def meaning_from(text: str) -> tuple[Sentence, ...]:
    return _DECODER.decode(text)
