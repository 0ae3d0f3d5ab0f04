"""The models that read a claim against its evidence."""
