from textual.widget import Widget


class DigitPad(Widget):
    """A digit pad is offered what a person types on its screen, once it is clear that no reader sent it."""

    def take_digits(self, typed: str) -> bool:
        """Return whether it was an answer. If not, it stays on the code line."""
        raise NotImplementedError
