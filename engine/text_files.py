"""Text files as people save them, in whatever encoding."""

from pathlib import Path

from engine.errors import BoothError
from engine.words import clean_line


def read_text(path: Path, most_bytes: int, what: str) -> str:
    """`what` is such as 'a map', for the refusal of a file that is too large."""
    with path.open("rb") as file:
        data = file.read(most_bytes + 1)
    if len(data) > most_bytes:
        raise BoothError(f"{clean_line(path.name)} is over {most_bytes // 1000} kB, which is too large for {what}.")
    return decode_text(data, path.name, "Save it as UTF-8.")


def decode_text(data: bytes, name: str, advice: str) -> str:
    import chardet

    found = chardet.detect(data, encoding_era=chardet.EncodingEra.MODERN_WEB, max_bytes=len(data) or 1)
    try:
        return data.decode(found["encoding"] or "utf-8")
    except UnicodeError as error:
        raise BoothError(f"{clean_line(name)} is not readable text. {advice}") from error
