"""Writes the reader's table of keyboard layouts: `python -m harness.make_layouts`."""

from collections.abc import Iterable

from harness.xkb import layout_names, typed_under
from scanner.reader.layouts import COMMON, KEYS, NOTHING, TABLE, fold

HEADER = "# Made by harness/make_layouts.py from xkeyboard-config, under the licence in layouts-licence.txt."


def table(names: Iterable[str]) -> str:
    """Return a row for each layout and state of Caps Lock. Rows that are alike go by the first one's name."""
    rows: dict[str, str] = {}
    for name in names:
        for typed in typed_under(name):
            rows.setdefault(fold("".join(typed[key] or NOTHING for key in KEYS)), name)
    return "".join(f"{line}\n" for line in [HEADER, *(f"{name}\t{row}" for row, name in rows.items())])


if __name__ == "__main__":
    TABLE.write_text(table([*COMMON, *layout_names()]), encoding="utf-8", newline="\n")
