"""The two published methods, built from shared parts: documents, examples and classifiers."""

from .methods import PaperMethod, ThesisMethod

__all__ = ["PaperMethod", "ThesisMethod"]
