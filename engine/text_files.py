"""Text files as people save them, in whatever encoding."""

from pathlib import Path

from engine.errors import BoothError
from engine.words import clean_line, shorten

# What spreadsheets and editors save: Unicode, each language's Windows code page, and Mac Roman from Excel on a Mac.
SAVED_ENCODINGS = (
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "mac-roman"),
    *(f"cp{page}" for page in (*range(1250, 1259), 874, 932, 949)),
    *("gb18030", "big5"),
)


def read_text(path: Path, most_bytes: int, what: str) -> str:
    """`what` is such as 'a map', for the refusal of a file that is too large."""
    with path.open("rb") as file:
        data = file.read(most_bytes + 1)
    if len(data) > most_bytes:
        raise BoothError(f"{clean_line(path.name)} is over {most_bytes // 1000} kB, which is too large for {what}.")
    return decode_text(data, detect_encoding(data), path.name, "Save it as UTF-8.")


def detect_encoding(data: bytes) -> str:
    import chardet

    found = chardet.detect(data, include_encodings=SAVED_ENCODINGS, max_bytes=len(data) or 1)
    return found["encoding"] or "utf-8"


def decode_text(data: bytes, encoding: str, name: str, advice: str) -> str:
    try:
        return data.decode(encoding).removeprefix("\ufeff")
    except LookupError as error:
        known = "Try utf-8, windows-1252 or mac-roman."
        raise BoothError(f"There is no encoding '{shorten(clean_line(encoding))}'. {known}") from error
    except ValueError as error:
        raise BoothError(f"{clean_line(name)} is not readable text in {clean_line(encoding)}. {advice}") from error
