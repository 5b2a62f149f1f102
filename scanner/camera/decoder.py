"""Every QR code in one picture. For a run of frames, see tracker.py."""

from dataclasses import dataclass, replace
from statistics import median

from scanner.camera import grid, locate
from scanner.camera.libraries import Found, read_filtered, zbar
from scanner.camera.punch import is_punched
from scanner.camera.search import Search, overlap
from scanner.camera.vision import Grey, Matrix
from scanner.scans import Corners, Sighting, distinct

__all__ = ["Survey", "as_corners", "decode", "find", "survey", "zbar"]

WORKING_SIZE = 3_500_000  # pixels; a larger photo is searched at this size first
SMALL_CODE, LARGE_CODE = 1 / 1500, 1 / 150  # shares of the picture beyond which the usual sieves let codes through


@dataclass(frozen=True)
class Survey:
    sightings: list[Sighting]  # each text once
    unread: int  # codes that were located, but not read


def decode(picture: Grey) -> list[Sighting]:
    return survey(picture).sightings


def survey(picture: Grey) -> Survey:
    small, times = locate.shrunk(picture, WORKING_SIZE)
    codes = find(small)
    holes = [_punched(small, code) for code in codes if code.text]
    if times > 1:
        codes = [replace(code, corners=(code.corners + 0.5) * times - 0.5) for code in codes]
        codes = _joined(codes, Search(picture, [locate.FINEST], general=True).finish(_read(codes)))
        holes += [_punched(picture, code) for code in _read(codes)[len(holes) :]]
    read = zip(_read(codes), holes, strict=True)
    sightings = distinct(Sighting(str(code.text), as_corners(code.corners), hole) for code, hole in read)
    return Survey(sightings, len(codes) - len(holes))


def find(picture: Grey) -> list[Found]:
    """The costlier searches run only where the usual one suggests that they may pay."""
    codes = Search(picture, [locate.PLAIN, locate.GLARE], general=True).finish()
    share = median(code.area for code in codes) / picture.size if codes else None
    sieves = [locate.COARSE] if share is None or share > LARGE_CODE else []
    sieves += [locate.FINE] if share is None or share < SMALL_CODE else []
    codes = _joined(codes, Search(picture, sieves, general=False).finish(_read(codes)))
    if not _read(codes) or not all(code.on_grid for code in codes):  # so it is no plain spread of our cards
        for code in read_filtered(picture):
            if code.text and not any(overlap(code.corners, other.corners) for other in _read(codes)):
                codes = _joined(codes, [code])
    return codes


def as_corners(corners: Matrix) -> Corners:
    a, b, c, d = ((x, y) for x, y in corners.tolist())
    return a, b, c, d


def _read(codes: list[Found]) -> list[Found]:
    return [code for code in codes if code.text]


def _joined(codes: list[Found], later: list[Found]) -> list[Found]:
    """A later find takes the place of an unread one."""
    return [code for code in codes if code.text or not any(overlap(code.corners, new.corners) for new in later)] + later


def _punched(picture: Grey, code: Found) -> bool | None:
    return is_punched(picture, grid.settle(picture, grid.pose_of(code.corners))) if code.on_grid else None
