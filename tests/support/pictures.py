"""Printed cards, as a camera would see them."""

import numpy as np
import pypdfium2

from scanner.camera.vision import cv2

DOTS = 6  # pixels a millimetre
A4_CORNER = (10.5, 16.5)


def render(pdf, page=0, dots=DOTS):
    with pypdfium2.PdfDocument(pdf) as document:
        return document[page].render(scale=dots * 25.4 / 72, grayscale=True).to_numpy().squeeze().copy()


def cut(sheet, place, dots=DOTS, corner=A4_CORNER):
    left, top = round((corner[0] + place % 3 * 63) * dots), round((corner[1] + place // 3 * 88) * dots)
    return sheet[top : top + 88 * dots, left : left + 63 * dots]


def on_table(faces, size=(1280, 720)):
    """In one row from the left. None leaves a gap."""
    frame = np.full(size[::-1], 80, np.uint8)
    for number, face in enumerate(faces):
        if face is not None:
            left = round((number + 0.5) * size[0] / len(faces) - face.shape[1] / 2)
            frame[90 : 90 + face.shape[0], left : left + face.shape[1]] = face
    return frame


def film(path, scenes, rate=10):
    """`scenes` are (frame, seconds)."""
    size = scenes[0][0].shape[::-1]
    writer = cv2.VideoWriter(str(path), cv2.CAP_OPENCV_MJPEG, cv2.VideoWriter.fourcc(*"MJPG"), rate, size)
    for frame, seconds in scenes:
        for _ in range(round(seconds * rate)):
            writer.write(cv2.cvtColor(frame, cv2.COLOR_GRAY2BGR))
    writer.release()
    return path
