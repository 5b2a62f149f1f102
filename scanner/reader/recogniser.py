"""Says what the characters in a buffer are: a card, one of several, a damaged code or some other text."""

from typing import NamedTuple

from scanner.reader import checked_codes, pace
from scanner.reader.key_buffer import KeyBuffer
from scanner.reader.known import KnownCodes
from scanner.reader.own_codes import LONGEST, Fits, OwnCodes, without_prefix
from scanner.reader.pace import SHORTEST_BURST, SILENCE
from scanner.scans import Ambiguous, Fault, Garbled, Scan, Source


class Recognised(NamedTuple):
    reading: Scan | Ambiguous
    start: int  # in the buffer's text


class Recogniser:
    """Says what the key buffer holds. The decoder says when a scan is over, and clears it."""

    def __init__(self, keys: KeyBuffer, known: KnownCodes, own: OwnCodes, source: Source) -> None:
        self._keys = keys
        self._known = known
        self._own = own
        self._source = source

    def fits(self, ended_at: float | None) -> Fits:
        """Return the own codes that the text may be: all of it, or what followed a stray key or half a scan."""
        keys, fits = self._keys, Fits()
        if not self._known.any_own:
            return fits
        first = max(0, len(keys.text) - LONGEST)
        pauses = {first + place for place in pace.after_pauses(keys.times[first:])}
        for start in sorted({0, keys.spent, *pauses} - {len(keys.text)}):
            text, times = keys.text[start:], keys.times[start:]
            ended = times if ended_at is None else [*times, ended_at]
            rolled = len(ended) > 1 and pace.quick_keys(ended) == len(ended)
            if start in (0, keys.spent) or rolled or pace.is_steady(times) or not keys.people:
                here = self._own.fits(text, by_hand=keys.by_hand(start))
                fits.add(Fits(possible=here.likely) if start and not self._stands_alone(start) else here)
                if ended_at is None:
                    fits.possible |= self._own.starting(text)
        return fits

    def card(self, fits: Fits, *, typed: bool = False) -> Recognised | None:
        """If it was `typed`, a mere likeness is left for the person who typed it to look at."""
        source = Source.TYPED if typed else self._source
        if not fits.likely and (typed or not fits.possible):
            return self.foreign_card(source)
        start = max(0, len(self._keys.text) - max(map(len, fits.codes)))
        return Recognised(Scan(fits.certain, source) if fits.certain else self.question(fits), start)

    def question(self, fits: Fits) -> Ambiguous:
        return Ambiguous(self._keys.text, Source.TYPED if self._keys.by_hand() else self._source, tuple(fits.codes))

    def foreign_card(self, source: Source) -> Recognised | None:
        """A code that checks out and is not the event's was read well, so the screen may call it unknown."""
        checked = checked_codes.checked_in(self._keys.text, self._known)
        return Recognised(Scan(checked[1].code, source), checked[0]) if checked else None

    def no_card(self) -> Scan | Garbled | None:
        if not (text := without_prefix(self._keys.held)):
            return None
        fault = self.fault(text) or (Fault.LETTERS_LOST if self._keys.reported else None)
        return Garbled(text, self._source, fault) if fault else Scan(text, self._source)

    def leftover(self, code: str = "") -> Scan | Garbled | None:
        """What stood next to a code is the reader's prefix or suffix, unless it looks like another card."""
        text = self._keys.held
        if len(text) < SHORTEST_BURST or self._keys.overlong or not self._keys.from_reader:
            return None
        if checked := checked_codes.checked_in(text, self._known):
            return Scan(checked[1].code, self._source)
        if code.startswith(text.upper()):  # the first try at the same card
            return None
        if self._is_damaged(text) or self._own.fits(text).likely:
            return Garbled(text, self._source, Fault.LETTERS_LOST)
        return None

    def may_be_card(self) -> bool:
        """Under some layout many a long word is most of a code, so a pasted phrase has to hold a whole one."""
        held = self._keys.held
        holds = checked_codes.checked_in if " " in held.strip() else checked_codes.holds_damaged
        return bool(holds(held, self._known) or self.fits(None).likely)

    def may_begin_card(self) -> bool:
        held = self._keys.held
        return bool(len(held) >= SHORTEST_BURST and self._own.starting(held)) or self._is_damaged(held)

    def fault(self, text: str) -> Fault | None:
        """Return what the keyboard or the reader did to this text, if it may have been a card."""
        if "\ufffd" in text:
            return Fault.NOT_TEXT
        if self._own.by_keys and not text.isascii():  # a reader has only a US keyboard's keys to press
            return Fault.LAYOUT
        if checked_codes.is_whole(text, self._known):  # the verdict on it will be Misread
            return None
        return Fault.LETTERS_LOST if self._is_damaged(text) else None

    def _is_damaged(self, text: str) -> bool:
        return checked_codes.is_piece(text, self._known) or checked_codes.holds_damaged(text, self._known)

    def _stands_alone(self, start: int) -> bool:
        """Return whether the text from this place on is likely to be a scan, and not just the end of one."""
        times = self._keys.times
        pause, by_reader = times[start] - times[start - 1], pace.quick_keys(times[:start]) > 1
        return len(times) - start >= SHORTEST_BURST or (pause >= SILENCE and not by_reader)
