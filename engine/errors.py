from engine.words import clean_text


class BoothError(Exception):
    """The job could not be done and nothing changed. The message names the cause and the next step."""

    def __str__(self) -> str:
        return clean_text(super().__str__())


class NewerFormat(BoothError):
    """A later release wrote this data, so this one must not read it."""

    def __init__(self, what: str, found: int, known: int) -> None:
        super().__init__(
            f"{what} was written by a newer Cardbooth (format {found}; this one reads up to {known}). "
            "Update Cardbooth on this laptop."
        )
        self.found = found
