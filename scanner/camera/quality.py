"""How well the camera shows the codes, for whoever aims it."""

from collections.abc import Sequence

from scanner.camera import grid
from scanner.camera.vision import Grey, Matrix, np
from scanner.scans import Quality

SAMPLE = 3  # codes

_CORE, _GAP, _LINE = (grid.sampled(ring == grid.RINGS) for ring in (0, 2, 3))
_PAPER = grid.sampled((grid.RINGS == 5) & (grid.FIXED < 0))


def measure(frame: Grey, poses: Sequence[Matrix]) -> Quality | None:
    if not poses:
        return None
    module, sharpness, light = np.median([_of(frame, pose) for pose in poses[:: -(-len(poses) // SAMPLE)]], axis=0)
    return Quality(float(module), float(sharpness), float(light))


def _of(frame: Grey, pose: Matrix) -> tuple[float, float, float]:
    """Blur fills a finder pattern's thin rings long before it touches its core or the paper around it."""
    corners, patch = grid.corners_of(pose), grid.square_on(frame, pose)
    core, gap, line, paper = (patch[part].mean() for part in (_CORE, _GAP, _LINE, _PAPER))
    side = np.hypot(*(corners - corners[[1, 2, 3, 0]]).T).min()
    return side / grid.MODULES, min(1, max(0, gap - line) / max(1, paper - core)), paper / 255
