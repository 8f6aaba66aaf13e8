"""Say why nothing is arriving: check the nodes, the camera and the table."""

from __future__ import annotations

import argparse

from ..sources.camera.topics import PRESETS
from .options import add_namespace_option


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--camera", default="", choices=PRESETS, help="the preset to try, if capture is not running")
    parser.add_argument("--wait", type=float, default=8.0, metavar="SECONDS", help="how long to listen (default: 8)")
    add_namespace_option(parser)


def run(args: argparse.Namespace) -> int:
    from ..nodes.bringup.doctor import examine

    findings = examine(args.namespace, args.camera, args.wait)
    for finding in findings:
        print(f"{finding.level:<8}{finding.subject}: {finding.text}")
    return int(any(finding.level == "problem" for finding in findings))
