"""Undo a description, an object, a word, a speaker or a stretch of time, as if never taught."""

from __future__ import annotations

import argparse
from datetime import datetime

from .options import add_namespace_option, existing, path


def add_arguments(parser: argparse.ArgumentParser) -> None:
    what = parser.add_mutually_exclusive_group(required=True)
    what.add_argument("--description", type=int, dest="description_id", metavar="ID")
    what.add_argument("--object", dest="object_id", metavar="ID")
    what.add_argument("--word")
    what.add_argument("--speaker")
    what.add_argument("--since", type=_moment, metavar="TIME", help="local time, as in 2030-01-31T14:00")
    parser.add_argument("--language", help="of the word (default: every language)")
    parser.add_argument("--memory", type=path, metavar="FILE", help="change this file, not the running robot")
    add_namespace_option(parser)


def run(args: argparse.Namespace) -> int:
    names = ("description_id", "object_id", "word", "speaker", "since", "language")
    chosen = {name: getattr(args, name) for name in names if getattr(args, name)}
    if args.memory:
        from ..learning.learner import Learner

        with Learner(existing(args.memory)) as learner:
            count = learner.forget(**chosen, drop_undescribed=True)
    else:
        from ..nodes.client import Client, checked
        from ..nodes.stamps import stamp_of

        if args.since:
            chosen["since"] = stamp_of(int(args.since * 1e9))
        with Client(args.namespace) as robot:
            count = checked(robot.call("forget", **chosen)).descriptions
    print(f"{'Changed' if args.word else 'Removed'} {count} descriptions." if count else "No description matched.")
    return 0 if count else 1


def _moment(text: str) -> float:
    try:
        return datetime.fromisoformat(text).timestamp()
    except ValueError:
        raise argparse.ArgumentTypeError(f"{text!r} is not a time: write it as 2030-01-31T14:00") from None
