"""A user's parameter file, checked. ROS itself passes over a misspelt name or a wrong heading in silence."""

from __future__ import annotations

import dataclasses
import re
from collections.abc import Iterator, Mapping
from difflib import get_close_matches
from pathlib import Path
from typing import Any

import yaml

from ..console.settings import ConsoleSettings, SimulatedCameraSettings
from ..dialogue.settings import LanguageSettings, LearnerSettings
from ..errors import SettingError
from ..perception.settings import PerceptionSettings
from .capture_settings import CaptureSettings, PlayerSettings

SETTINGS = {
    "capture": (CaptureSettings, PerceptionSettings),
    "language": (LanguageSettings,),
    "learner": (LearnerSettings,),
    "player": (PlayerSettings,),
    "console": (ConsoleSettings,),
    "simulated_camera": (SimulatedCameraSettings,),
}
OF_EVERY_NODE = ("use_sim_time", "start_type_description_service", "qos_overrides")


def fields_of(node: str) -> list[dataclasses.Field[Any]]:
    return [field for settings in SETTINGS[node] for field in dataclasses.fields(settings)]


def read_config(path: Path, namespace: str) -> dict[str, dict[str, Any]]:
    """Return each node's parameters. Sections for other nodes and other namespaces are left alone."""
    try:
        content = yaml.safe_load(path.read_bytes())
    except (OSError, yaml.YAMLError) as error:
        raise SettingError(f"cannot read {path}: {error}") from error
    found: dict[str, dict[str, Any]] = {}
    # As in ROS, a node's own section goes over one for every node.
    for heading, given in sorted(_sections(content, "", path), key=lambda section: not section[0].endswith("*")):
        nodes = [node for node in SETTINGS if _covers(heading, namespace, node)]
        known = {node: {*OF_EVERY_NODE, *(field.name for field in fields_of(node))} for node in nodes}
        name = heading.rpartition("/")[2]
        if name not in SETTINGS and (meant := get_close_matches(name, SETTINGS, 1, 0.8)):
            raise SettingError(f"{path} has a section for {name!r}: did you mean {meant[0]!r}?")
        if nodes:
            _check_names(given, set().union(*known.values()), shared=name not in SETTINGS, where=f"{path}, {heading}")
        for node in nodes:
            found.setdefault(node, {}).update({key: value for key, value in given.items() if _root(key) in known[node]})
    if not found:
        raise SettingError(f"{path} has no section for a node in {namespace}: head one `/**/learner:`, for example")
    return found


def write_config(folder: Path, node: str, parameters: Mapping[str, Any]) -> list[str]:
    """Write a file for the node of this full name. Return its path, or none where there is nothing to set."""
    # ROS cannot tell the type of an empty list, and refuses one. Each list here is empty by default.
    parameters = {name: value for name, value in parameters.items() if value != []}
    if not parameters:
        return []
    path = folder / f"{node.rpartition('/')[2]}.yaml"
    content = {node: {"ros__parameters": parameters}}
    path.write_text(yaml.dump(content, Dumper=_QuotingDumper, allow_unicode=True), encoding="utf-8")
    return [str(path)]


def _sections(content: Any, heading: str, path: Path) -> Iterator[tuple[str, dict[str, Any]]]:
    if not isinstance(content, dict):
        raise SettingError(f"{path}: {heading or 'each parameter'} must stand under a node and `ros__parameters:`")
    for key, inner in content.items():
        if key == "ros__parameters" and isinstance(inner, dict | None):
            yield heading, inner or {}
        else:
            yield from _sections(inner, f"{heading}/{str(key).strip('/')}", path)


def _covers(heading: str, namespace: str, node: str) -> bool:
    """Match as ROS does, but take a bare `learner:` for this namespace's, as whoever writes that means."""
    wildcards = {"**": "(/[^/]+)*", "*": "/[^/]+"}
    pattern = "".join(wildcards.get(part, f"/{re.escape(part)}") for part in heading.split("/")[1:])
    return any(re.fullmatch(pattern, name) for name in (f"{namespace.rstrip('/')}/{node}", f"/{node}"))


def _check_names(given: Mapping[str, Any], known: set[str], shared: bool, where: str) -> None:
    """In a `shared` section, a name that is nothing like one of ours may be another package's."""
    for name, value in given.items():
        meant = get_close_matches(_root(name), known, 1, 0.8)
        if _root(name) not in known and (meant or not shared):
            advice = f"did you mean {meant[0]!r}?" if meant else "docs/parameters.md lists them"
            raise SettingError(f"{where}: there is no parameter {name!r}: {advice}")
        if _root(name) in known and value is None:
            raise SettingError(f'{where}: {name} has no value: give one, or "" for empty text')


def _root(name: object) -> str:
    return str(name).partition(".")[0]


class _QuotingDumper(yaml.SafeDumper):
    """ROS takes a bare `y` or `1e3` for a bool or a number, where PyYAML sees a string that needs no quotes."""


_QuotingDumper.add_representer(str, lambda dumper, text: dumper.represent_scalar("tag:yaml.org,2002:str", text, '"'))
