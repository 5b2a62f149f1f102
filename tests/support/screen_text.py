import re

# The end of a line or of a box's line, and the start of the next.
WRAP = r" *(?:[│║].*)?\n(?:.*[│║])? *"


class ScreenText(str):
    """What is on a screen. `in` also finds a phrase that wraps, since a longer name or path before it moves it."""

    def __contains__(self, phrase):
        words = re.split(r"(?<=\S) (?=\S)", phrase)
        return bool(re.search(f"(?: |{WRAP})".join(map(re.escape, words)), self))
