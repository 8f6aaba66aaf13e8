"""Score methods on a data set, by the thesis's protocol and by asking about every object."""

from __future__ import annotations

import argparse
import json
import sys
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from ..installation import shared_file
from ..learning.methods import METHODS
from . import studies
from .options import path

if TYPE_CHECKING:
    from ..evaluation.tables import ResultTable

FORMATS = ("table", "json", "csv")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    studies.add_study_options(parser)
    parser.add_argument(
        "--method",
        action="append",
        metavar="NAME",
        help=f"{', '.join(METHODS)}, or your own as my.module:MyMethod; may be repeated (default: default and thesis)",
    )
    parser.add_argument(
        "--per-object", type=studies.whole(1), metavar="N", help="teach only N descriptions of each object"
    )
    parser.add_argument("--words", action="store_true", help="also score each word")
    parser.add_argument("--format", choices=FORMATS, help="default: as the output's name ends, or table")
    parser.add_argument("--output", "-o", type=path, metavar="FILE", help="default: print")


def run(args: argparse.Namespace) -> int:
    from ..evaluation import Plan, split_records, summary_table, word_table
    from ..evaluation.vocabulary import comparison_table
    from ..spreadsheet import write_csv

    studies.check_output(args.output, args)
    variants = studies.make_variants(args.method or ["default", "thesis"], args)
    study = studies.load(args)
    results = studies.score(
        study, variants, Plan(args.splits, args.test_share, args.small_draws, args.per_object), args
    )

    output_format = args.format or (args.output.suffix[1:].lower() if args.output else "table")
    tables = {"summary": summary_table(results)}
    if args.compare:
        tables["comparison"] = comparison_table(study, results)
    if args.words or output_format == "json":
        tables["words"] = word_table(results)
    if output_format == "csv":
        # A CSV file holds one table, so it gets the most detailed that was asked for.
        *_, table = tables.values()
        write_csv(args.output or sys.stdout, table.columns, table.rows)
        return 0
    text = _as_json(tables, split_records(results), args) if output_format == "json" else _as_text(tables, args)
    if args.output:
        args.output.write_text(text + "\n", "utf-8")
    else:
        print(text)
    return 0


def _as_json(tables: Mapping[str, ResultTable], splits: list[dict[str, Any]], args: argparse.Namespace) -> str:
    from xml.etree import ElementTree

    names = ("features", "set", "splits", "test_share", "small_draws", "per_object", "seed")
    files = {name: getattr(args, name) for name in ("answers", "labels", "word_list")}
    document = {
        # A colcon install has no Python metadata, but every install has the manifest.
        "version": ElementTree.parse(shared_file("package.xml")).findtext("version"),
        "options": {name: getattr(args, name) for name in names} | files,
        **{name: table.records() for name, table in tables.items()},
        "splits": splits,
    }
    return json.dumps(document, ensure_ascii=False, indent=2, default=str)


def _as_text(tables: Mapping[str, ResultTable], args: argparse.Namespace) -> str:
    return "\n\n".join(table.text() for table in tables.values()) + (
        f"\n\nScores are F1. The thesis's protocol tests only the most distant {args.test_share:.0%} of a word's "
        "negatives;\nevery object asks about all of them, as a robot is asked."
    )
