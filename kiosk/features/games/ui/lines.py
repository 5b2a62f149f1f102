"""Fitting the lines of a card's face to its width, and framing them."""

from collections.abc import Sequence
from textwrap import wrap

from textual.content import Content

SINGLE, DOUBLE = "┌─┐│└┘", "╔═╗║╚╝"


def fitted(line: Content, width: int) -> Content:
    return line.truncate(width, ellipsis=True, pad=True)


def centred(line: Content, width: int) -> Content:
    return fitted(line.pad_left(max(0, width - line.cell_length) // 2), width)


def wrapped(text: str, width: int, most: int, style: str) -> list[Content]:
    lines = wrap(text, max(2, width), max_lines=max(1, most), placeholder="…")
    return [centred(Content(line), width).stylize(style) for line in lines]


def framed(
    lines: Sequence[Content],
    width: int,
    height: int,
    colour: str,
    kind: str = SINGLE,
    title: Sequence[Content] = (),
    foot: Sequence[Content] = (),
) -> list[Content]:
    """Return the lines in the middle of a frame. `title` and `foot` are words to set into its edges."""
    top_left, across, top_right, down, bottom_left, bottom_right = list(kind)
    inner, room = width - 2, height - 2

    def edge(left: str, labels: Sequence[Content], right: str) -> Content:
        words = Content(" ").join(label for label in labels if label).truncate(inner, ellipsis=True)
        if words and words.cell_length + 2 <= inner:
            words = Content.assemble(" ", words, " ")
        spare = inner - words.cell_length
        before, after = across * (spare // 2), across * (spare - spare // 2)
        return Content.assemble((left + before, colour), words, (after + right, colour))

    inside = [*[Content()] * ((room - len(lines)) // 2), *lines, *[Content()] * room][:room]
    return [
        edge(top_left, title, top_right),
        *(Content.assemble((down, colour), centred(line, inner), (down, colour)) for line in inside),
        edge(bottom_left, foot, bottom_right),
    ]
