"""Write a memory as plain images and a table, which `learn` reads back. The robot may be using it."""

from __future__ import annotations

import argparse

from .options import add_memory_option, path


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", type=path, help="a new or empty folder")
    parser.add_argument("--clouds", action="store_true", help="also write coloured point clouds (needs Open3D)")
    add_memory_option(parser)


def run(args: argparse.Namespace) -> int:
    from ..memory import Memory
    from ..sources.datasets.folders import write_dataset

    with Memory(args.memory, snapshot=True) as memory:
        views, descriptions = memory.views_by_object(), memory.descriptions()
        write_dataset(args.folder, views, descriptions, clouds=args.clouds)
    print(f"Wrote {len(views)} objects and {len(descriptions)} descriptions to {args.folder}.")
    return 0
