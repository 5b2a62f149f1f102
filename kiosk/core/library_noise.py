"""Keeps the messages of C libraries off the terminal."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def library_noise_to(log: Path | None) -> Iterator[None]:
    """ALSA, libjpeg and zbar write to descriptor 2, where Textual draws. Give Textual a copy of its own."""
    original = sys.stderr
    with os.fdopen(os.dup(2), "w", encoding="utf-8") as terminal, (log or Path(os.devnull)).open("wb") as noise:
        sys.stderr = sys.__stderr__ = terminal  # type: ignore[misc]
        os.dup2(noise.fileno(), 2)
        try:
            yield
        finally:
            os.dup2(terminal.fileno(), 2)
            sys.stderr = sys.__stderr__ = original  # type: ignore[misc,assignment]
