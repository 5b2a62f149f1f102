"""Knowing a device again. A camera's number and a port's name both change as other devices come and go."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace


@dataclass(frozen=True)
class Identity:
    """What tells one camera or serial device from the others."""

    name: str  # for people
    model: str  # its USB id, or its name if it has none
    socket: str = ""  # where it is plugged in
    serial: str = ""  # few cameras and cheap readers have a serial number
    has_twin: bool = False  # it has been seen beside one that differs only in its socket

    def find(self, present: Sequence["Identity"]) -> int | None:
        """Returns its place in `present`. It is followed to another socket only if it cannot be a twin."""
        alike = [n for n, each in enumerate(present) if each.model == self.model and self.serial in ("", each.serial)]
        for n in alike:
            if present[n].socket == self.socket:
                return n
        return alike[0] if len(alike) == 1 and not self.has_twin else None

    def seen_as(self, found: "Identity") -> "Identity":
        """Returns what to look for next time. A twin that is unplugged just now may come back."""
        return replace(found, has_twin=self.has_twin or found.has_twin)


def usb_model(vendor: int | None, product: int | None) -> str:
    return "" if vendor is None else f"{vendor:04x}:{product or 0:04x}"


def with_twins_marked(present: Sequence[Identity]) -> list[Identity]:
    alike = Counter((each.model, each.serial) for each in present)
    return [replace(each, has_twin=alike[each.model, each.serial] > 1) for each in present]
