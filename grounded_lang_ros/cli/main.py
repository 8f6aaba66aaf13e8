"""Teach a robot words by talking about things."""

from __future__ import annotations

import argparse
import os
import signal
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from importlib import import_module

from ..errors import GroundedLangError
from ..threads import use_one_thread

# Each is a module with `add_arguments` and `run`. They import what is slow inside `run`, so that help is quick.
COMMANDS = (
    "demo",
    "up",
    "say",
    "doctor",
    "learn",
    "words",
    "forget",
    "backup",
    "restore",
    "export",
    "merge",
    "evaluate",
    "report",
)


def main(arguments: Sequence[str] | None = None) -> int:
    use_one_thread()
    args = make_parser().parse_args(arguments)
    try:
        with _signals_unwind():
            return args.run(args)
    except BrokenPipeError:  # as in `grounded-lang words | head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except (GroundedLangError, OSError) as error:
        print(f"error: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130


def make_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="grounded-lang", description=__doc__)
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for name in COMMANDS:
        module = import_module(f".{name}", __package__)
        command = commands.add_parser(name, help=(module.__doc__ or "").split("\n")[0], description=module.__doc__)
        module.add_arguments(command)
        command.set_defaults(run=module.run)
    return parser


@contextmanager
def _signals_unwind() -> Iterator[None]:
    """End by an exception, as on Ctrl-C, so that a half-written file is removed. `nohup` keeps its effect."""
    numbers = [number for number in (signal.SIGTERM, signal.SIGHUP) if signal.getsignal(number) == signal.SIG_DFL]
    for number in numbers:
        signal.signal(number, lambda number, _: sys.exit(128 + number))
    try:
        yield
    finally:
        for number in numbers:
            signal.signal(number, signal.SIG_DFL)
