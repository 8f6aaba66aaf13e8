"""The learner's requests and responses, to and from the core's types."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from typing import Any

from geometry_msgs.msg import PoseStamped
from std_msgs.msg import Header

from ... import msg
from ...dialogue.moment import Pointer
from ...dialogue.outcome import Channel, Found, Outcome, Request
from ...dialogue.status import Code, Refusal
from ...language.contract import Description
from ...learning.contract import Example
from ...stamps import nanoseconds
from .objects import pose_of, size_of
from .stamps import stamp_of
from .statuses import status_message


def request_from(request: Any) -> Request:
    """Read an Act, Ask, Find or Identify request, each of which has some of these fields."""
    names = ("text", "language", "speaker", "kind", "uid", "speaker_at")
    given: dict[str, Any] = {name: value for name in names if (value := getattr(request, name, ""))}
    if hasattr(request, "image"):
        image = request.image
        given["pointer"] = Pointer(request.object_id, tuple(request.pixel), image.frame_id, nanoseconds(image.stamp))
    return Request(**given, channel=Channel(getattr(request, "channel", "program")))


def fill_response(response: Any, outcome: Outcome) -> None:
    """Set each field of a response that an outcome has a value for."""
    values = vars(outcome) | {
        "status": status_message(outcome.status),
        "intent": outcome.intent.value,
        "object_id": outcome.object_id,
    }
    for name in response.get_fields_and_field_types().keys() & values.keys() - {"labels"}:
        setattr(response, name, list(values[name]) if isinstance(values[name], tuple) else values[name])


def forget_arguments(request: Any) -> dict[str, Any]:
    if request.since.sec < 0:
        raise Refusal(
            Code.BAD_REQUEST,
            "since is before 1970, which is what a date after 2038-01-19 becomes in a ROS stamp: check the year",
        )
    given = {name: getattr(request, name) for name in ("description_id", "object_id", "word", "language", "speaker")}
    given["since"] = nanoseconds(request.since) / 1e9
    return {name: value for name, value in given.items() if value}


def match_message(found: Found) -> msg.Match:
    header = Header(stamp=stamp_of(found.tracked.stamp_ns), frame_id=found.tracked.pose_frame)
    return msg.Match(
        object_id=found.track.id,
        probability=found.probability,
        pose=PoseStamped(header=header, pose=pose_of(found.track.box)),
        size=size_of(found.track.box),
    )


def example_messages(examples: Iterable[Example], limit: int) -> list[msg.Example]:
    """Convert at most `limit` positives and as many negatives; with 0, all."""
    counts: Counter[bool] = Counter()
    messages = []
    for example in examples:
        counts[positive := bool(example.positive)] += 1
        if not limit or counts[positive] <= limit:
            messages.append(msg.Example(**vars(example) | {"positive": positive, "weight": float(example.weight)}))
    return messages


def description_message(said: Description) -> msg.Description:
    return msg.Description(
        id=said.id,
        object_id=said.object_id,
        text=said.text,
        language=said.language,
        speaker=said.speaker,
        # Rounded down, so that forgetting since this stamp includes this description.
        time=stamp_of(int(said.time * 1e3) * 10**6, f"the time of description {said.id}"),
        struck=sorted(said.struck),
    )
