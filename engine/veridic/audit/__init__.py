"""Keeps reports in a hash chain, signs them, and replays them."""
