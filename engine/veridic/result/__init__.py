"""Verdicts, corrections, trust and the report."""
