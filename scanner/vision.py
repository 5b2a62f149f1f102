"""OpenCV, set up once. Import `cv2` from here."""

import os
from typing import Any

from numpy.typing import NDArray

# Without this, Windows takes up to 20 s to open a camera. It is read at import.
os.environ.setdefault("OPENCV_VIDEOIO_MSMF_ENABLE_HW_TRANSFORMS", "0")
os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", "-8")

import cv2

cv2.utils.logging.setLogLevel(cv2.utils.logging.LOG_LEVEL_SILENT)

Grey = NDArray[Any]  # uint8, rows by columns; OpenCV promises no type

__all__ = ["Grey", "cv2"]
