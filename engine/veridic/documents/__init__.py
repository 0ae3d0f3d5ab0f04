"""Reads files into sentences that can be quoted and cited."""
