"""Teach a simulated robot a few words, and ask it about things that it was never shown.

The table is recorded to bags and played through the three real nodes. No camera, network or data is needed.
"""

from __future__ import annotations

import argparse
import os
import tempfile
from pathlib import Path

from ..errors import SettingError
from .options import add_console_options, add_prior_option, path


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--output", type=path, default=Path("grounded_lang_demo.png"), help="default: %(default)s")
    parser.add_argument("--seed", type=int, default=0, help="picks the colours, shapes and places")
    add_console_options(parser)
    add_prior_option(parser, "with --console: know common words before any teaching")


def run(args: argparse.Namespace) -> int:
    from ..nodes.runtime.transport import keep_to_this_machine

    if args.prior and not args.console:
        raise SettingError("--prior goes with --console: the scripted lesson shows what is learned from teaching alone")
    # The demo must neither reach a real robot nor hear one.
    keep_to_this_machine()
    os.environ.setdefault("ROS_DOMAIN_ID", str(1 + os.getpid() % 100))
    namespace = f"/grounded_lang_demo_{os.getpid()}"
    return _serve_page(args, namespace) if args.console else _give_lesson(args, namespace)


def _serve_page(args: argparse.Namespace, namespace: str) -> int:
    from ..nodes.bringup.processes import Processes
    from ..nodes.bringup.stack import Options, plan
    from .up import run_until_stopped

    nodes = plan(Options(console=True, host=args.host, port=args.port, simulated=True, prior=args.prior))
    nodes["learner"]["memory"] = ""
    knows = "common words" if args.prior else "no words yet"
    print(f"A simulated table, and a robot that knows {knows}. Nothing is kept; Ctrl-C ends.", flush=True)
    with Processes(namespace) as processes:
        processes.start(nodes)
        run_until_stopped(processes)
    return 0


def _give_lesson(args: argparse.Namespace, namespace: str) -> int:
    from ..nodes.bringup.processes import NodeFailed, Processes
    from .demo_lesson import give_lesson

    with tempfile.TemporaryDirectory() as folder, (Path(folder) / "nodes.log").open("a") as log:
        try:
            with Processes(namespace, log=log) as processes:
                give_lesson(processes, Path(folder), args.seed, args.output)
        except NodeFailed as error:
            raise NodeFailed(f"{error}. The nodes' log:\n{Path(log.name).read_text()}") from error
    return 0
