"""Run by a freshly unpacked Python, before it replaces the old one. It exits with 1 and a reason if it must not."""

import compileall
import sys
import sysconfig
from importlib import import_module
from pathlib import Path

from deploy.manifest import PACKAGES
from deploy.running import refuse_if_open
from scanner.camera.backends import missing_backends
from scanner.camera.media_pack import ADD_MEDIA_FEATURE_PACK, lacks_media_feature_pack

# What the kiosk starts with, and every library with compiled parts that it cannot do without. Importing them shows that
# this laptop can load them, and saves their bytecode, without which the first start takes several times as long.
MODULES = (
    *("kiosk.cli.main", "kiosk.app.app", "kiosk.features.desk.ui.screen"),
    *("sqlite3", "ssl", "numpy", "zxingcpp", "PIL.Image", "pi_heif", "pypdfium2", "typst", "miniaudio", "chardet"),
)


def _load(module: str) -> None:
    try:
        import_module(module)
    except Exception as error:
        sys.exit(f"This laptop cannot load {module}: {error}\n'READ ME.txt' on the stick says what it needs.")


def check_opencv() -> None:
    if lacks_media_feature_pack():  # a desk with a reader is still of use, and the pack can be added later
        print(f"Warning: no camera will work yet. {ADD_MEDIA_FEATURE_PACK}")
        return
    _load("cv2")
    _load("cv2_enumerate_cameras")
    if missing := missing_backends():
        sys.exit(f"This stick's OpenCV cannot open webcams: it lacks {', '.join(missing)}. Build the stick again.")


def main() -> None:
    refuse_if_open(Path(sys.argv[1]))
    for package in PACKAGES:
        if not compileall.compile_dir(Path(sysconfig.get_path("purelib"), package), quiet=1):
            sys.exit(1)
    for module in MODULES:
        _load(module)
    check_opencv()


if __name__ == "__main__":
    main()
