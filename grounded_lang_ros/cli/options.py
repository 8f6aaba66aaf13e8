"""Options that several commands share."""

from __future__ import annotations

import argparse
import re
from pathlib import Path

from ..errors import MemoryFileError
from ..nodes.stack import NAMESPACE

FEATURES = ("builtin", "hmp", "pretrained")


def add_namespace_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--namespace", type=_namespace, default=NAMESPACE, help="the nodes' (default: %(default)s)")


def add_console_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--console", action="store_true", help="serve the teaching page")
    parser.add_argument("--port", type=int, metavar="N", help="the page's port")
    parser.add_argument("--host", default="", help="the page's address (default: this machine only)")


def add_memory_option(parser: argparse.ArgumentParser, description: str = "the memory file") -> None:
    parser.add_argument("--memory", type=path, required=True, metavar="FILE", help=description)


def path(text: str) -> Path:
    return Path(text).expanduser()


def existing(memory: Path) -> Path:
    """Refuse a mistyped name, which opening would turn into a new, empty memory."""
    if not memory.is_file():
        raise MemoryFileError(f"there is no memory at {memory}")
    return memory


def _namespace(text: str) -> str:
    namespace = "/" + text.strip("/")
    if not re.fullmatch(r"/|(/[A-Za-z_]\w*)+", namespace, re.ASCII):
        raise argparse.ArgumentTypeError(f"{text!r} is not a ROS namespace: use letters, digits, _ and /")
    return namespace
