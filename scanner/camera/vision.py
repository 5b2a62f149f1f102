"""OpenCV, set up once. Import `cv2` from here."""

import os
from typing import Any

# Our matrices are small, and OpenBLAS's threads would spin on the core that the screen needs. It is read at import.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

# numpy itself first: a submodule's import would not wait for another thread that is half-way through it.
import numpy as np
from numpy.typing import NDArray

from scanner.camera import media_pack

# Without this, Windows takes up to 20 s to open a camera. It is read at import.
os.environ.setdefault("OPENCV_VIDEOIO_MSMF_ENABLE_HW_TRANSFORMS", "0")
os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", "-8")

try:
    import cv2
except ImportError as error:
    if media_pack.lacks_media_feature_pack():
        raise media_pack.NoMediaFeaturePack(media_pack.ADD_MEDIA_FEATURE_PACK) from error
    raise

cv2.utils.logging.setLogLevel(cv2.utils.logging.LOG_LEVEL_SILENT)

cv2.setNumThreads(1)  # its pool would take the core that the screen needs

Grey = NDArray[Any]  # uint8, rows by columns; OpenCV promises no type
Matrix = NDArray[Any]  # of floats

__all__ = ["Grey", "Matrix", "cv2", "np"]
