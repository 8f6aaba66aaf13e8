"""What `evaluate` and `report` share: their options, and the study that those describe."""

from __future__ import annotations

import argparse
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import fields, is_dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ..errors import SettingError
from ..settings import override
from .options import path

if TYPE_CHECKING:
    from ..evaluation import Plan, Result, Study, Variant

# Only these are written over. Any other file may be a memory.
RESULT_SUFFIXES = (".html", ".json", ".csv", ".txt", ".md")


def add_study_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("dataset", type=path, help="a folder of views, with its description files")
    files = parser.add_mutually_exclusive_group()
    files.add_argument(
        "--descriptions", type=path, action="append", default=[], metavar="FILE", help="default: the folder's own"
    )
    files.add_argument("--compare", type=path, nargs=2, metavar=("FIRST", "SECOND"), help="two description files")
    parser.add_argument("--language", help="only this one (default: each that is found)")
    parser.add_argument("--answers", type=path, metavar="FILE", help="what is true (default: the folder's answers.csv)")
    parser.add_argument(
        "--labels", type=path, metavar="FILE", help="or each object's labels (default: the folder's truth.conf)"
    )
    parser.add_argument("--word-list", type=path, metavar="FILE", help="the words to ask, each with its label")
    parser.add_argument(
        "--features", default="builtin", metavar="NAME", help="a feature set, or your own as my.module:MyFeatures"
    )
    parser.add_argument(
        "--set", action="append", default=[], metavar="NAME=VALUE", help="a setting, for each method that has it"
    )
    parser.add_argument(
        "--splits", type=whole(1), default=10, metavar="N", help="of the thesis's protocol (default: 10)"
    )
    parser.add_argument(
        "--test-share", type=_share, default=0.25, metavar="X", help="of its negatives that are tested (default: 0.25)"
    )
    parser.add_argument(
        "--small-draws", action="store_true", help="score it on draws of 4 to 6 views, as the authors' script does"
    )
    parser.add_argument("--seed", type=whole(0), default=0, metavar="N")
    parser.add_argument("--quiet", action="store_true", help="no progress bar")


def whole(least: int) -> Callable[[str], int]:
    def number(text: str) -> int:
        if not least <= int(text) < 2**31:
            raise argparse.ArgumentTypeError(f"it must be from {least} to {2**31 - 1}")
        return int(text)

    return number


def _share(text: str) -> float:
    if not 0 < float(text) <= 1:
        raise argparse.ArgumentTypeError("it must be above 0 and at most 1")
    return float(text)


def check_output(output: Path | None, args: argparse.Namespace) -> None:
    """Refuse at once what would otherwise fail, or destroy an input, after all the work."""
    if output is None:
        return
    if output.is_dir() or not output.parent.is_dir():
        raise SettingError(f"cannot write {output}: name a file in a folder that exists")
    inputs = [*args.descriptions, *(args.compare or ()), args.answers, args.labels, args.word_list]
    inputs += [*args.dataset.glob("[dD]escrip*"), args.dataset / "answers.csv"]
    if output.resolve() in {file.resolve() for file in inputs if file}:
        raise SettingError(f"{output} is one of the inputs: name another file")
    if output.is_file() and output.suffix.lower() not in RESULT_SUFFIXES:
        raise SettingError(f"{output} exists, and is not named like an earlier result: name another file")


def make_variants(methods: Sequence[str], args: argparse.Namespace) -> list[Variant]:
    from ..evaluation import Variant

    _look_in_working_directory(*methods, args.features)
    variants: list[Variant] = []
    all_groups: list[Any] = []
    for method in dict.fromkeys(methods):
        groups: list[Any] = [group for group in Variant(method).make() if is_dataclass(group)]
        names = {field.name for group in groups for field in fields(group)}
        settings = [text for text in (f"seed={args.seed}", *args.set) if text.partition("=")[0].strip() in names]
        variants.append(Variant(method, tuple(settings)))
        all_groups += groups
    override(all_groups, args.set)  # refuses a bad name or value now, not after the data is read
    return variants


def _look_in_working_directory(*names: str) -> None:
    """Python does this for `python -m`, but not for an installed command."""
    from ..evaluation.plugins import is_import_path

    if any(map(is_import_path, names)) and str(Path.cwd()) not in sys.path:
        sys.path.insert(0, str(Path.cwd()))


def load(args: argparse.Namespace) -> Study:
    from ..evaluation import load_study

    return load_study(
        args.dataset,
        args.compare or args.descriptions,
        by_file=bool(args.compare),
        language=args.language,
        answers=args.answers,
        labels=args.labels,
        word_list=args.word_list,
        features=args.features,
        seed=args.seed,
        warn=lambda message: print(f"warning: {message}", file=sys.stderr),
    )


def score(study: Study, variants: Sequence[Variant], plan: Plan, args: argparse.Namespace) -> list[Result]:
    from ..evaluation import evaluate

    with progress("scores", len(study.corpora) * len(variants) * plan.lessons, "learner", args) as advance:
        return evaluate(replace(study, on_lesson=advance), variants, plan)


@contextmanager
def progress(name: str, total: int, unit: str, args: argparse.Namespace) -> Iterator[Callable[[], object]]:
    from tqdm import tqdm

    # A log keeps every redrawing, so it gets few.
    pause_s = 0.1 if sys.stderr.isatty() else 10
    with tqdm(desc=name, total=total, unit=unit, disable=args.quiet, mininterval=pause_s) as bar:
        yield bar.update
