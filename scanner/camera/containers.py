"""Whether a video or a HEIC file is whole. FFmpeg and libheif read what there is of one, in silence.

A video's stated number of frames cannot tell: it is often an estimate, from the length of the sound. But each container
is a row of parts that begin with their lengths, so the parts of a file that is cut off run past its end.
"""

import re
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

HEAD_BYTES = 300  # the longest header of a part, which is Ogg's
_NAME = re.compile(rb"[ -~]{4}")
_EBML_PARENTS = (b"\x18\x53\x80\x67", b"\x1f\x43\xb6\x75")  # a segment and a cluster


class Chunk(NamedTuple):
    length: int
    step: int = 0  # to the next part, where that is not `length`: it may lie inside this one


def is_cut_off(path: Path) -> bool:
    size = path.stat().st_size
    with path.open("rb") as file:
        start = file.read(HEAD_BYTES)
        for packet, sync in ((188, 0), (192, 4)):  # MPEG transport streams
            if start[sync::packet] == b"GG":
                file.seek(max(0, size - packet) + sync)
                return size % packet != 0 or file.read(1) != b"G"
        read_part = next((reader for sign, reader in _CONTAINERS if re.match(sign, start, re.DOTALL)), None)
        place = promised = 0
        while read_part and place < size:
            file.seek(place)
            # The padding makes a header that is itself cut off promise too much.
            if not (part := read_part(file.read(HEAD_BYTES).ljust(HEAD_BYTES, b"z"))):
                # Where the whole length is stated, a camera may add notes of its own after it.
                return place < promised or read_part in (_flv_tag, _ogg_page, _mpeg_packet)
            promised = max(promised, place + part.length)
            place += part.step or part.length
    return promised > size


def _mp4_box(head: bytes) -> Chunk | None:
    length = int.from_bytes(head[:4])
    if length == 1:
        length = int.from_bytes(head[8:16])
    return Chunk(length) if length >= 8 and _NAME.match(head, 4) else None


def _avi_chunk(head: bytes) -> Chunk | None:
    length = int.from_bytes(head[4:8], "little")
    if head[:4] in (b"RIFF", b"LIST"):
        return Chunk(12 if length == 0xFFFFFFFF else 8 + length, 12)
    return Chunk(8 + length, 8 + length + length % 2) if _NAME.match(head) else None


def _matroska_element(head: bytes) -> Chunk | None:
    """Read an element's name and length.

    Each gives its own width by its leading zeros. A length of all ones is unknown.
    """
    name = 9 - head[0].bit_length()
    width = 9 - head[name].bit_length()
    if name > 4 or width > 8:
        return None
    unknown = (1 << 7 * width) - 1
    length = int.from_bytes(head[name : name + width]) & unknown
    if head[:name] in _EBML_PARENTS:
        return Chunk(name + width + (0 if length == unknown else length), name + width)
    return Chunk(name + width + length)


def _wmv_object(head: bytes) -> Chunk | None:
    length = int.from_bytes(head[16:24], "little")
    return Chunk(length) if length >= 24 else None


def _flv_tag(head: bytes) -> Chunk | None:
    return Chunk(13 if head.startswith(b"FLV") else 15 + int.from_bytes(head[1:4])) if head[0] else None


def _ogg_page(head: bytes) -> Chunk | None:
    return Chunk(27 + head[26] + sum(head[27 : 27 + head[26]])) if head.startswith(b"OggS") else None


def _mpeg_packet(head: bytes) -> Chunk | None:
    if not head.startswith(b"\0\0\1") or head[3] < 0xB9:
        return None
    if head[3] == 0xB9:  # the end
        return Chunk(4)
    if head[3] == 0xBA:  # a pack's header, of MPEG-2 or MPEG-1
        return Chunk(14 + head[13] % 8 if head[4] & 0x40 else 12)
    return Chunk(6 + int.from_bytes(head[4:6]))


_CONTAINERS: list[tuple[bytes, Callable[[bytes], Chunk | None]]] = [
    (rb"....(ftyp|moov|mdat|wide|free)", _mp4_box),
    (rb"RIFF", _avi_chunk),
    (rb"\x1a\x45\xdf\xa3", _matroska_element),
    (rb"\x30\x26\xb2\x75", _wmv_object),
    (rb"FLV", _flv_tag),
    (rb"OggS", _ogg_page),
    (rb"\x00\x00\x01\xba", _mpeg_packet),
]
