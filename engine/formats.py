"""Small JSON documents that carry their format's version."""

from contextlib import suppress
from typing import TypeVar

from pydantic import BaseModel, ConfigDict, ValidationError

from engine.errors import BoothError, NewerFormat

M = TypeVar("M", bound=BaseModel)


class _Versioned(BaseModel):
    model_config = ConfigDict(defer_build=True)

    format: int


def read_versioned(kind: type[M], text: str | None, what: str, known: int) -> M | None:
    """None if it is missing or malformed. The version is read first, since a newer one may have any shape."""
    if text:
        with suppress(ValidationError):
            if (found := _Versioned.model_validate_json(text).format) > known:
                raise NewerFormat(what, found, known)
            return kind.model_validate_json(text)
    return None


def read_setting(kind: type[M], text: str | None, what: str, known: int, remedy: str = "") -> M:
    """One that was never set has its defaults, and a malformed one is refused."""
    if (found := read_versioned(kind, text, what, known) if text else kind()) is None:
        raise BoothError(f"{what} cannot be read. {remedy}".strip())
    return found
