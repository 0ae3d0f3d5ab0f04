"""The HTTP service, and the workbench for rule authors."""
