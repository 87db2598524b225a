"""Where the workflow's own files are: inside the package once installed, at the top level in a checkout."""

from pathlib import Path

PACKAGE = Path(__file__).resolve().parent
_INSTALLED = PACKAGE / "workflow" / "files"
WORKFLOW = _INSTALLED if _INSTALLED.is_dir() else PACKAGE.parents[1]
PRESETS = WORKFLOW / "config" / "presets"
DEMO = WORKFLOW / "config" / "demo"
SHIPPED_ESTIMATOR = PACKAGE / "styles" / "font_estimator.safetensors"
