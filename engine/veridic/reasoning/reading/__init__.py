"""The built-in sentences: what a claim, its evidence and the answer say."""
