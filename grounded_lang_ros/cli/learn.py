"""Teach from a folder of views and a file of descriptions, or from a recorded lesson.

A failed import changes nothing, and importing the same again adds nothing.
"""

from __future__ import annotations

import argparse
import sys
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ..errors import SettingError, SourceError
from ..features import FEATURE_SETS
from .options import add_memory_option, add_prior_option, path

if TYPE_CHECKING:
    from ..sources.datasets.descriptions import Line
    from ..view import View

    Material = tuple[Mapping[str, Sequence[View]], Sequence[Line]]

MAX_LISTED_IDS = 20
NOT_FOR_LEARNING = {"memory", "learning", "method", "method_settings", "features", "model", "confidence"} | {
    "prior",
    "prior_model",
    "bag",
    "rate",
    "loop",
    "clock",
    "patience_s",
    "timeout_s",
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("source", type=path, metavar="DATASET_OR_BAG")
    add_memory_option(parser, "the memory to add to; made if it is new")
    parser.add_argument(
        "--descriptions",
        type=path,
        action="append",
        default=[],
        metavar="FILE",
        help="repeatable (default: the folder's own)",
    )
    parser.add_argument("--language", help="of descriptions that do not name theirs (default: detected)")
    parser.add_argument(
        "--features", default="builtin", choices=FEATURE_SETS, help="compute these now, not at the next start"
    )
    add_prior_option(parser, "have the prior look at the views now, not at the next start")
    parser.add_argument(
        "--set",
        action="append",
        default=[],
        metavar="NAME=VALUE",
        help="for a bag: a parameter of capture, the player or the learner, such as max_range_m=1.5; repeatable",
    )


def run(args: argparse.Namespace) -> int:
    from tqdm import tqdm

    from ..learning.learner import Learner
    from ..sources.datasets.importing import import_lines

    if not args.source.exists():
        raise SourceError(f"{args.source} does not exist")
    is_bag = _is_bag(args.source)
    if args.descriptions if is_bag else args.set:
        option, kind = ("--descriptions", "bag") if is_bag else ("--set", "folder of pictures")
        raise SettingError(f"{option} does not apply to a {kind}, which {args.source} is: leave it out")
    views, lines = _from_bag(args) if is_bag else _from_folder(args)
    with Learner(
        args.memory, features=args.features, language=args.language or "en", prior=bool(args.prior)
    ) as learner:
        added = import_lines(learner, views, lines, lambda names: tqdm(names, unit="object", disable=None))
    print(f"Added {added.objects} objects, {added.views} views and {added.descriptions} descriptions to {args.memory}.")
    if added.known:
        print(f"{added.known} descriptions were there already. Name a speaker to add the same words as another's.")
    if added.outdated:
        advice = "to replace them, `forget` their objects and learn again"
        _warn(f"{added.outdated} earlier descriptions were edited or removed in the file, and were kept: {advice}")
    return 0


def _is_bag(source: Path) -> bool:
    return source.is_file() or any(file.suffix in (".mcap", ".db3", ".bag", ".zstd") for file in source.iterdir())


def _from_folder(args: argparse.Namespace) -> Material:
    from ..sources.datasets.folders import load_dataset

    dataset = load_dataset(args.source, args.descriptions, args.language)
    if missing := dataset.ids_without_views:
        listed = ", ".join(missing[:MAX_LISTED_IDS]) + (", ..." if len(missing) > MAX_LISTED_IDS else "")
        _warn(f"{len(missing)} ids have no views, so their descriptions were left out: {listed}")
    return dataset.views, dataset.lines


def _from_bag(args: argparse.Namespace) -> Material:
    from ..dialogue.replay import Replay
    from ..dialogue.settings import LanguageSettings, LearnerSettings
    from ..learning.learner import Learner
    from ..memory.packing import digest
    from ..nodes.player.settings import PlayerSettings
    from ..perception import PerceptionSettings
    from ..settings import override
    from ..sources.datasets.descriptions import Line

    groups = [PerceptionSettings(), LanguageSettings(), LearnerSettings(), PlayerSettings()]
    perception, listening, settings, player = override(groups, args.set)
    if idle := NOT_FOR_LEARNING.intersection(text.partition("=")[0].strip() for text in args.set):
        raise SettingError(
            f"{', '.join(sorted(idle))} would have no effect on what a bag teaches: leave it out of --set"
        )
    with (
        player.read_bag(args.source, _warn) as bag,
        Learner(language=args.language or settings.language) as pupil,
    ):
        if not bag.is_lesson:
            raise SourceError(
                f"{args.source} has usable frames but no sentences on `utterance`, so there is nothing to learn: "
                "teach while it plays, with `grounded-lang up --bag BAG --loop`"
            )
        Replay(pupil, settings, listening, perception, _warn).play(_with_progress(bag))
        views = dict(pupil.memory.views_by_object())
    if not views:
        raise SourceError(f"no sentence in {args.source} described an object in view")
    # A tracker's ids differ at every run. Named by its first view, an object is known again in a second import.
    names = {name: f"bag-{digest(own[0])[:12]}" for name, own in views.items()}
    lines = [
        Line(names[said.object_id], said.text, said.language, said.speaker, said.id, args.source)
        for said in pupil.descriptions.values()
    ]
    return {names[name]: own for name, own in views.items()}, lines


def _with_progress(bag: Any) -> Iterator[Any]:
    from tqdm import tqdm

    from ..sources.bags import Frame

    with tqdm(total=bag.frame_count, unit="frame", disable=None) as bar:
        for event in bag:
            bar.update(isinstance(event, Frame))
            yield event


def _warn(warning: str) -> None:
    print(f"warning: {warning}", file=sys.stderr)
