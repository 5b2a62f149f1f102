"""The one decoder between a reader's characters and scans.

Content decides wherever it can: a checked code or a command is taken the moment that its last letter comes, whatever
came before it and however long it took. Timing only keeps scans out of fields, and frames cards' own codes.

The decoder says when a scan is over, and where its characters go. The `Recogniser` says what they are.
"""

import re
from dataclasses import dataclass

from scanner.reader import checked_codes
from scanner.reader.checked_codes import FoundCode
from scanner.reader.endings import ENDINGS, NEVER, Tail, is_readers_ending
from scanner.reader.key_buffer import KeyBuffer
from scanner.reader.known import KnownCodes
from scanner.reader.noise import MAX_SCAN, RateLimiter
from scanner.reader.own_codes import OwnCodes, without_prefix
from scanner.reader.pace import PACE, SHORTEST_BURST, SILENCE, STALL
from scanner.reader.recogniser import Recognised, Recogniser
from scanner.scans import Fault, Garbled, Scan, Source, Unclear

_ENDING = re.compile(f"[{ENDINGS}]")
_CONTROLS = re.compile("[\x00\x01\x05-\x08\x0b\x0c\x0e-\x1f\x7f\ufeff]")  # all but the endings


@dataclass(frozen=True)
class Typed:
    """Text for the field that has the focus."""

    text: str


@dataclass(frozen=True)
class Retracted:
    """Text that went to the field, and has turned out to be part of a scan."""

    text: str


@dataclass(frozen=True)
class TypedLine:
    """A person typed this outside any field, and ended it or paused. It is no card, and it is still held."""

    text: str
    ended: bool


@dataclass(frozen=True)
class EmptyLine:
    """A person pressed Enter, Tab or the like, with no line to end."""

    character: str


Reading = Scan | Unclear
Decoded = Reading | Typed | Retracted | TypedLine | EmptyLine


class Decoder:
    """Follows one stream of characters. With `people` they are keys, which a person may press too."""

    def __init__(
        self, known: KnownCodes, source: Source, *, layouts: bool, people: bool, limiter: RateLimiter | None = None
    ) -> None:
        self.own = OwnCodes(known, by_keys=layouts, can_ask=people)
        self._known = known
        self._source = source
        self._limiter = limiter
        self._keys = KeyBuffer(people=people)
        self._recogniser = Recogniser(self._keys, known, self.own, source)
        self._tail = Tail()
        self._in_field = False  # a field has the focus, and takes what is typed
        self._last = self._idled = NEVER  # when a key last came, and when `idle` last ran

    @property
    def line(self) -> str:
        """What a person is typing outside any field."""
        hidden = self._in_field or self._tail.suffix_gap or self._keys.overlong or self._keys.from_reader
        return "" if hidden else self._keys.held

    @property
    def quiet(self) -> float:
        """The seconds for which nothing is known to have come."""
        return self._idled - self._last

    @property
    def waiting(self) -> bool:
        """Whether `idle` may yet have something to say."""
        return bool(self._keys.held) and self.quiet < STALL

    def clear(self) -> None:
        self._keys.clear()

    def backspace(self) -> None:
        if self._keys.held:
            self._keys.cut_at(-1)

    def focus(self, *, in_field: bool) -> None:
        """A line that was being typed does not go to a field that opens."""
        if in_field and not self._in_field:
            self._keys.spend()
        self._in_field = in_field

    def feed(self, text: str, at: float) -> list[Decoded]:
        decoded = self.idle(at)
        for character in _CONTROLS.sub("", text):
            decoded += self._end(character, at) if character in ENDINGS else self._add(character, at)
            self._last = self._idled = at
        return decoded

    def idle(self, now: float) -> list[Decoded]:
        """Tell the decoder that nothing has come until now."""
        keys, before, quiet = self._keys, self.quiet, now - self._last
        self._idled = now
        if quiet < PACE or quiet <= self._tail.suffix_gap or not keys.held:
            return []
        if self._tail.suffix_gap:
            self._tail.suffix_gap = 0
            if not self._recogniser.may_begin_card():
                keys.spend()
                return []
        if self._in_field:
            return self.release() if quiet >= SILENCE or len(keys.held) < SHORTEST_BURST else []
        decoded = self._pause(stalled=False) if before < SILENCE <= quiet else []
        return decoded + (self._pause(stalled=True) if keys.held and before < STALL <= quiet else [])

    def release(self) -> list[Decoded]:
        """Hand the field what is held, unless it is a card. An input method sends a whole phrase at once."""
        keys = self._keys
        if not (self._in_field and keys.held):
            return []
        if self._tail.suffix_gap or keys.overlong:
            return self._finish(None)
        if keys.from_reader and self._recogniser.may_be_card():
            return self._pause(stalled=False) or self._pause(stalled=True)
        self._tail.ending_due = False
        return [Typed(keys.spend())]

    def _add(self, character: str, at: float) -> list[Decoded]:
        if at - self._last > self._tail.suffix_gap:
            self._tail.suffix_gap = 0
        self._keys.add(character, at)
        recent = 2 * self._known.length
        if found := checked_codes.known_at_end(self._keys.text[-recent:], self._known):
            return self._take_checked(found, at)
        self._keys.limit(recent)
        return []

    def _take_checked(self, found: FoundCode, at: float) -> list[Decoded]:
        keys, start = self._keys, len(self._keys.text) - found.size
        by_hand, decoded = keys.by_hand(start), self._retract(start)
        self._tail.expect(keys.times[start:])
        if not by_hand:
            self.own.note_checked(found)
        if self._limiter and not self._limiter.admits(found.code, at, checked=True):
            return decoded + self._finish(None)
        keys.cut_at(start)
        scan = Scan(found.code, Source.TYPED if by_hand else self._source)
        return [*decoded, scan, *self._finish(self._recogniser.leftover(found.code))]

    def _end(self, character: str, at: float) -> list[Decoded]:
        keys, tail, recogniser = self._keys, self._tail, self._recogniser
        by_reader = is_readers_ending(keys, at, in_field=self._in_field)
        ending_due, tail.ending_due = tail.ending_due, False
        stalled_suffix = by_reader and len(keys.held) < SHORTEST_BURST
        if ending_due and (tail.suffix_gap or not keys.held or stalled_suffix):
            tail.suffix_gap, tail.ended_at = 0, at
            return self._finish(recogniser.leftover())
        if not keys.text:
            return [EmptyLine(character)] if keys.people and not tail.is_second_ending(at, self._last) else []
        if keys.overlong or (keys.reported and not keys.held and not recogniser.fits(at).certain):
            return self._finish(None)
        if not by_reader or self._is_last_syllable(at):
            return self._end_by_person(character, at)
        tail.ended_at = at
        if self._limiter and not self._limiter.admits(keys.held, at, checked=False):
            return self._finish(None)
        return self._take(recogniser.card(recogniser.fits(at))) or self._finish(recogniser.no_card())

    def _end_by_person(self, character: str, at: float) -> list[Decoded]:
        keys, recogniser = self._keys, self._recogniser
        if self._in_field:
            decoded = self._take(recogniser.foreign_card(self._source)) or self.release()
            keys.clear()
            return decoded if any(isinstance(each, Reading) for each in decoded) else [*decoded, EmptyLine(character)]
        if decoded := self._take(recogniser.card(recogniser.fits(at), typed=True)):
            self._tail.ended_at = at
            return decoded
        return [TypedLine(keys.held, ended=True)] if keys.held.strip() else self._finish(None)

    def _is_last_syllable(self, at: float) -> bool:
        """An input method, such as Korean's, commits what it still holds together with a person's Enter or Tab."""
        keys = self._keys
        short = self._in_field and len(keys.held) < SHORTEST_BURST and not keys.reported
        return short and not keys.held.isascii() and not self._recogniser.fits(at).codes

    def _pause(self, *, stalled: bool) -> list[Decoded]:
        """No ending has come. Either the reader sends none, or it has stalled, or a person is typing."""
        keys, recogniser = self._keys, self._recogniser
        if keys.overlong:
            return self._finish(None)
        by_reader = keys.from_reader
        if by_reader or (stalled and keys.is_steady):
            fits = recogniser.fits(None)
            if fits.certain:
                return self._take(recogniser.card(fits))
            if stalled and fits.likely and (by_reader or len(fits.codes) == 1):
                keys.spend(reported=True)
                return [recogniser.question(fits)]
            if decoded := self._take(recogniser.foreign_card(self._source)):
                return decoded
        if by_reader and stalled:
            text = keys.spend(reported=True)
            return [Garbled(text, self._source, recogniser.fault(text) or Fault.LETTERS_LOST)]
        if by_reader or stalled or self.own.starting(keys.held):
            return []
        return [TypedLine(keys.held, ended=False)]

    def _take(self, card: Recognised | None) -> list[Decoded]:
        if card is None:
            return []
        if isinstance(card.reading, Scan) and not self._keys.by_hand():
            self.own.confirm(self._keys.text, card.reading.text)
        return self._retract(card.start) + self._finish(card.reading)

    def _retract(self, start: int) -> list[Decoded]:
        keys = self._keys
        return [Retracted(keys.text[start : keys.spent])] if self._in_field and start < keys.spent else []

    def _finish(self, reading: Reading | None) -> list[Decoded]:
        self._keys.clear()
        return [reading] if reading else []


def read_text(text: str, known: KnownCodes, source: Source, *, layouts: bool) -> list[Reading]:
    """Return the scans in a reader's output that comes all at once, with nobody's typing in it."""
    decoder = Decoder(known, source, layouts=layouts, people=False)
    readings: list[Reading] = []
    for piece in _ENDING.split(text):
        if len(piece) == known.length and known.checks_out(piece):  # as nearly all are, and there may be thousands
            readings.append(Scan(piece, source))
            decoder.own.note_checked(FoundCode(piece, len(piece)))
        else:
            readings += [each for each in decoder.feed(piece + "\r", 0) if isinstance(each, Reading)]
    return readings


def split_lines(text: str) -> list[str]:
    """Return the pieces between a text's endings, as they are but for a reader's prefix."""
    pieces = (without_prefix(piece) for piece in _ENDING.split(_CONTROLS.sub("", text)) if len(piece) <= MAX_SCAN)
    return [piece for piece in pieces if piece]
