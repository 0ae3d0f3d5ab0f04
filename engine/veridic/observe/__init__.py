"""Sets each claim beside its evidence, and records what the parsers and models see. It decides nothing."""
