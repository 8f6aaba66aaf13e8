"""Copy a memory, even while the robot is using it."""

from __future__ import annotations

import argparse

from .options import add_memory_option, path


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("target", type=path, help="the new file")
    add_memory_option(parser)


def run(args: argparse.Namespace) -> int:
    from ..memory import back_up

    back_up(args.memory, args.target)
    print(f"Copied {args.memory} to {args.target}.")
    return 0
