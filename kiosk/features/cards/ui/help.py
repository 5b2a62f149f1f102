"""The help that every Cards screen shows for F1."""

from pathlib import Path

CARDS_HELP = Path(__file__).with_name("help.md").read_text(encoding="utf-8")
