"""Scoring taggers against gold tags."""

from tagger.evaluation.result import Evaluation
from tagger.evaluation.scoring import evaluate, evaluate_predictions

__all__ = ["Evaluation", "evaluate", "evaluate_predictions"]
