"""Put a backup in a memory's place. Stop the robot first. The file that is replaced is kept beside it."""

from __future__ import annotations

import argparse

from .options import add_memory_option, path


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("backup", type=path, help="only read")
    add_memory_option(parser, "the memory to replace")


def run(args: argparse.Namespace) -> int:
    from ..memory import restore

    kept = restore(args.backup, args.memory)
    print(f"Restored {args.memory} from {args.backup}." + (f" The file before is kept as {kept}." if kept else ""))
    return 0
