"""Knowing a request again, so that a retry is stored once, and only on the object that was first meant."""

from __future__ import annotations

import hashlib
import json
import uuid
from dataclasses import dataclass

# With no id, the same request counts as a retry for this long after it timed out.
RETRY_S = 60.0
KEPT_REQUESTS = 10_000


@dataclass(frozen=True)
class Try:
    key: str
    has_id: bool
    uid: str  # of the description, the same at every try
    first_s: float  # when the first try came


class Retries:
    def __init__(self) -> None:
        self._unsettled: dict[str, tuple[Try, float]] = {}

    def begin(self, request_id: str, content: object, arrived_s: float) -> Try:
        # Not the id alone: two programs that both count from 1 must not swallow each other's sentences.
        key = hashlib.sha256(json.dumps([request_id, content]).encode()).hexdigest()[:32]
        begun, until_s = self._unsettled.pop(key, (None, 0.0))
        if begun is None or (arrived_s > until_s and not request_id):
            begun = Try(key, bool(request_id), key if request_id else uuid.uuid4().hex, arrived_s)
        # With no id, the same words while the first are still under way may well be meant twice.
        if request_id:
            self.unanswered(begun, arrived_s)
        return begun

    def unanswered(self, begun: Try, now_s: float) -> None:
        self._unsettled[begun.key] = (begun, now_s + RETRY_S)
        if len(self._unsettled) > KEPT_REQUESTS:
            del self._unsettled[next(iter(self._unsettled))]

    def answered(self, begun: Try) -> None:
        if begun.has_id:
            self._unsettled.pop(begun.key, None)
