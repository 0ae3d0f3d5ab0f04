"""Derives what follows from the rules, and proves it."""
