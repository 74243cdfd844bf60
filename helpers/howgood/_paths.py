"""Find the bundled notebooks and data, in an installed wheel or in a checkout."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent
_ROOT = _PACKAGE if (_PACKAGE / "notebooks").is_dir() else _PACKAGE.parents[1]

NOTEBOOKS = _ROOT / "notebooks"
DATASETS = _ROOT / "datasets"
