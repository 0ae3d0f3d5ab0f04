"""The lasting index: one SQLite file, replaced whole so that it is always complete."""
