"""What a sync did, as people read it on screen and in a shell."""

from engine.store.exchange import BadFile, Flaw
from engine.words import clean_line, plural
from kiosk.core.notices import repair_words
from kiosk.features.backup.syncing import Synced

FLAWS = {
    Flaw.DAMAGED: "is damaged, and was skipped. The next sync from a laptop that has its entry replaces it.",
    Flaw.REPLACED: "was damaged, and has been replaced.",
    Flaw.TOO_LARGE: "is too large to be Cardbooth's, and was skipped. Delete it.",
    Flaw.UNUSABLE: "holds an entry that this Cardbooth cannot use, and was skipped. Update Cardbooth on this laptop.",
    Flaw.NEWER: "was written by a newer Cardbooth, so this laptop has stopped counting. Update it.",
    Flaw.FOREIGN: "belongs to another event, and was skipped. Move it to that event's folder.",
    Flaw.DIFFERS: "differs from this laptop's entry: damage changed one of them before the upgrade. Compare totals.",
}
OWN_DISK = "That folder is on this laptop's own disk, so it would be lost with the laptop."


def entries(number: int) -> str:
    return plural(number, "entry", "entries")


def bad_file(bad: BadFile, *, short: bool = False) -> str:
    return f"{clean_line(bad.path.name if short else str(bad.path))} {FLAWS[bad.flaw]}"


def headline(synced: Synced) -> str:
    if synced.repaired:
        return f"Rebuilt {synced.name}, and synced: {entries(synced.received)} in, {synced.sent:,} out"
    if synced.joined:
        return f"Joined {synced.name}: {entries(synced.received)}"
    return f"Synced {synced.name}: {entries(synced.received)} in, {synced.sent:,} out"


def cautions(synced: Synced) -> list[str]:
    said = [OWN_DISK] if synced.own_disk else []
    if synced.other_events:
        others = plural(synced.other_events, "other event")
        said.append(f"It also holds {others}, which this laptop does not share. To join one, see Events.")
    return said


def warnings(synced: Synced, *, short: bool = False) -> list[str]:
    """Whatever makes this laptop's totals, or another's, less than the whole. `short` is for a banner."""
    said = []
    if synced.missing:
        whose = ", ".join(f"{entries(laptop.missing)} of {laptop.station}" for laptop in synced.missing)
        said.append(f"Still missing: {whose}. Sync with a stick that has them before you trust the totals.")
    if synced.unannounced:
        said.append(
            "The folder cannot be written to, so no other laptop knows of this one. Sync again before the seal."
        )
    if synced.repaired:
        said.append(repair_words(synced.repaired))
    return said + [bad_file(bad, short=short) for bad in (synced.bad[:2] if short else synced.bad)]


def age(seconds: float) -> str:
    for unit, length in (("d", 86400), ("h", 3600), ("min", 60)):
        if seconds >= length:
            return f"{seconds // length:.0f} {unit}"
    return f"{max(0, seconds) // 5 * 5:.0f} s"


def ago(seconds: float | None) -> str:
    return "never" if seconds is None else "now" if seconds < 20 else f"{age(seconds)} ago"
