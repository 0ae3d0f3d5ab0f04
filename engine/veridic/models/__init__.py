"""Fetching, keeping and running the models."""

import os

# ONNX Runtime reports to its makers unless this is set before it starts.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
