"""The lead's PIN. It is a setting of the event, so it travels; wrong tries belong to the laptop."""

import hashlib
import hmac
import re
import secrets
import string
import time
from collections.abc import Callable
from math import ceil

from engine.errors import BoothError, NewerFormat
from engine.tally.entries import Setting
from engine.words import plural
from kiosk.core.booth import Booth
from kiosk.core.laptop import Laptop, Preferences
from kiosk.core.logs import traced

SETTING = "pin"
FORMAT = 1
ROUNDS = 600_000  # of PBKDF2-HMAC-SHA256
SHORTEST, LONGEST = 4, 12
MADE_UP = 6  # digits
FREE_TRIES = 2
FIRST_WAIT_S, LONGEST_WAIT_S = 5, 300  # it doubles with each wrong try
_STORED = re.compile(rf"{FORMAT}\$([1-9][0-9]{{0,6}})\$([0-9a-f]+)\$([0-9a-f]+)")


def stored_pin(booth: Booth) -> str | None:
    return booth.ledger.setting(SETTING)


def made_up_pin() -> str:
    return "".join(secrets.choice(string.digits) for _ in range(MADE_UP))


def hash_pin(pin: str) -> str:
    """Slow on purpose."""
    if not re.fullmatch(f"[0-9]{{{SHORTEST},{LONGEST}}}", pin):
        raise BoothError(f"A PIN is {SHORTEST} to {LONGEST} digits.")
    salt = secrets.token_hex(16)
    return f"{FORMAT}${ROUNDS}${salt}${_digest(pin, salt, ROUNDS)}"


def set_pin(booth: Booth, hashed: str, *, replacing: str | None) -> None:
    """`replacing` is the stored PIN that the caller knows of. One that arrived since must not be overridden."""
    with booth.log.writing():
        if stored_pin(booth) != replacing:
            raise BoothError("A lead has just set the PIN elsewhere. Go back, and use that one.")
        booth.record(Setting(name=SETTING, value=hashed))


def _digest(pin: str, salt: str, rounds: int) -> str:
    return hashlib.pbkdf2_hmac("sha256", pin.encode(), salt.encode(), rounds).hex()


def _matches(pin: str, stored: str) -> bool:
    if (version := re.match(r"([0-9]{1,9})\$", stored)) and int(version[1]) > FORMAT:
        raise NewerFormat("The PIN", int(version[1]), FORMAT)
    if not (parts := _STORED.fullmatch(stored)):
        raise BoothError("The stored PIN is damaged. Set a new one with `cardbooth pin`.")
    rounds, salt, digest = parts.groups()
    return hmac.compare_digest(_digest(pin, salt, int(rounds)), digest)


class Tries(Preferences):
    """The wrong tries at the PIN on this laptop, which a restart does not forget."""

    topic = "pin-tries"
    against: str = ""  # the end of the stored hash, so that a new PIN starts afresh
    wrong: int = 0
    at: float = 0.0


class PinLock:
    """Checks tries at the PIN. It never touches the event, so any thread may use it."""

    def __init__(self, laptop: Laptop, clock: Callable[[], float] = time.time) -> None:
        self._laptop = laptop
        self._clock = clock
        self._tries = laptop.recall(Tries)

    def wait(self, stored: str) -> int:
        """Seconds until the next try."""
        wrong, now = self._wrong(stored), self._clock()
        if wrong <= FREE_TRIES:
            return 0
        if now < self._tries.at:  # a clock that was put back must not lock the lead out for years
            self._note(stored, wrong)
        delay = min(FIRST_WAIT_S << (wrong - FREE_TRIES - 1), LONGEST_WAIT_S)
        return max(0, min(delay, ceil(self._tries.at + delay - now)))

    def open(self, pin: str, stored: str) -> None:
        """Raises the reason if it stays shut. Slow on purpose."""
        if seconds := self.wait(stored):
            raise BoothError(f"Too many wrong tries. Wait {plural(seconds, 'second')}.")
        self._note(stored, self._wrong(stored) + 1)  # first, so that pulling the plug gains no try
        if not _matches(pin, stored):
            raise BoothError("Wrong PIN. Try again.")
        self._note(stored, 0)

    def _wrong(self, stored: str) -> int:
        return self._tries.wrong if self._tries.against == stored[-8:] else 0

    def _note(self, stored: str, wrong: int) -> None:
        self._tries = Tries(against=stored[-8:], wrong=wrong, at=self._clock())
        with traced(OSError):  # a full disk is when the lead is needed most
            self._laptop.remember(self._tries)
