"""What comes to the robot, and what it makes of it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from enum import Enum

from ..language import Intent, phrase
from ..learning.answers import Label
from ..learning.questions import not_understood
from ..perception.track import Track
from .moment import Pointer
from .status import Code, Status
from .tracked_frame import TrackedFrame


class Channel(Enum):
    """Who a sentence is from, which decides when it may teach."""

    PROGRAM = "program"  # `describe`, `ask` and `find`: a program, which means it
    ADDRESSED = "addressed"  # `talk`: somebody speaking to the robot
    OVERHEARD = "overheard"  # `utterance`: anybody in the room


@dataclass(frozen=True)
class Request:
    text: str = ""
    language: str = ""  # as chosen; empty where it is left to detection
    speaker: str = ""
    kind: str = ""
    pointer: Pointer = field(default_factory=Pointer)
    uid: str = ""  # for the description, should this teach
    channel: Channel = Channel.PROGRAM
    speaker_at: str = "camera"


@dataclass(frozen=True)
class Found:
    track: Track
    tracked: TrackedFrame
    probability: float


@dataclass(frozen=True)
class Outcome:
    status: Status = field(default_factory=Status)
    reply: str = ""
    language: str = ""
    intent: Intent = Intent.NONE
    object_ids: tuple[str, ...] = ()
    description_id: int = 0  # of the last that was stored
    verdict: str = ""
    probability: float = 0.0
    words: tuple[str, ...] = ()  # the taught words that it was about
    general: tuple[str, ...] = ()  # those that were judged by a prior's general knowledge
    labels: tuple[Label, ...] = ()
    found: tuple[Found, ...] = ()
    untaught: tuple[str, ...] = ()
    not_understood: tuple[str, ...] = ()
    ambiguous: bool = False  # one thing was asked for, and several fit
    passed_over: str = ""  # why an overheard lesson or request was let pass, for the log

    @property
    def object_id(self) -> str:
        """Return the one object that was taken as meant; empty after a failure."""
        return self.object_ids[0] if self.object_ids and self.status.code == Code.OK else ""

    @classmethod
    def failure(cls, error: Exception, language: str, intent: Intent = Intent.NONE) -> Outcome:
        status = Status.of(error)
        return cls(status, phrase(status.reply_key, language), language, intent, status.candidates)

    @classmethod
    def puzzled(cls, parts: tuple[str, ...], language: str, intent: Intent = Intent.NONE) -> Outcome:
        """Name the parts that were not understood, in the reply and in the field."""
        return cls(reply=not_understood(parts, language), intent=intent, not_understood=parts)

    @classmethod
    def of_all(cls, outcomes: Sequence[Outcome]) -> Outcome:
        """Return what the acts of one sentence came to. Its status is a failure only if nothing was stored."""
        told = [outcome for outcome in outcomes if outcome.reply] or outcomes or [cls()]
        stored = [outcome for outcome in told if outcome.description_id]
        failed = [outcome for outcome in told if outcome.status.code != Code.OK]
        main = (
            stored[-1]
            if stored
            else failed[0]
            if failed
            else next((one for one in told if one.intent is not Intent.NONE), told[0])
        )
        alike = [outcome for outcome in told if outcome.intent is main.intent and outcome.status == main.status]
        judged = next((outcome for outcome in reversed(told) if outcome.verdict), main)
        return replace(
            main,
            reply=" ".join(dict.fromkeys(outcome.reply for outcome in told if outcome.reply)),
            object_ids=tuple(dict.fromkeys(name for outcome in (main, *alike) for name in outcome.object_ids)),
            verdict=judged.verdict,
            probability=judged.probability,
            found=tuple({match.track.id: match for outcome in told for match in outcome.found}.values()),
            general=tuple(dict.fromkeys(form for outcome in told for form in outcome.general)),
            untaught=tuple(dict.fromkeys(form for outcome in told for form in outcome.untaught)),
            not_understood=tuple(part for outcome in told for part in outcome.not_understood),
            ambiguous=any(outcome.ambiguous for outcome in told),
            passed_over=next((outcome.passed_over for outcome in outcomes if outcome.passed_over), ""),
        )
