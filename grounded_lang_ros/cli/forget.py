"""Undo a description, an object, a word, a speaker or a stretch of time, as if never taught.

Where that is more than one sentence, it shows them first and, at a terminal, asks.
"""

from __future__ import annotations

import argparse
import sys
from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime
from typing import Any

from ..errors import SettingError
from .options import add_robot_or_file_options

CHOICES = ("description_id", "object_id", "word", "speaker", "since", "language")
MAX_SHOWN = 20


def add_arguments(parser: argparse.ArgumentParser) -> None:
    what = parser.add_mutually_exclusive_group(required=True)
    what.add_argument("--description", action=_Once, type=_description_id, dest="description_id", metavar="ID")
    what.add_argument("--object", action=_Once, dest="object_id", metavar="ID")
    what.add_argument("--word", action=_Once)
    what.add_argument("--speaker", action=_Once)
    what.add_argument("--since", action=_Once, type=_moment, metavar="TIME", help="local, as in 2030-01-31T14:00")
    parser.add_argument("--language", action=_Once, help="only what was said in this one (default: every language)")
    parser.add_argument("--yes", "-y", action="store_true", help="do not ask")
    add_robot_or_file_options(parser, "change this file, not the running robot")


def run(args: argparse.Namespace) -> int:
    choice = {name: getattr(args, name) for name in CHOICES if getattr(args, name) is not None}
    count = _from_file(args, choice) if args.memory else _from_robot(args, choice)
    print(f"{'Changed' if args.word else 'Removed'} {count} descriptions." if count else "No description matched.")
    return 0 if count else 1


def _from_file(args: argparse.Namespace, choice: dict[str, Any]) -> int:
    from ..learning.learner import Learner
    from ..memory import require_memory

    with Learner(require_memory(args.memory)) as learner:
        matched = learner.would_forget(**choice)
        _confirm(args, matched, len(matched))
        return learner.forget(**choice, drop_undescribed=True)


def _from_robot(args: argparse.Namespace, choice: dict[str, Any]) -> int:
    from ..nodes.client import Client, checked
    from ..nodes.messages.stamps import stamp_of

    if args.since:
        choice = choice | {"since": stamp_of(int(args.since * 1e9), "--since")}
    with Client(args.namespace) as robot:
        preview = checked(robot.call("forget", **choice, preview=True))
        asked = _confirm(args, preview.matched, preview.descriptions)
        # Others may have gone on teaching while the person read the list.
        return checked(robot.call("forget", **choice, expected=preview.descriptions if asked else 0)).descriptions


def _confirm(args: argparse.Namespace, matched: Sequence[Any], count: int) -> bool:
    """Show what would go, and tell whether a person was asked. Their "no" is raised."""
    if count <= 1:
        return False
    action = f"takes {args.word!r} out of" if args.word else "removes"
    # By repr, so that a sentence cannot send codes to the terminal.
    lines = [f"  {said.id:>6}  {said.object_id!r}: {said.text!r}" for said in matched[:MAX_SHOWN]]
    more = [f"  and {count - MAX_SHOWN} more"] if count > MAX_SHOWN else []
    print(f"This {action} {count} descriptions:", *lines, *more, sep="\n", file=sys.stderr)
    if args.yes or not (sys.stdin and sys.stdin.isatty()):
        return False
    print("Forget them? [y/N] ", end="", file=sys.stderr, flush=True)
    if sys.stdin.readline().strip().casefold() not in ("y", "yes"):
        raise SettingError("the answer was not yes, so nothing was forgotten")
    return True


class _Once(argparse.Action):
    """argparse would keep the last of two values, and ignore the first."""

    def __call__(self, parser: Any, namespace: Any, values: Any, option_string: str | None = None) -> None:
        if getattr(namespace, self.dest) is not None:
            raise argparse.ArgumentError(self, "give it once, and run the command again for the next")
        if values == "":
            raise argparse.ArgumentError(self, "it is empty")
        setattr(namespace, self.dest, values)


def _description_id(text: str) -> int:
    with suppress(ValueError):
        if 0 < int(text) < 2**63:
            return int(text)
    raise argparse.ArgumentTypeError(f"{text!r} is not a description's id: they count up from 1")


def _moment(text: str) -> float:
    try:
        moment = datetime.fromisoformat(text).timestamp()
    except (ValueError, OverflowError):
        raise argparse.ArgumentTypeError(f"{text!r} is not a time: write it as 2030-01-31T14:00") from None
    if moment <= 0:
        raise argparse.ArgumentTypeError(f"{text!r} is not after 1970: check the year")
    if moment > datetime.now().timestamp() + 24 * 3600:  # the robot's clock may be ahead
        raise argparse.ArgumentTypeError(f"{text!r} is in the future: check the date")
    return moment
