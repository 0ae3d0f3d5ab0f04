"""The errors that users can act on. Each message gives the cause and the fix."""


class VeridicError(Exception):
    """The base of every error that Veridic raises on purpose."""


class InputError(VeridicError):
    """An answer, a case, a source, a report or a setting cannot be used."""


class ModelError(VeridicError):
    """A model is missing, damaged or cannot be fetched."""


class RuleError(VeridicError):
    """A rule file is wrong, or its rules hit a limit."""


class NeedsNewCheck(VeridicError):
    """A replay would take a model call that the recorded check never made."""


def unexpected(error: BaseException) -> str:
    """The message for an error that Veridic did not raise on purpose."""
    return f"Veridic failed unexpectedly ({type(error).__name__}: {error})."
