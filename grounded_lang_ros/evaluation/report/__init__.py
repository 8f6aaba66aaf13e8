"""One self-contained HTML page with the figures of both works, and our own."""

from .page import METHODS, plan_figures, render_report

__all__ = ["METHODS", "plan_figures", "render_report"]
