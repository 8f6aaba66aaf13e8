"""What the robot keeps in mind of one speaker: what it asked them, and what "that" and "the other one" refer to."""

from __future__ import annotations

import math
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, field

from ..language import Act, Referent
from ..language.contract import Description
from ..learning.answers import Question

# After this long, a "yes" or "the green one" is more likely about something else.
QUESTION_LIFE_S = 30.0
# In a room, talk belongs to what was shown or said within this time.
OVERHEARD_LIFE_S = 15.0
# A sentence that does not show its language is in that of the last one, for this long.
LANGUAGE_LIFE_S = 120.0
# After more sentences than this that were not for the robot, the talk in the room has moved on.
MAX_ASIDES = 1
UNDO_STEPS = 20
KEPT_SPEAKERS = 100


@dataclass(frozen=True)
class Clarification:
    """An act that waits to hear which object is meant. With one candidate, a yes will do."""

    act: Act
    language: str
    text: str  # to be stored, if the act teaches
    candidates: tuple[str, ...]  # in the order in which they were offered
    asked_s: float


@dataclass(frozen=True)
class Said:
    """The robot's last answer, or the speaker's last lesson, which "that's wrong" would be about."""

    object_id: str = ""
    forms: tuple[str, ...] = ()
    true: bool = True  # the robot said that the forms are true of the object
    language: str = ""
    is_lesson: bool = False
    invites: bool = False  # the robot had no word for the object, or asked for one
    is_guess: bool = False  # the robot asked whether the forms are true, so a yes teaches too
    noun: str = ""  # the one form with its article, where a prior took it for a name


@dataclass
class Conversation:
    language: str = ""  # of the last sentence that showed its own
    replied_s: float = -math.inf
    asides: int = 0  # overheard sentences since that reply
    clarification: Clarification | None = None
    said: Said | None = None
    sought: tuple[Referent, tuple[str, ...]] | None = None  # the last request, and what it found
    lessons: deque[list[Description]] = field(default_factory=lambda: deque(maxlen=UNDO_STEPS))  # by sentence
    undone: tuple[str, Sequence[Description]] = ("", ())  # the uid of the last undo, and what it took back

    @property
    def has_moved_on(self) -> bool:
        return self.asides > MAX_ASIDES

    def has_just_replied(self, time_s: float, within_s: float = OVERHEARD_LIFE_S) -> bool:
        return 0 <= time_s - self.replied_s <= within_s

    def has_the_floor(self, time_s: float) -> bool:
        """Whether a sentence in the room at this time follows on from the robot's last reply."""
        return self.has_just_replied(time_s) and not self.has_moved_on


class Conversations(dict[str, Conversation]):
    def __missing__(self, speaker: str) -> Conversation:
        if len(self) >= KEPT_SPEAKERS:
            del self[min(self, key=lambda name: self[name].replied_s)]
        conversation = self[speaker] = Conversation()
        return conversation


@dataclass(frozen=True)
class OpenQuestion:
    question: Question
    object_id: str
    asked_s: float


class Quiz:
    """The robot's own question about a word, which anybody may answer."""

    def __init__(self) -> None:
        self.open: OpenQuestion | None = None
        self.skipped: deque[tuple[str, str]] = deque(maxlen=1000)  # objects and words not to ask about again

    def answered(self, time_s: float, object_id: str) -> OpenQuestion | None:
        """Close and return the question that an answer at this time is to, if any."""
        asked = self.open
        if asked is None or time_s < asked.asked_s or object_id not in ("", asked.object_id):
            return None
        # A yes that names its object, as the teaching page's does, cannot be a stray one.
        if time_s - asked.asked_s > QUESTION_LIFE_S and not object_id:
            return None
        self.skip()
        return asked

    def skip(self) -> None:
        if self.open:
            self.skipped.append((self.open.object_id, self.open.question.word))
        self.open = None

    def close(self, time_s: float) -> None:
        """Another sentence ends the question, unless it was said before that was asked."""
        if self.open and self.open.asked_s <= time_s:
            self.open = None
