"""Reads the manual's pages, runs their examples, and finds what they name that does not exist."""

import argparse
import ast
import contextlib
import dataclasses
import io
import re
import textwrap
from functools import cache
from pathlib import Path

from grounded_lang_ros.cli.main import make_parser
from grounded_lang_ros.learning.methods import METHODS, make_method
from grounded_lang_ros.nodes.bringup.config import SETTINGS, fields_of
from grounded_lang_ros.nodes.bringup.launching import ARGUMENTS

ROOT = Path(__file__).parents[2]
PACKAGE = ROOT / "grounded_lang_ros"
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
FENCE = re.compile(r"^ *```(\w*)\n(.*?)^ *```", re.DOTALL | re.MULTILINE)
# Names that belong to ROS, to drivers, to HTTP or to a page's own example.
FOREIGN = {
    *("camera_link", "camera_color_optical_frame", "image_rect", "depth_registration"),
    *("SetParameter", "SetParametersFromFile", "HttpOnly", "banana_1", "count_objects"),
}


def blocks(text):
    """Return the language and the text of each fenced block."""
    return [(language, textwrap.dedent(body)) for language, body in FENCE.findall(text)]


def run_examples(text, variables):
    """Run the `python` blocks in order. A `text` block that comes next is what the block must print."""
    fenced = [*blocks(text), ("", "")]
    for number, (language, code) in enumerate(fenced):
        if language == "python":
            with contextlib.redirect_stdout(io.StringIO()) as printed:
                exec(compile(code, f"block {number + 1}", "exec"), variables)
            following, shown = fenced[number + 1]
            assert following != "text" or printed.getvalue() == shown, (
                f"block {number + 1} prints:\n{printed.getvalue()}"
            )
    return variables


def unknown_names(text):
    """Return the settings, parameters, options, identifiers and files of `text` that the project does not have."""
    spans = re.findall(r"`([^`]+)`", FENCE.sub("", text))
    commands = [line for _, body in blocks(text) for line in body.replace("\\\n", "").splitlines()]
    code = "\n".join(spans + commands)
    settings = method_settings() | parameters() | {"name", "count"}  # of `name=value`, and of the example method
    checks = [
        (_first_column(text, "setting"), method_settings()),
        (_first_column(text, "parameter"), parameters()),
        (re.findall(r"""(?:--set |settings=\[["']|^)([a-z_]+)=[a-z\d]""", code, re.MULTILINE), settings),
        (re.findall(r"\b([a-z_]+)=", "\n".join(spans)), identifiers()),
        (re.findall(r"""(?:ros2 param set \S+ |SetParameter\("| -p )(\w+)""", code), parameters()),
        (re.findall(r"(?:^| )([a-z]\w*):=", code, re.MULTILINE), parameters() | ARGUMENTS.keys() | FOREIGN),
        ([span for span in spans if re.fullmatch(r"[a-z][a-z0-9]*(_[a-z0-9]+)+", span)], identifiers() | FOREIGN),
        ([span for span in spans if re.fullmatch(r"([A-Z][a-z]+){2,}", span)], identifiers() | FOREIGN),
    ]
    unknown = {name for names, known in checks for name in names if name not in known}
    unknown.update(option for line in spans + commands for option in _unknown_options(line))
    return unknown | {path for path in _paths(spans, code) if not _exists(path)}


@cache
def method_settings():
    return {field.name for name in METHODS for group in make_method(name) for field in dataclasses.fields(group)}


@cache
def parameters():
    return {field.name for node in SETTINGS for field in fields_of(node)} | {"use_sim_time"}


@cache
def identifiers():
    """Return the names in the code, the interfaces and the language files. Comments and docstrings do not count."""
    words = []
    for path in [*PACKAGE.rglob("*.py"), *ROOT.glob("benchmarks/**/*.py"), *ROOT.glob("launch/*.py")]:
        tree = ast.parse(path.read_text("utf-8"))
        for node in ast.walk(tree):
            if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):
                node.value.value = ""
        words.append(ast.unparse(tree))
    for path in [*ROOT.glob("msg/*"), *ROOT.glob("srv/*"), *PACKAGE.glob("language/data/*.yaml")]:
        words += [path.stem, re.sub("#.*", "", path.read_text("utf-8"))]
    return set(re.findall(r"\w+", " ".join(words)))


@cache
def options():
    """Return the options of each command, and of each benchmark module."""
    [commands] = [action.choices for action in make_parser()._actions if isinstance(action, argparse._SubParsersAction)]
    found = {name: set(parser._option_string_actions) for name, parser in commands.items()}
    for path in ROOT.glob("benchmarks/*.py"):
        found[f"benchmarks.{path.stem}"] = set(re.findall(r'add_argument\(\s*"(--[\w-]+)', path.read_text("utf-8")))
    return found | {f"benchmarks.{path.parent.name}": set() for path in ROOT.glob("benchmarks/*/__main__.py")}


def _unknown_options(line):
    """An option must be its command's. One that stands alone may be any command's."""
    command = re.sub(r"^(\$ )?((\S*/)?grounded-lang|python -m) ", "", line).partition(" ")[0]
    if command.startswith("--"):
        known = set().union(*options().values())
    elif command in options():
        known = options()[command]
    else:
        return [command] if command.startswith("benchmarks.") else []
    return [option for option in re.findall(r"(?<![\w-])--[a-z][\w-]*", line) if option not in known]


def _first_column(text, heading):
    tables = re.findall(rf"^\| {heading} \|.*\n((?:\|.*\n?)+)", text, re.MULTILINE)
    cells = [re.sub(r"\(.*?\)", "", row.split("|")[1]) for table in tables for row in table.splitlines()]
    return re.findall(r"`([^`]+)`", " ".join(cells))


def _paths(spans, code):
    """Source files and folders, and whatever starts with one of the repository's own folders."""
    own = r"(?<![\w/.$-])(?:grounded_lang_ros|benchmarks|test|docs|config|\.ci)/(?!srv/[A-Z]|msg/[A-Z])[\w./-]*"
    named = [span for span in spans if re.fullmatch(r"[\w./]+(\.py|\.js|\.srv|\.msg|/)", span)]
    return {*named, *re.findall(own, code), *re.findall(r"requirements[\w-]*\.txt", code)} - {"mine.py"}


def _exists(path):
    return (ROOT / path).exists() or (ROOT / "launch" / path).exists() or any(PACKAGE.rglob(path.rstrip("/")))
