"""Handing a file or a page to the laptop's own desktop."""

import os
import subprocess
import sys
from pathlib import Path
from threading import Thread

from engine.errors import BoothError
from engine.words import clean_line


def open_on_desktop(target: Path | str) -> None:
    """The program gets a session of its own, so that it cannot write on the kiosk's terminal or take its keys."""
    try:
        if sys.platform == "win32":
            os.startfile(target)
        else:
            command, nowhere = ["open" if sys.platform == "darwin" else "xdg-open", str(target)], subprocess.DEVNULL
            opener = subprocess.Popen(command, stdin=nowhere, stdout=nowhere, stderr=nowhere, start_new_session=True)
            Thread(target=opener.wait, daemon=True).start()
    except OSError as error:
        raise BoothError(f"Nothing here opens it. Open {clean_line(str(target))} yourself.") from error
