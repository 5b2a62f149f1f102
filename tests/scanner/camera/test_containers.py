"""The videos are written by OpenCV's FFmpeg."""

import numpy as np
import pytest
from PIL import Image

from scanner.camera.files import survey_file
from scanner.camera.vision import cv2
from scanner.scans import ScanError

CODECS = {"avi": "MJPG", "mp4": "mp4v", "mov": "mp4v", "mkv": "mp4v", "webm": "VP80", "wmv": "WMV2", "flv": "FLV1"}
CODECS |= {"ts": "mpg2", "m2ts": "mpg2", "mpg": "PIM1", "ogv": "VP80"}
FRAMES = np.random.default_rng(0).integers(100, 156, (20, 96, 128, 3), np.uint8)


def video(folder, kind):
    path = folder / f"table.{kind}"
    writer = cv2.VideoWriter(str(path), cv2.CAP_FFMPEG, cv2.VideoWriter.fourcc(*CODECS[kind]), 25, (128, 96))
    if not writer.isOpened():
        pytest.skip(f"this OpenCV cannot write {kind}")
    for frame in FRAMES:
        writer.write(frame)
    writer.release()
    return path


@pytest.mark.parametrize("kind", CODECS)
def test_a_whole_video_is_read_and_one_that_is_cut_off_is_refused(tmp_path, kind):
    path = video(tmp_path, kind)
    whole = path.read_bytes()
    assert survey_file(path).sightings == []
    for share in (0.3, 0.5, 0.9):
        path.write_bytes(whole[: int(share * len(whole)) | 1])
        with pytest.raises(ScanError, match="cut off"):
            survey_file(path)


@pytest.mark.parametrize("kind", ["avi", "mkv"])
def test_a_copy_that_stopped_and_left_zeros_is_refused(tmp_path, kind):
    path = video(tmp_path, kind)
    whole = path.read_bytes()
    path.write_bytes(whole[: len(whole) // 2].ljust(len(whole), b"\0"))
    with pytest.raises(ScanError, match="damaged"):
        survey_file(path)


@pytest.mark.parametrize("kind", ["avi", "mp4", "mkv"])
def test_a_cameras_notes_after_the_video_are_no_damage(tmp_path, kind):
    path = video(tmp_path, kind)
    path.write_bytes(path.read_bytes() + bytes(range(40)))
    assert survey_file(path).sightings == []


def test_a_tiff_that_lacks_its_last_pages_is_refused(tmp_path):
    first, *rest = map(Image.fromarray, FRAMES[:4])
    first.save(path := tmp_path / "scan.tif", save_all=True, append_images=rest)
    path.write_bytes(path.read_bytes()[: path.stat().st_size // 2])
    with pytest.raises(ScanError, match=r"scan\.tif"):
        survey_file(path)


def test_a_frame_that_cannot_be_decoded_is_not_taken_for_the_end(tmp_path):
    path = video(tmp_path, "mp4")
    whole = path.read_bytes()
    third = len(whole) // 3
    path.write_bytes(whole[:third] + bytes(third) + whole[2 * third :])
    with pytest.raises(ScanError, match="damaged"):
        survey_file(path)
