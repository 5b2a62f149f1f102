"""The options of every command that writes a PDF."""

from pathlib import Path
from typing import Annotated

import typer

from kiosk.printing.sheets import Paper


def pdf_path(text: str) -> Path:
    if Path(text).suffix.lower() != ".pdf":  # so that a slip cannot overwrite the card list or the event
        raise typer.BadParameter("the file's name must end in .pdf.")
    return Path(text)


Out = Annotated[Path, typer.Argument(parser=pdf_path, metavar="OUT.pdf")]
PaperOption = Annotated[Paper, typer.Option(case_sensitive=False)]
