"""What the page needs of a running robot, and which requests a browser may send to it."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import AbstractContextManager
from typing import Any, Protocol

from ..dialogue.status import Code, Refusal

# The services that a browser may call, and the fields that it may fill.
REQUESTS: dict[str, dict[str, type]] = {
    "talk": {"text": str, "language": str, "speaker": str, "object_id": str, "request_id": str},
    "next_question": {"language": str, "skip": bool},
    "words": {"language": str},
    "examples": {"word": str, "language": str, "object_id": str, "limit": int},
    "descriptions": {"limit": int, "offset": int},
    "forget": {"description_id": int, "word": str, "language": str},
    "picture": {"object_id": str},
}


class RobotLink(Protocol):
    def call(self, service: str, **fields: Any) -> Any:
        """Wait for a service's response, or raise `Refusal`."""

    def serves(self, service: str) -> bool: ...

    def listen(self, topic: str, callback: Callable[[Any], None]) -> AbstractContextManager[None]:
        """Call back, on any thread, with each message that comes during the `with` block."""

    def point_at(self, point: Any, frame_id: str) -> None:
        """Make the object at a point "this", for those who speak instead of typing."""

    def can_lay_table(self) -> bool: ...

    def lay_table(self) -> None: ...


def checked_fields(service: str, fields: Any) -> dict[str, Any]:
    """Return a browser's request, or refuse one with other fields or types. `RobotLink.call` checks the values."""
    wanted = REQUESTS[service]
    if not isinstance(fields, dict) or not fields.keys() <= wanted.keys():
        raise Refusal(Code.BAD_REQUEST, f"`{service}` takes a JSON object with any of {', '.join(wanted)}")
    for name, value in fields.items():
        if type(value) is not wanted[name]:
            raise Refusal(Code.BAD_REQUEST, f"{name} must be of type {wanted[name].__name__}")
    return fields


def plain(value: Any) -> Any:
    """Return a ROS message as lists and dictionaries, with a status code by its name."""
    if hasattr(value, "get_fields_and_field_types"):
        fields = {name: plain(getattr(value, name)) for name in value.get_fields_and_field_types()}
        return fields | {"code": Code(value.code).name} if "code" in fields else fields
    return [plain(item) for item in value] if isinstance(value, list) else value
