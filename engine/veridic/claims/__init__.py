"""Splits an answer into claims, and puts it back together."""
