"""Reads words, names, dates and quantities out of a sentence."""
