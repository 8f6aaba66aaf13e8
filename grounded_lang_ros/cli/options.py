"""Options that several commands share."""

from __future__ import annotations

import argparse
import re
from pathlib import Path

from ..nodes.bringup.stack import NAMESPACE


def add_namespace_option(parser: argparse._ActionsContainer) -> None:
    parser.add_argument("--namespace", type=_namespace, default=NAMESPACE, help="the nodes' (default: %(default)s)")


def add_console_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--console", action="store_true", help="serve the teaching page")
    parser.add_argument("--port", type=int, metavar="N", help="the page's port")
    parser.add_argument("--host", default="", help="the page's address (default: this machine only)")


def add_prior_option(
    parser: argparse.ArgumentParser, description: str = "know common words before any teaching"
) -> None:
    parser.add_argument("--prior", action="store_true", default=None, help=f"{description}; needs the extra `prior`")


def add_memory_option(parser: argparse.ArgumentParser, description: str = "the memory file") -> None:
    parser.add_argument("--memory", type=path, required=True, metavar="FILE", help=description)


def add_robot_or_file_options(parser: argparse.ArgumentParser, description: str) -> None:
    where = parser.add_mutually_exclusive_group()
    where.add_argument("--memory", type=path, metavar="FILE", help=description)
    add_namespace_option(where)


def path(text: str) -> Path:
    return Path(text).expanduser()


def _namespace(text: str) -> str:
    namespace = "/" + text.strip("/")
    if not re.fullmatch(r"/|(/[A-Za-z_]\w*)+", namespace, re.ASCII):
        raise argparse.ArgumentTypeError(f"{text!r} is not a ROS namespace: use letters, digits, _ and /")
    return namespace
