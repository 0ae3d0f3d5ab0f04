"""Checks every case of a file: in order, with flat memory, and from where it left off."""
