"""Predictions in, a verdict out. `docs/report.md` explains every option and finding."""

from howgood.report._evaluate import evaluate
from howgood.report._report import Report

__all__ = ["Report", "evaluate"]
