"""Add what other memories hold to a memory. Merging one again adds nothing."""

from __future__ import annotations

import argparse

from .options import add_memory_option, path


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("others", type=path, nargs="+", metavar="OTHER", help="only read, so it may be in use")
    add_memory_option(parser, "the memory to add to; made if it is new")


def run(args: argparse.Namespace) -> int:
    from contextlib import ExitStack

    from ..memory import Memory, merge

    with ExitStack() as stack:
        others = [stack.enter_context(Memory(other, snapshot=True)) for other in args.others]
        memory = stack.enter_context(Memory(args.memory))
        with memory.transaction():
            added = [merge(other, into=memory) for other in others]
    for other, (views, descriptions) in zip(args.others, added, strict=True):
        print(f"Added {views} views and {descriptions} descriptions from {other}.")
    return 0
