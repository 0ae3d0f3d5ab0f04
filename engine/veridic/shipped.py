"""Where the rule packs and the model catalogue lie: inside the wheel, or at the top of a checkout."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent
_ROOT = _PACKAGE / "_shipped" if (_PACKAGE / "_shipped").is_dir() else _PACKAGE.parents[1]

RULES = _ROOT / "rules"
MODELS = _ROOT / "models"
