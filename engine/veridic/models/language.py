"""spaCy, without the torch that it would import wherever one is installed."""

import re
import sys
import threading
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc

# A program that has one of these runs spaCy on torch, and must still be able to.
_PLUGINS_ON_TORCH = ("spacy_transformers", "spacy_curated_transformers", "spacy_experimental")
_UNBROKEN = re.compile(r"((?:[^\w\s]|_){20})(?:[^\w\s]|_)+")


class _HideTorch:
    """Refuses `import torch`, on the thread that made it and on no other."""

    def __init__(self) -> None:
        self._thread = threading.get_ident()

    def find_spec(self, name: str, path: object = None, target: object = None) -> None:
        if name == "torch" and threading.get_ident() == self._thread:
            raise ModuleNotFoundError("torch is hidden while spaCy is imported", name=name)


def load_language(folder: Path) -> "Language":
    finder = _HideTorch()
    if not any(find_spec(plugin) for plugin in _PLUGINS_ON_TORCH):
        # A new list, since another thread may be walking the old one.
        sys.meta_path = [finder, *sys.meta_path]
    try:
        import spacy
    finally:
        sys.meta_path = [other for other in sys.meta_path if other is not finder]
    return spacy.load(folder)


def tokenise(nlp: "Language", text: str) -> "Doc":
    """spaCy takes quadratic time over a run of punctuation, so the tail of one is blanked. Offsets are kept."""
    return nlp.make_doc(_UNBROKEN.sub(lambda run: run[1].ljust(len(run[0])), text))
