"""Why a request could not be met. The codes are those of `msg/Status.msg`."""

from __future__ import annotations

from dataclasses import dataclass
from enum import IntEnum

from ..errors import FrameError, GroundedLangError, MemoryFileError, NoTableError


class Code(IntEnum):
    OK = 0
    NO_CAMERA = 1
    NO_TABLE = 2
    NO_OBJECT = 3
    AMBIGUOUS = 4
    STALE_FRAME = 5
    EMPTY_SENTENCE = 6
    BAD_REQUEST = 7
    NOT_A_DESCRIPTION = 8
    LEARNING_OFF = 9
    MEMORY_ERROR = 10
    UNAVAILABLE = 11
    INTERNAL_ERROR = 12
    STILL_LOOKING = 13
    IN_HAND = 14


@dataclass(frozen=True)
class Status:
    code: Code = Code.OK
    message: str = ""
    candidates: tuple[str, ...] = ()  # object ids, where the code is AMBIGUOUS

    @classmethod
    def of(cls, error: Exception) -> Status:
        if isinstance(error, Refusal):
            return error.status
        if isinstance(error, MemoryFileError):
            return cls(Code.MEMORY_ERROR, f"{error}. Nothing was changed.")
        if isinstance(error, GroundedLangError):
            return cls(Code.BAD_REQUEST, str(error))
        return cls(Code.INTERNAL_ERROR, f"{type(error).__name__}: {error}. The node's log has the details.")

    @classmethod
    def of_frame(cls, error: FrameError) -> Status:
        """Return the status of a frame that could not be searched for objects."""
        return cls(Code.NO_TABLE if isinstance(error, NoTableError) else Code.NO_CAMERA, str(error))

    @property
    def reply_key(self) -> str:
        """Name the reply that tells a person of this failure in their own language."""
        return _REPLY_KEYS.get(self.code, "failed")


class Refusal(GroundedLangError):
    def __init__(self, code: Code, message: str, candidates: tuple[str, ...] = ()) -> None:
        super().__init__(message)
        self.status = Status(code, message, candidates)


def require_learning(learning: bool) -> None:
    if not learning:
        raise Refusal(Code.LEARNING_OFF, "learning is turned off: set the learner's parameter `learning` to true")


def require_text(text: str) -> None:
    if not any(character.isalnum() for character in text):
        raise Refusal(Code.EMPTY_SENTENCE, "the sentence is empty: put what you want to say in `text`")


_REPLY_KEYS = {
    Code.NO_CAMERA: "no_camera",
    Code.STALE_FRAME: "no_camera",
    Code.NO_TABLE: "no_table",
    Code.NO_OBJECT: "no_object",
    Code.AMBIGUOUS: "which_one",
    Code.LEARNING_OFF: "learning_off",
    Code.IN_HAND: "put_it_down",
    Code.STILL_LOOKING: "still_looking",
}
