"""Fetches, prepares and loads the models."""
