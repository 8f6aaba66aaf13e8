"""The YAML of a ROS parameter file. A plain load would drop a repeated heading, and take `8e-3` for text."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import Field, dataclass
from pathlib import Path
from typing import Any

import yaml
from yaml.constructor import SafeConstructor

from ...errors import SettingError

_NULL, _MERGE = "tag:yaml.org,2002:null", "tag:yaml.org,2002:merge"
_FLAGS = dict.fromkeys(("true", "yes", "y", "on"), True) | dict.fromkeys(("false", "no", "n", "off"), False)
# In an indent or after a key, where YAML takes it for a letter and blames another line.
_NO_BREAK_SPACE = re.compile(rb"^ *([\w/*.]+: *)?\xc2\xa0", re.MULTILINE)
_WANTED = {bool: "true or false", int: "a whole number", float: "a number", str: "text"}


@dataclass(frozen=True)
class Assignment:
    """A parameter as it is written. Its type is the setting's to decide: a token of digits is still text."""

    path: Path
    heading: str
    name: str
    node: yaml.Node

    @property
    def line(self) -> int:
        return self.node.start_mark.line + 1

    @property
    def place(self) -> str:
        return f"{self.path}, line {self.line}"

    def read(self, kind: type | None, many: bool = False) -> Any:
        """Return the value as a `kind`, or with `many` a list of them. With no `kind`, YAML decides."""
        if self.node.tag == _NULL:
            raise SettingError(f'{self.place}: {self.name} has no value: give one, or "" for empty text')
        if many != isinstance(self.node, yaml.SequenceNode):
            raise SettingError(f"{self.place}: {self.name} must be {'a list, in [ ]' if many else 'one value'}")
        return [self._scalar(item, kind) for item in self.node.value] if many else self._scalar(self.node, kind)

    def _scalar(self, node: yaml.Node, kind: type | None) -> Any:
        if not isinstance(node, yaml.ScalarNode):
            raise SettingError(f"{self.place}: {self.name} must be a plain list, with nothing nested in it")
        with suppress(ValueError, yaml.YAMLError):
            if type(value := SafeConstructor().construct_object(node)) is kind or kind is None:
                return value
        with suppress(KeyError, ValueError):
            return _FLAGS[node.value.lower()] if kind is bool else (kind or str)(node.value)
        raise SettingError(f"{self.place}: {self.name} is {node.value!r}: it must be {_WANTED[kind or str]}")


def type_of(field: Field[Any]) -> tuple[type, bool]:
    """Return the type of a setting's value, or of its items, and whether it has items."""
    if isinstance(field.default, tuple):
        return float if "float" in str(field.type) else str, True
    return type(field.default), False


def read_sections(path: Path) -> dict[str, list[Assignment]]:
    """Return the entries under each heading, such as `/**/learner`, however often that heading stands."""
    try:
        content = path.read_bytes()
        if found := _NO_BREAK_SPACE.search(content):
            line = content.count(b"\n", 0, found.end()) + 1
            raise SettingError(f"{path}, line {line} has a no-break space, as copied from a web page: type a plain one")
        documents = [document for document in yaml.compose_all(content, yaml.SafeLoader) if document.value]
    except (OSError, yaml.YAMLError) as error:
        raise SettingError(f"cannot read {path}: {error}") from error
    sections: dict[str, list[Assignment]] = {}
    for document in documents:
        for heading, parameters in _sections(document, "", path):
            entries = [Assignment(path, heading, name, node) for name, node in _flattened(parameters)]
            sections.setdefault(heading, []).extend(entries)
    return sections


def write_parameters(folder: Path, node: str, parameters: Mapping[str, Any]) -> list[str]:
    """Write a file for the node of this full name. Return its path, or none where there is nothing to set."""
    # ROS cannot tell the type of an empty list, and refuses one. Each list here is empty by default.
    parameters = {name: value for name, value in parameters.items() if value != []}
    if not parameters:
        return []
    path = folder / f"{node.rpartition('/')[2]}.yaml"
    content = {node: {"ros__parameters": parameters}}
    path.write_text(yaml.dump(content, Dumper=_QuotingDumper, allow_unicode=True), encoding="utf-8")
    return [str(path)]


def _sections(node: yaml.Node, heading: str, path: Path) -> Iterator[tuple[str, yaml.Node]]:
    if not isinstance(node, yaml.MappingNode):
        raise SettingError(
            f"{path}, line {node.start_mark.line + 1}: "
            f"{heading or 'each parameter'} must stand under a node and `ros__parameters:`"
        )
    for key, inner in _items(node):
        if key != "ros__parameters":
            yield from _sections(inner, f"{heading}/{key.strip('/')}", path)
        elif isinstance(inner, yaml.MappingNode) or inner.tag == _NULL:
            yield heading, inner
        else:
            raise SettingError(f"{path}, line {inner.start_mark.line + 1}: write each parameter as `name: value`")


def _flattened(node: yaml.Node, prefix: str = "") -> Iterator[tuple[str, yaml.Node]]:
    """Join nested names with dots, as ROS does."""
    for key, inner in _items(node):
        if isinstance(inner, yaml.MappingNode):
            yield from _flattened(inner, f"{prefix}{key}.")
        else:
            yield prefix + key, inner


def _items(node: yaml.Node) -> list[tuple[str, yaml.Node]]:
    """Return a mapping's pairs, repeated keys and all, with what `<<: *anchor` brings."""
    pairs = node.value if isinstance(node, yaml.MappingNode) else []
    items = [(str(key.value), inner) for key, inner in pairs if key.tag != _MERGE]
    for merged in (inner for key, inner in pairs if key.tag == _MERGE):
        for source in merged.value if isinstance(merged, yaml.SequenceNode) else [merged]:
            items += [item for item in _items(source) if item[0] not in dict(items)]
    return items


class _QuotingDumper(yaml.SafeDumper):
    """ROS takes a bare `y` or `1e3` for a bool or a number, where PyYAML sees a string that needs no quotes."""


_QuotingDumper.add_representer(str, lambda dumper, text: dumper.represent_scalar("tag:yaml.org,2002:str", text, '"'))
