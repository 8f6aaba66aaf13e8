"""Start the nodes; Ctrl-C stops them all."""

from __future__ import annotations

import argparse
import dataclasses
import signal
import time
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from ..errors import SettingError
from ..features import FEATURE_SETS
from ..learning.methods import METHODS
from .options import add_console_options, add_namespace_option, add_prior_option

if TYPE_CHECKING:
    from ..nodes.bringup.processes import Processes


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--camera", default="", help="a preset, such as realsense (default: the only camera running)")
    parser.add_argument("--memory", default="", metavar="FILE", help="default: ~/.ros/grounded_lang/memory.db")
    parser.add_argument("--language", default="", help="assumed where a sentence does not show its own (default: en)")
    parser.add_argument("--method", default="", choices=METHODS, help="how words are learned")
    parser.add_argument("--features", default="", choices=FEATURE_SETS, help="what views are compared by")
    add_prior_option(parser)
    parser.add_argument("--bag", default="", help="play this bag in place of a camera")
    parser.add_argument("--rate", type=float, help="the bag's speed, as a multiple of the recorded one")
    parser.add_argument("--loop", action="store_true", default=None, help="play the bag again and again")
    parser.add_argument("--config", default="", metavar="FILE", help="a parameter file, applied over the defaults")
    parser.add_argument("--use-sim-time", action="store_true", default=None, help="take the time from /clock")
    parser.add_argument("--remap", action="append", default=[], metavar="FROM:=TO", help="remap a topic; repeatable")
    add_namespace_option(parser)
    add_console_options(parser)


def run(args: argparse.Namespace) -> int:
    from ..nodes.bringup.processes import Processes
    from ..nodes.bringup.stack import Options, plan

    if args.bag and not Path(args.bag).expanduser().exists():
        raise SettingError(f"{args.bag} does not exist")
    names = {field.name for field in dataclasses.fields(Options)}
    nodes = plan(Options(**{name: value for name, value in vars(args).items() if name in names}))
    with Processes(args.namespace) as processes:
        processes.start(nodes, args.remap)
        run_until_stopped(processes)
    return 0


def run_until_stopped(processes: Processes) -> None:
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    # A shell's background jobs start with SIGINT ignored.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    with suppress(KeyboardInterrupt):
        while True:
            processes.check()
            time.sleep(0.1)
