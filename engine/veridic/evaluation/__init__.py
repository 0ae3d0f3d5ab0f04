"""Scores the verdicts on labelled cases."""
