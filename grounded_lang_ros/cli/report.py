"""Write the papers' figures for a data set, and our own, as one HTML file."""

from __future__ import annotations

import argparse

from ..errors import SettingError
from . import studies
from .options import path


def add_arguments(parser: argparse.ArgumentParser) -> None:
    studies.add_study_options(parser)
    parser.add_argument(
        "--object", metavar="ID", help="whose terms and neighbours are shown (default: the first named)"
    )
    parser.add_argument("--output", "-o", type=path, default="report.html", metavar="FILE", help="default: %(default)s")


def run(args: argparse.Namespace) -> int:
    from ..evaluation import Plan
    from ..evaluation.report import METHODS, plan_figures, render_report
    from ..evaluation.vocabulary import comparison_table

    studies.check_output(args.output, args)
    variants = studies.make_variants(METHODS, args)
    study, plan = studies.load(args), Plan(args.splits, args.test_share, args.small_draws)
    if args.object and not any(args.object in corpus.said for corpus in study.corpora):
        raise SettingError(
            f"no object {args.object!r} was described: ids are like {next(iter(study.corpora[0].said))!r}"
        )
    results = studies.score(study, variants, plan, args)

    planned, figures = plan_figures(study, results, plan, args.object), {}
    with studies.progress("figures", len(planned), "figure", args) as advance:
        for name, compute in planned.items():
            figures[name] = compute()
            advance()
    comparison = comparison_table(study, [r for r in results if r.variant.name == "thesis"]) if args.compare else None
    page = render_report(args.dataset.resolve().name, study, results, plan, figures, comparison)
    args.output.write_text(page, "utf-8")
    print(f"wrote {args.output}")
    return 0
