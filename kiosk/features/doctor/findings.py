import sys
from collections.abc import Callable
from dataclasses import dataclass

from engine.errors import BoothError
from scanner.scans import Health, ScanError

STATUS = {Health.GOOD: "ok", Health.IDLE: "note", Health.TROUBLE: "problem"}
WHERE_TO_CHOOSE = "with F5 on the kiosk's Devices screen"


@dataclass(frozen=True)
class Finding:
    """What one check found, and how to fix it."""

    check: str
    health: Health
    found: str
    fix: str = ""
    private: str = ""  # more of what was found, which may quote a code, and so stays out of a report

    @property
    def in_full(self) -> str:
        return f"{self.found}; {self.private}" if self.private else self.found


Check = Callable[[], Finding]


def by_system(*, linux: str, macos: str, windows: str) -> str:
    return {"darwin": macos, "win32": windows}.get(sys.platform, linux)


def attempt(name: str, check: Check) -> Finding:
    """One check that breaks must not hide the others."""
    try:
        return check()
    except (BoothError, ScanError, OSError) as error:
        return Finding(name, Health.TROUBLE, "could not be checked", str(error))
    except Exception as error:
        fix = "Install Cardbooth again: a library may be missing or damaged."
        return Finding(name, Health.TROUBLE, f"could not be checked: {type(error).__name__}", fix, str(error))
