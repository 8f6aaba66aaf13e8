"""List the vocabulary of the running robot, or of a memory file."""

from __future__ import annotations

import argparse
import sys
from collections.abc import Sequence
from typing import Any

from .options import add_robot_or_file_options

COLUMNS = ("word", "language", "kind", "reliability", "mentions", "positives", "negatives", "links", "kind_is_guess")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--language", default="", help="default: every language")
    parser.add_argument("--csv", action="store_true", help="print CSV")
    add_robot_or_file_options(parser, "read this file; it may be in use")


def run(args: argparse.Namespace) -> int:
    from ..spreadsheet import write_csv

    words = _of_file(args) if args.memory else _of_robot(args)
    rows = [
        (w.word, w.language, w.kind, round(w.reliability, 2), w.mentions, w.positives, w.negatives, " ".join(w.links))
        for w in words
    ]
    guesses = [word.kind_is_guess for word in words]
    if args.csv:
        write_csv(sys.stdout, COLUMNS, [(*row, int(guess)) for row, guess in zip(rows, guesses, strict=True)])
    else:
        # The word goes last but one: no terminal agrees on how wide Devanagari is.
        for (word, language, kind, *counts, links), guess in zip((COLUMNS[:-1], *rows), (False, *guesses), strict=True):
            facts = language, f"{kind}{'?' * guess}", *counts
            print("{:<9}{:<9}{:>12}{:>9}{:>10}{:>10}  {:<16} {}".format(*facts, word, links).rstrip())
    return 0


def _of_file(args: argparse.Namespace) -> Sequence[Any]:
    from ..learning.learner import Learner
    from ..memory import Memory

    with Memory(args.memory, snapshot=True) as memory, Learner(memory) as learner:
        return learner.words(args.language)


def _of_robot(args: argparse.Namespace) -> Sequence[Any]:
    from ..nodes.client import Client, checked

    with Client(args.namespace) as robot:
        return checked(robot.call("words", language=args.language)).words
