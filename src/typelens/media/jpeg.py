"""Pictures as the bytes that artifacts hold."""

import cv2
import numpy as np


def as_jpeg(picture: np.ndarray, quality: int = 80) -> bytes:
    return cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, quality])[1].tobytes()


def decoded(picture: bytes) -> np.ndarray:
    """A JPEG or PNG, grey or BGR as it was stored."""
    return cv2.imdecode(np.frombuffer(picture, np.uint8), cv2.IMREAD_UNCHANGED)
