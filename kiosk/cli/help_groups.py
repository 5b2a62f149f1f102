"""The headings of `cardbooth --help`, in the order of an event's jobs."""

from collections.abc import Iterable

GROUPS = {
    "First steps": "demo init cards print doctor",
    "Set up the event": "teams handouts passes pin players events",
    "Count cards": "count flag scan score",
    "Look things up": "look-up visits extras corrections conflicts batches designs charts ladder",
    "Correct mistakes": "undo move void restore lift award amend bonus by-value",
    "Back up and share": "sync check pair laptops unpair",
    "The TV and the closing": "board tv close take-seal give-seal result seal reveal reopen export report",
    "Games": "duel powerverse tf2 simulate",
}
UNGROUPED = "Other commands"


def grouped(commands: Iterable[str]) -> dict[str, list[str]]:
    known = list(commands)
    groups = {heading: [name for name in names.split() if name in known] for heading, names in GROUPS.items()}
    groups[UNGROUPED] = [name for name in known if not any(name in names for names in groups.values())]
    return {heading: names for heading, names in groups.items() if names}
