"""Talk to the running robot; with no text, hold a conversation."""

from __future__ import annotations

import argparse
import sys
from collections.abc import Iterator
from contextlib import suppress

from ..learning.viewpoints import SPEAKER_PLACES
from .options import add_namespace_option


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("text", nargs="*", help="a description, a question, or a request to find")
    parser.add_argument("--pixel", type=int, nargs=2, default=[], metavar=("X", "Y"), help="where the object is")
    parser.add_argument("--object", default="", metavar="ID", help="which object it is")
    parser.add_argument("--language", default="", help="default: detected")
    parser.add_argument("--speaker", default="", help="who is talking, for `forget --speaker`")
    parser.add_argument(
        "--speaker-at",
        choices=SPEAKER_PLACES,
        default="camera",
        help='where you are, which decides "my left": on the camera\'s side, or facing it (default: %(default)s)',
    )
    add_namespace_option(parser)


def run(args: argparse.Namespace) -> int:
    from ..nodes.client import Client

    fields = {"pixel": args.pixel, "object_id": args.object, "language": args.language, "speaker": args.speaker}
    fields["speaker_at"] = args.speaker_at
    failed, unanswered = False, ""
    with Client(args.namespace) as robot:
        for text in [" ".join(args.text)] if args.text else _typed_lines():
            # Bytes that are not UTF-8 arrive as surrogates, which rclpy cannot send.
            response = robot.call("talk", text=text.encode(errors="surrogateescape").decode(errors="replace"), **fields)
            print(response.reply or "(That was not about an object, so nothing was learned.)", flush=True)
            if response.reply:
                # A question back is a failure only if no later line answers it.
                unanswered = response.status.message if response.ambiguous else ""
            if response.status.code != response.status.OK and not response.ambiguous:
                print(response.status.message, file=sys.stderr)
                failed = True
    if unanswered:
        print(unanswered, file=sys.stderr)
    return int(failed or bool(unanswered))


def _typed_lines() -> Iterator[str]:
    prompt = "> " if sys.stdin.isatty() else ""
    if prompt:
        import readline  # noqa: F401 - gives `input` editing and history

        print('Describe something, or ask "is this yellow?". Ctrl-D ends.')
    with suppress(EOFError):
        while True:
            if text := input(prompt).strip():
                yield text
