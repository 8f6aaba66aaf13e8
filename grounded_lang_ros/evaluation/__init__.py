"""Protocols, tables and figures. Every figure comes from the same `Learner` as the robot's."""

from .loading import load_study
from .plan import Plan
from .results import Result, evaluate, split_records, summary_table, word_table
from .study import Corpus, Study, Variant

__all__ = [
    "Corpus",
    "Plan",
    "Result",
    "Study",
    "Variant",
    "evaluate",
    "load_study",
    "split_records",
    "summary_table",
    "word_table",
]
