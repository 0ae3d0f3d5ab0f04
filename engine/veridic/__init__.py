"""Check a language model's answer against your documents and rules."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from veridic.errors import VeridicError
from veridic.version import __version__

if TYPE_CHECKING:
    from veridic.checker import Checker, check
    from veridic.result.report import Report
    from veridic.settings import Settings

__all__ = ["Checker", "Report", "Settings", "VeridicError", "__version__", "check"]

# Imported on first use, so that commands which need no model start at once.
_HOMES = {"Checker": "checker", "check": "checker", "Report": "result.report", "Settings": "settings"}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'veridic' has no attribute {name!r}")
    return getattr(import_module(f"veridic.{_HOMES[name]}"), name)
