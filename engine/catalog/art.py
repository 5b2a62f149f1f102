"""A card's picture, checked and brought down to the size that prints."""

import hashlib
import io
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from PIL.Image import Image as PillowImage

LONGEST_SIDE = 1400  # pixels: a card's width at nearly 600 dpi
MAX_PIXELS = 100_000_000
MAX_SVG_BYTES = 20_000_000
_SVG_PAGE = """#set page(width: auto, height: auto, margin: 0pt, fill: none)
#let art = image.with(bytes(sys.inputs.svg), format: "svg")
#context if measure(art()).width > measure(art()).height { art(width: 1in) } else { art(height: 1in) }"""


@dataclass(frozen=True)
class Picture:
    """A design's art or a logo, as the log keeps it."""

    data: bytes  # PNG or JPEG

    @property
    def pixels(self) -> tuple[int, int]:
        from PIL import Image

        with Image.open(io.BytesIO(self.data)) as image:
            return image.size

    @property
    def digest(self) -> str:
        return hashlib.sha256(self.data).hexdigest()[:32]


def read_picture(path: Path) -> Picture:
    """Raises ValueError with the reason."""
    from PIL import Image, ImageOps

    try:
        source = io.BytesIO(_drawn_svg(path)) if path.suffix.lower() == ".svg" else path
        with Image.open(source, formats=("PNG", "JPEG", "WEBP", "AVIF", "GIF", "BMP", "TIFF")) as opened:
            if opened.width * opened.height > MAX_PIXELS:
                raise Image.DecompressionBombError
            clear = opened.has_transparency_data
            image = _in_eight_bits(ImageOps.exif_transpose(opened)).convert("RGBA" if clear else "RGB")
    except FileNotFoundError as error:
        raise ValueError(f"there is no file {path}") from error
    except Image.DecompressionBombError as error:
        raise ValueError(f"{path.name} is over {MAX_PIXELS // 1_000_000} megapixels") from error
    except OSError as error:
        raise ValueError(f"{path.name} is not a picture that can be read. Use PNG, JPEG, WebP or SVG") from error
    image.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
    saved = io.BytesIO()
    image.save(saved, "PNG" if clear else "JPEG", quality=92)
    return Picture(saved.getvalue())


def _drawn_svg(path: Path) -> bytes:
    """Return a PNG. Typst reads only below its root, which is empty, so the SVG can take in no other file."""
    import typst

    with path.open("rb") as file:
        if len(data := file.read(MAX_SVG_BYTES + 1)) > MAX_SVG_BYTES:
            raise ValueError(f"{path.name} is over {MAX_SVG_BYTES // 1_000_000} MB")
    with TemporaryDirectory() as root:
        (page := Path(root, "page.typ")).write_text(_SVG_PAGE, encoding="utf-8")
        try:
            inputs = {"svg": data.decode("utf-8-sig")}
            return typst.compile(page, root=page.parent, sys_inputs=inputs, format="png", ppi=LONGEST_SIDE)
        except (typst.TypstError, UnicodeError) as error:
            raise ValueError(f"{path.name} cannot be drawn. Embed any linked pictures, or export it as PNG") from error


def _in_eight_bits(image: "PillowImage") -> "PillowImage":
    """Pillow scales deep colour down as it reads, but cuts deep grey off at 255, which leaves a white picture."""
    if image.mode != "F" and not image.mode.startswith("I"):
        return image
    import numpy as np
    from PIL import Image

    deep = np.asarray(image)
    white = next((top for top in (1, 255) if deep.max() <= top), 65535) if image.mode == "F" else max(deep.max(), 65535)
    grey = Image.fromarray((np.nan_to_num(deep) * np.float32(255 / white)).round().clip(0, 255).astype(np.uint8))
    if "transparency" in image.info:
        grey.putalpha(Image.fromarray(deep != image.info["transparency"]))
    return grey
