"""Filling a message with values from outside. rclpy checks none: a number wraps around, and a wrong type aborts."""

from __future__ import annotations

import re
import sys
from collections.abc import Mapping
from numbers import Integral, Real
from typing import Any

import numpy as np
from rosidl_parser.definition import (
    AbstractGenericString,
    AbstractNestedType,
    Array,
    BasicType,
    BoundedSequence,
    NamespacedType,
)

from ...dialogue.status import Code, Refusal

_LARGEST = {"float": float(np.finfo(np.float32).max), "double": sys.float_info.max}
# A ROS string is UTF-8 and ends at the first NUL.
_UNSENDABLE = re.compile("[\0\ud800-\udfff]")


def filled(kind: Any, fields: Mapping[str, Any], prefix: str = "") -> Any:
    """Return a message of this type, or refuse, naming the field that could not hold its value."""
    slots = dict(zip(kind.get_fields_and_field_types(), kind.SLOT_TYPES, strict=True))
    if unknown := sorted(fields.keys() - slots.keys()):
        raise Refusal(Code.BAD_REQUEST, f"there is no field {unknown[0]}: use {', '.join(slots)}")
    given = {name: value for name, value in fields.items() if value is not None}
    return kind(**{name: _fitted(prefix + name, slots[name], value) for name, value in given.items()})


def _fitted(name: str, slot: Any, value: Any) -> Any:
    def require(met: object, what: str) -> None:
        if not met:
            raise Refusal(Code.BAD_REQUEST, f"{name} is {value!r:.60}: it must be {what}")

    if isinstance(slot, AbstractNestedType):
        require(hasattr(value, "__len__") and not isinstance(value, str), "a list")
        if isinstance(slot, Array):
            require(len(value) == slot.size, f"a list of {slot.size}")
        elif isinstance(slot, BoundedSequence):
            require(len(value) <= slot.maximum_size, f"a list of at most {slot.maximum_size}")
        return [_fitted(f"{name}[{place}]", slot.value_type, item) for place, item in enumerate(value)]
    if isinstance(slot, NamespacedType):
        require(type(value).__name__ == slot.name, f"a {slot.name}")
        parts = {part: getattr(value, part) for part in value.get_fields_and_field_types()}
        return filled(type(value), parts, f"{name}.")
    if isinstance(slot, AbstractGenericString):
        require(isinstance(value, str), "a string")
        if _UNSENDABLE.search(value):
            raise Refusal(Code.BAD_REQUEST, f"{name} holds a character that is not text: type it again")
        return value
    assert isinstance(slot, BasicType)
    if slot.typename == "boolean":
        require(isinstance(value, bool | np.bool_), "true or false")
        return bool(value)
    if slot.typename in _LARGEST:
        largest = _LARGEST[slot.typename]
        require(isinstance(value, Real), "a number")
        require(abs(value) <= largest, f"a number from {-largest:.2g} to {largest:.2g}")
        return float(value)
    if "int" in slot.typename:
        limits = np.iinfo(slot.typename)
        whole = isinstance(value, Integral) and limits.min <= int(value) <= limits.max
        require(whole, f"a whole number from {limits.min} to {limits.max}")
        return int(value)
    return value
