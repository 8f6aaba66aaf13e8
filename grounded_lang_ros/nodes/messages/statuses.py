"""A status, to and from its message."""

from ... import msg
from ...dialogue.status import Code, Status


def status_message(status: Status) -> msg.Status:
    return msg.Status(code=int(status.code), message=status.message)


def status_from(message: msg.Status) -> Status:
    return Status(Code(message.code), message.message)
