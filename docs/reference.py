"""Writes config/grounded_lang.yaml and docs/parameters.md from the settings in the code."""

import dataclasses
import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from grounded_lang_ros.nodes.bringup.config import SETTINGS, fields_of

ROOT = Path(__file__).resolve().parents[1]
INTRODUCTION = """\
# Parameters

`config/grounded_lang.yaml` holds every parameter at its default. Copy it, or only the lines that you
change, and pass the copy as `config:=FILE` to the launch file or `--config FILE` to `grounded-lang up`.
Launch arguments and command-line options go over that file.

A heading may stand several times, and its sections add up. A misspelt name, two different values under
one heading, or a value of the wrong type or outside its range, is refused by name.
`ros2 param describe` tells which parameters are fixed once the node runs; the others take effect at once:

```
ros2 param set /grounded_lang/learner learning false
```
"""


def config_lines() -> Iterator[str]:
    yield "# Every parameter, at its default. `make reference` writes this file from the code."
    for node in SETTINGS:
        yield f"\n/**/{node}:\n  ros__parameters:"
        for field in fields_of(node):
            yield f"    # {field.metadata['description']}"
            # ROS cannot tell the type of an empty list, and refuses one in a file.
            yield f"    # {field.name}: []" if field.default == () else f"    {field.name}: {json.dumps(field.default)}"


def page_lines() -> Iterator[str]:
    yield INTRODUCTION.rstrip()
    for node in SETTINGS:
        yield f"\n## {node}\n\n| name | default | values | meaning |\n|---|---|---|---|"
        for field in fields_of(node):
            cells = (f"`{field.name}`", f"`{json.dumps(field.default)}`", allowed(field), field.metadata["description"])
            yield f"| {' | '.join(cells)} |"


def allowed(field: dataclasses.Field[Any]) -> str:
    low, high, choices = (field.metadata[key] for key in ("low", "high", "choices"))
    if choices:
        return ", ".join(filter(None, choices))
    return "" if low is None else f"from {low:g}" if high is None else f"{low:g} to {high:g}"


def files() -> dict[Path, str]:
    return {
        ROOT / "config" / "grounded_lang.yaml": "\n".join(config_lines()) + "\n",
        ROOT / "docs" / "parameters.md": "\n".join(page_lines()) + "\n",
    }


if __name__ == "__main__":
    for path, text in files().items():
        path.write_text(text, encoding="utf-8")
