"""The options of every command that writes a PDF."""

from pathlib import Path
from typing import Annotated

import typer

from kiosk.printing.sheets import Paper
from kiosk.printing.stickers import LABELS


def pdf_path(text: str) -> Path:
    if Path(text).suffix.lower() != ".pdf":  # so that a slip cannot overwrite the card list or the event
        raise typer.BadParameter("the file's name must end in .pdf.")
    return Path(text)


def labels_name(text: str) -> str:
    if text.upper() not in LABELS:
        known = "; ".join(f"{name} ({labels.summary})" for name, labels in LABELS.items())
        raise typer.BadParameter(f"the label sheets are: {known}.")
    return text.upper()


Out = Annotated[Path, typer.Argument(parser=pdf_path, metavar="OUT.pdf")]
PaperOption = Annotated[Paper, typer.Option(case_sensitive=False)]
LabelsOption = Annotated[
    str, typer.Option(parser=labels_name, metavar="|".join(LABELS), help="The label sheet's Avery number.")
]
StartOption = Annotated[
    int, typer.Option(min=1, metavar="N", help="The first free label of a part-used sheet, counting along the rows.")
]
