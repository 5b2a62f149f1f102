"""Text files as people save them, in whatever encoding."""

from pathlib import Path

from engine.errors import BoothError
from engine.words import clean_line, shorten


def read_text(path: Path, most_bytes: int, what: str) -> str:
    """`what` is such as 'a map', for the refusal of a file that is too large."""
    with path.open("rb") as file:
        data = file.read(most_bytes + 1)
    if len(data) > most_bytes:
        raise BoothError(f"{clean_line(path.name)} is over {most_bytes // 1000} kB, which is too large for {what}.")
    return decode_text(data, detect_encoding(data), path.name, "Save it as UTF-8.")


def detect_encoding(data: bytes) -> str:
    import chardet

    eras = chardet.EncodingEra.MODERN_WEB | chardet.EncodingEra.LEGACY_MAC  # Excel on a Mac saves CSV as Mac Roman
    found = chardet.detect(data, encoding_era=eras, max_bytes=len(data) or 1)
    return found["encoding"] or "utf-8"


def decode_text(data: bytes, encoding: str, name: str, advice: str) -> str:
    try:
        return data.decode(encoding).removeprefix("\ufeff")
    except LookupError as error:
        known = "Try utf-8, windows-1252 or mac-roman."
        raise BoothError(f"There is no encoding '{shorten(clean_line(encoding))}'. {known}") from error
    except ValueError as error:
        raise BoothError(f"{clean_line(name)} is not readable text in {clean_line(encoding)}. {advice}") from error
