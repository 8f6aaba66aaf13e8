"""Which nodes make up a robot, and with what parameters. The launch file and `grounded-lang up` both ask here."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ...errors import SettingError
from ...installation import PACKAGE, installed_file, shared_file

NAMESPACE = "/grounded_lang"


@dataclass(frozen=True)
class Options:
    """What people choose most. An empty value leaves the configuration's own."""

    namespace: str = NAMESPACE
    config: str = ""
    camera: str = ""
    memory: str = ""
    language: str = ""
    method: str = ""
    features: str = ""
    prior: bool | None = None
    bag: str = ""
    rate: float | None = None
    loop: bool | None = None
    simulated: bool = False
    console: bool = False
    host: str = ""
    port: int | None = None
    use_sim_time: bool | None = None


def plan(options: Options) -> dict[str, dict[str, Any]]:
    """Return the nodes to start, each with the parameters that go over its defaults."""
    if options.bag and options.camera:
        raise SettingError("a bag takes the camera's place, and its topics are found by type: leave out the camera")
    nodes: dict[str, dict[str, Any]] = {
        "capture": _given(options, "camera"),
        "language": _given(options, "language"),
        "learner": _given(options, "memory", "language", "method", "features", "prior"),
    }
    if options.bag or options.simulated:
        nodes["capture"] = {"camera": "", "find_camera": False}
    if options.simulated:
        nodes["simulated_camera"] = {}
    if options.bag:
        nodes["player"] = _given(options, "bag", "rate", "loop")
    if options.console:
        nodes["console"] = _given(options, "host", "port")
    nodes = {name: own | _given(options, "use_sim_time") for name, own in nodes.items()}
    if not options.config:
        return nodes
    from .config import read_config  # `--help` imports this module, and should not wait for every node's settings

    configured = read_config(Path(options.config).expanduser(), options.namespace, nodes)
    return {name: configured[name] | own for name, own in nodes.items()}


def config_file(name: str = "grounded_lang.yaml") -> Path:
    return shared_file(f"config/{name}")


def executable(node: str) -> Path:
    return installed_file(f"lib/{PACKAGE}/{node}", f"scripts/{node}")


def _given(options: Options, *names: str) -> dict[str, Any]:
    values = {name: getattr(options, name) for name in names}
    return {name: value for name, value in values.items() if value is not None and value != ""}
