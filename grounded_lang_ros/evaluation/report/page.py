"""Gathers the figures and fills the template."""

from __future__ import annotations

import base64
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any

import cv2
import jinja2
import numpy as np

from ...view import View
from ..plan import Plan
from ..results import Result, summary_table
from ..study import Study
from ..tables import ResultTable, show
from . import own_figures as own
from . import thesis_figures as thesis
from .paper_figures import paper_figures

METHODS = ("default", "thesis", "paper", "random", "all")
CURVE_METHODS = METHODS[:3]
# The comparisons teach a dozen variants, so each gets fewer splits than the main scores.
COMPARISON_SPLITS = 3
THUMBNAIL_PX = 96

Figures = dict[str, Callable[[], Any]]


def plan_figures(study: Study, results: Sequence[Result], plan: Plan, focus: str | None = None) -> Figures:
    """Return each figure's name with the function that computes it. `results` has every method on every corpus."""
    by_corpus = [{r.variant.name: r for r in results if r.corpus is corpus} for corpus in study.corpora]
    theses = [by_method["thesis"] for by_method in by_corpus]
    compared = [[by_method[name] for name in CURVE_METHODS] for by_method in by_corpus]
    kinds = {by_method["default"].corpus: own.word_kinds(study, by_method["default"]) for by_method in by_corpus}
    brief = replace(plan, splits=min(plan.splits, COMPARISON_SPLITS))
    return {
        "paper": lambda: {
            r.corpus.title: paper_figures(study, r, kinds[r.corpus], focus) for r in (m["paper"] for m in by_corpus)
        },
        "by_language": lambda: thesis.scores_by_language(theses),
        "word_forms": lambda: [thesis.text_comparison(study, r, brief, thesis.WORD_FORMS) for r in theses],
        "stop_words": lambda: [thesis.text_comparison(study, r, brief, thesis.STOP_WORDS) for r in theses],
        "idf_lists": lambda: {r.corpus.title: thesis.idf_lists(r, kinds[r.corpus]) for r in theses},
        "pairs": lambda: thesis.paired_mistakes(study, theses, kinds[study.corpora[0]]),
        "sweeps": lambda: [thesis.negative_sweep(study, result, brief) for result in theses],
        "curves": lambda: [own.learning_curves(study, some) for some in compared],
        "reliability": lambda: [own.reliability_plot(some) for some in compared],
        "suspects": lambda: {m["default"].corpus.title: own.suspect_lines(m["default"]) for m in by_corpus},
    }


def render_report(
    title: str,
    study: Study,
    results: Sequence[Result],
    plan: Plan,
    figures: Mapping[str, Any],
    comparison: ResultTable | None = None,
) -> str:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader(__package__),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    shown = sorted({object_id for corpus in study.corpora for object_id in corpus.said})
    # Each picture is stored once, under a number: an object's id is the user's text, and may not go into CSS.
    environment.globals["numbers"] = {object_id: number for number, object_id in enumerate(shown)}
    environment.filters["show"] = show
    return environment.get_template("page.html").render(
        title=title,
        study=study,
        plan=plan,
        comparison_splits=min(plan.splits, COMPARISON_SPLITS),
        settings=sorted({setting for result in results for setting in result.variant.settings}),
        thumbnails=[_thumbnail(study.views[object_id][0]) for object_id in shown],
        summary=summary_table(results),
        comparison=comparison,
        **figures,
    )


def _thumbnail(view: View) -> str:
    """Return the object as a small PNG in base 64, shaded by range where it has no colour."""
    x, y, width, height = cv2.boundingRect(view.mask.view(np.uint8))
    if view.color is not None:
        color = view.color[..., ::-1]
    else:
        assert view.depth is not None
        near, far = np.percentile(view.depth[view.mask], (5, 95))
        color = np.dstack([np.interp(view.depth, (near, far + 1), (235, 70)).astype(np.uint8)] * 3)
    picture = np.dstack([color * view.mask[..., None], view.mask * np.uint8(255)])[y : y + height, x : x + width]
    scale = min(1.0, THUMBNAIL_PX / max(width, height))
    size = (max(1, round(width * scale)), max(1, round(height * scale)))
    return base64.b64encode(
        cv2.imencode(".png", cv2.resize(picture, size, interpolation=cv2.INTER_AREA))[1].tobytes()
    ).decode()
