"""Finds the evidence for a claim."""
