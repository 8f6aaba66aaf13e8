"""A user's parameter file, checked. ROS itself passes over a misspelt name or a wrong heading in silence."""

from __future__ import annotations

import dataclasses
import re
from collections.abc import Collection
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from ...console.settings import ConsoleSettings
from ...dialogue.settings import LanguageSettings, LearnerSettings
from ...errors import SettingError
from ...perception.settings import PerceptionSettings
from ..capture.settings import CaptureSettings
from ..player.settings import PlayerSettings
from ..simulated_camera.settings import SimulatedCameraSettings
from .parameter_file import Assignment, read_sections, type_of

SETTINGS = {
    "capture": (CaptureSettings, PerceptionSettings),
    "language": (LanguageSettings,),
    "learner": (LearnerSettings,),
    "player": (PlayerSettings,),
    "console": (ConsoleSettings,),
    "simulated_camera": (SimulatedCameraSettings,),
}
FLAGS_OF_EVERY_NODE = ("use_sim_time", "start_type_description_service")
QOS_PREFIX = "qos_overrides."


def fields_of(node: str) -> list[dataclasses.Field[Any]]:
    return [field for settings in SETTINGS[node] for field in dataclasses.fields(settings)]


def read_config(path: Path, namespace: str, nodes: Collection[str]) -> dict[str, dict[str, Any]]:
    """Return the parameters of each of `nodes`. Sections for other nodes and other namespaces are left alone."""
    found: dict[str, dict[str, Any]] = {node: {} for node in nodes}
    any_covered = False
    # A node's own section goes over one for every node.
    for heading, entries in sorted(read_sections(path).items(), key=lambda section: not section[0].endswith("*")):
        name = heading.rpartition("/")[2]
        if name not in SETTINGS and (meant := get_close_matches(name, SETTINGS, 1, 0.8)):
            raise SettingError(f"{path} has a section for {name!r}: did you mean {meant[0]!r}?")
        if covered := [node for node in SETTINGS if _covers(heading, namespace, node)]:
            any_covered = True
            _check_names(entries, {known for node in covered for known in _types(node)}, shared=name not in SETTINGS)
        for node in found.keys() & covered:
            found[node] |= _values(entries, node)
    if not any_covered:
        raise SettingError(f"{path} has no section for a node in {namespace}: head one `/**/learner:`, for example")
    return found


def names_a_node(path: Path) -> bool:
    """Tell whether a file has a heading for one of these nodes, even if it is not valid YAML."""
    heading = rf"\b({'|'.join(SETTINGS)})\W+(#.*\s+)*ros__parameters"
    return path.is_file() and re.search(heading.encode(), path.read_bytes()) is not None


def _covers(heading: str, namespace: str, node: str) -> bool:
    """Match as ROS does, but take a bare `learner:` for this namespace's, as whoever writes that means."""
    wildcards = {"**": "(/[^/]+)*", "*": "/[^/]+"}
    pattern = "".join(wildcards.get(part, f"/{re.escape(part)}") for part in heading.split("/")[1:])
    return any(re.fullmatch(pattern, name) for name in (f"{namespace.rstrip('/')}/{node}", f"/{node}"))


def _types(node: str) -> dict[str, tuple[type, bool]]:
    return dict.fromkeys(FLAGS_OF_EVERY_NODE, (bool, False)) | {field.name: type_of(field) for field in fields_of(node)}


def _check_names(entries: list[Assignment], known: set[str], shared: bool) -> None:
    """In a `shared` section, a name that is nothing like one of ours may be another package's."""
    for entry in entries:
        if entry.name in known or entry.name.startswith(QOS_PREFIX):
            continue
        if (meant := get_close_matches(entry.name, known, 1, 0.8)) or not shared:
            advice = f"did you mean {meant[0]!r}?" if meant else "docs/parameters.md lists them"
            raise SettingError(f"{entry.place}: {entry.heading} has no parameter {entry.name!r}: {advice}")


def _values(entries: list[Assignment], node: str) -> dict[str, Any]:
    types = _types(node)
    values: dict[str, Any] = {}
    for entry in entries:
        if entry.name in types or entry.name.startswith(QOS_PREFIX):
            value = entry.read(*types.get(entry.name, (None, False)))
            if entry.name in values and values[entry.name] != value:
                first = next(other for other in entries if other.name == entry.name)
                raise SettingError(
                    f"{entry.place}: {entry.heading} has another value for {entry.name} on line {first.line}: keep one"
                )
            values[entry.name] = value
    return values
