"""Where the workflow's own files are: inside the package once installed, at the top level in a checkout."""

from pathlib import Path

PACKAGE = Path(__file__).resolve().parent
_INSTALLED = PACKAGE / "workflow" / "files"
WORKFLOW = _INSTALLED if _INSTALLED.is_dir() else PACKAGE.parents[1]
PRESETS = WORKFLOW / "config" / "presets"
DEMO = WORKFLOW / "config" / "demo"
MMOCR_ENVIRONMENT = WORKFLOW / "envs" / "mmocr.yaml"
SHIPPED_OCR = {
    "fast": PACKAGE / "ocr" / "fast.onnx",
    "psenet": PACKAGE / "ocr" / "psenet.safetensors",
    "tps": PACKAGE / "ocr" / "tps.safetensors",
}
SHIPPED_ESTIMATOR = PACKAGE / "styles" / "font_estimator.onnx"
SHIPPED_COMPLETER = PACKAGE / "complete" / "completer.onnx"
SHIPPED_ENCODER = PACKAGE / "encoder" / "encoder.onnx"
