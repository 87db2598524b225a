"""Which of the pinned libraries a stage depends on, so that a new version of one reruns only its users."""

import re
from functools import cache

from typelens.config.load import read_yaml
from typelens.layout import WORKFLOW

# The imports that bring a library in, where they are not just its own name. None stands for every stage.
IMPORTED_AS: dict[str, set[str] | None] = {
    **dict.fromkeys(("python", "numpy", "pandas", "pillow", "pyarrow", "pydantic", "pyyaml")),
    "beautifulsoup4": {"bs4"},
    "ffmpeg-python": {"ffmpeg"},
    "fonttools": {"fontTools"},
    "opencv-python-headless": {"cv2"},
    "rapidocr": {"onnxruntime"},  # its weights are opened by path
    "scikit-image": {"skimage"},
    "scikit-learn": {"sklearn"},
    "scipy": {"scipy", "sklearn", "skimage"},
    "torchvision": {"torchvision", "timm", "easyocr", "lpips"},
    "onnxscript": {"torch"},
}


@cache
def pins() -> dict[str, str]:
    """The lines of envs/typelens.yaml, by library."""
    *conda, from_pip = read_yaml(WORKFLOW / "envs" / "typelens.yaml")["dependencies"]
    return {re.split(r"[\[=]", line)[0]: line for line in (*conda, *from_pip["pip"])}


def pins_for(imports: set[str]) -> list[str]:
    names = {library: IMPORTED_AS.get(library, {library.replace("-", "_")}) for library in pins()}
    return [pins()[library] for library, own in names.items() if own is None or own & imports]
