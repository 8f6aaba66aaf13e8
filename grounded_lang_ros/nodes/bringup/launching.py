"""What the launch file makes of its arguments.

`ros2 launch` runs on the system's Python, not on the environment that holds the requirements, and its other
processes inherit its variables. So this imports nothing but PyYAML, and changes no variable.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping
from pathlib import Path
from typing import Any

from ...errors import SettingError
from ...settings import override
from .config import SETTINGS, names_a_node, read_config
from .stack import NAMESPACE, Options, plan

# Each argument's default, and its description.
ARGUMENTS = {
    "camera": ("", "A camera preset, such as realsense. Empty: the only RGB-D camera that is running."),
    "namespace": (NAMESPACE.strip("/"), "The nodes' namespace. Without a leading /, it goes under a pushed one."),
    "memory": ("", "The memory file. Empty: as configured."),
    "language": ("", "The language assumed where a sentence does not show its own."),
    "method": ("", "How words are learned."),
    "features": ("", "What views are compared by."),
    "prior": ("", "True: know common words before any teaching. Empty: as configured."),
    "config": ("", "A parameter file, applied over the defaults."),
    "use_sim_time": ("", "True: take the time from /clock. Empty: as configured."),
    "bag": ("", "A bag to play in place of a camera."),
    "rate": ("", "The bag's speed, as a multiple of the recorded one."),
    "loop": ("", "True: play the bag again and again."),
    "console": ("false", "Serve the teaching page."),
    "host": ("", "The address that the page listens on."),
    "port": ("", "The page's port."),
    "rviz": ("false", "Open RViz with the package's layout."),
}
# The arguments that are one node's parameter, and must be a value that it takes.
_OWNERS = {"camera": "capture", "method": "learner", "features": "learner", "rate": "player", "port": "console"}
_FLAGS = {"true": True, "1": True, "false": False, "0": False}


class Arguments:
    """Launch files share one set of names, so a `port` may be the including file's own, and a serial one.

    `values` is that set, and `given` the names that were passed to this file. Those must be right. Any other is
    used if it makes sense here, and else passed over with a warning. `pushed` is from `PushRosNamespace`.
    """

    def __init__(
        self, values: Mapping[str, str], given: Collection[str], pushed: str, warn: Callable[[str], None]
    ) -> None:
        self._values, self._given, self._pushed, self._warn = values, given, pushed, warn
        self.namespace = self._namespace()
        self.rviz = bool(self._flag("rviz"))

    def nodes(self) -> dict[str, dict[str, Any]]:
        """Return the nodes to start, each with its parameters."""
        options: dict[str, Any] = {name: self._setting(name) for name in ("camera", "method", "features")}
        options |= {name: self._flag(name) for name in ("use_sim_time", "console", "prior")}
        options["language"] = self._values.get("language")
        options["memory"] = self._inherit_if("memory", _is_file_name, "it is not the name of a memory file")
        if "bag" in self._given or not options["camera"]:
            options["bag"] = self._inherit_if("bag", _exists, "there is no such bag")
        if options.get("bag"):
            options |= {"rate": self._setting("rate"), "loop": self._flag("loop")}
            options["camera"] = self._inherit_if("camera", lambda _: False, "the bag takes the camera's place")
        if options["console"]:
            options["port"] = self._setting("port")
            options["host"] = self._inherit_if("host", lambda _: False, "it could open the page to the network")
        options = {name: value for name, value in options.items() if value is not None}
        unconfigured = plan(Options(self.namespace, **options))
        config = self._read("config", lambda text: self._config(text, unconfigured))
        return plan(Options(self.namespace, config, **options)) if config else unconfigured

    def _namespace(self) -> str:
        name = self._values.get("namespace", "")
        # A parent that has both a `namespace` and a pushed one has made the second from the first.
        if "namespace" not in self._given and (self._pushed or not name):
            name = ARGUMENTS["namespace"][0]
        parts = (name if name.startswith("/") else f"{self._pushed}/{name}").split("/")
        return "/" + "/".join(filter(None, parts))

    def _setting(self, name: str) -> Any:
        def parse(text: str) -> Any:
            return getattr(override([SETTINGS[_OWNERS[name]][0]()], f"{name}={text}")[0], name)

        return self._read(name, parse)

    def _flag(self, name: str) -> bool | None:
        def parse(text: str) -> bool:
            if text.lower() not in _FLAGS:
                raise SettingError(f"{name} is {text!r}: it must be true or false")
            return _FLAGS[text.lower()]

        return self._read(name, parse)

    def _config(self, text: str, nodes: Collection[str]) -> str:
        # A file that names one of the nodes is meant for them, and a mistake in it must stop the launch.
        if not names_a_node(path := Path(text).expanduser()):
            read_config(path, self.namespace, nodes)
        return text

    def _inherit_if(self, name: str, fits: Callable[[str], bool], otherwise: str) -> str | None:
        def check(text: str) -> str:
            if name not in self._given and not fits(text):
                raise SettingError(otherwise)
            return text

        return self._read(name, check)

    def _read(self, name: str, parse: Callable[[str], Any]) -> Any:
        if not (text := self._values.get(name)):
            return None
        try:
            return parse(text)
        except SettingError as error:
            if name in self._given:
                raise
            self._warn(f"{name}:={text} is taken for the including launch file's own, and not used ({error})")
            return None


def _exists(text: str) -> bool:
    return Path(text).expanduser().exists()


def _is_file_name(text: str) -> bool:
    return "/" in text or Path(text).suffix[1:].isalpha() or _exists(text)
