"""Drafts a short answer from the evidence, for the checker to judge like any other."""
