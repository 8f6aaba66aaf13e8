"""Settings are dataclass fields with a description and a range, so nodes, CLI and docs share one definition."""

from __future__ import annotations

import dataclasses
from collections.abc import Iterable, Sequence
from typing import Any, TypeVar

from .errors import SettingError

T = TypeVar("T")


def setting(
    default: T, description: str, low: float | None = None, high: float | None = None, choices: Sequence[str] = ()
) -> T:
    """Declare a field of a `Settings` dataclass: a bool, int, float, str, or a tuple of floats or of strings."""
    metadata = {"description": description, "low": low, "high": high, "choices": tuple(choices)}
    return dataclasses.field(default=default, metadata=metadata)


@dataclasses.dataclass(frozen=True)
class Settings:
    """Refuses a value outside its field's range, by name."""

    def __post_init__(self) -> None:
        for field in dataclasses.fields(self):
            value = getattr(self, field.name)
            low, high, choices = (field.metadata.get(key) for key in ("low", "high", "choices"))
            if choices and value not in choices:
                raise SettingError(f"{field.name} is {value!r}: choose one of {', '.join(map(repr, choices))}")
            if low is not None and not value >= low:
                raise SettingError(f"{field.name} is {value}: it must be at least {low}")
            if high is not None and not value <= high:
                raise SettingError(f"{field.name} is {value}: it must be at most {high}")


def override(groups: Sequence[Settings], assignments: Iterable[str]) -> list[Any]:
    """Return `groups` with each `name=value` applied to the group that has that name."""
    owners = {field.name: number for number, group in enumerate(groups) for field in dataclasses.fields(group)}
    changes: list[dict[str, Any]] = [{} for _ in groups]
    for assignment in [assignments] if isinstance(assignments, str) else assignments:
        name, equals, text = (part.strip() for part in assignment.partition("="))
        if not equals or name not in owners:
            raise SettingError(f"cannot set {assignment!r}: write NAME=VALUE, with one of {', '.join(owners)}")
        changes[owners[name]][name] = _read_value(name, text, like=getattr(groups[owners[name]], name))
    return [dataclasses.replace(group, **change) for group, change in zip(groups, changes, strict=True)]


def _read_value(name: str, text: str, like: Any) -> Any:
    if isinstance(like, tuple):
        items = [item.strip() for item in text.strip("[]").split(",") if item.strip()]
        return tuple(_read_value(name, item, like[0] if like else "") for item in items)
    try:
        return {"true": True, "false": False}[text.lower()] if isinstance(like, bool) else type(like)(text)
    except (KeyError, ValueError) as error:
        raise SettingError(f"{name} is {text!r}: it must be of type {type(like).__name__}") from error
