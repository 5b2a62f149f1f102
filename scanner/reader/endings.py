"""Tells a reader's Enter, and the suffix before it, from a person's keys."""

from scanner.reader import pace
from scanner.reader.key_buffer import KeyBuffer
from scanner.reader.pace import PACE, SHORTEST_BURST, SILENCE

ENDINGS = "\r\n\t\x02\x03\x04"  # CR, LF, Tab, STX, ETX, EOT
NEVER = float("-inf")


class Tail:
    """What a reader may still send after a code that was taken at its last letter: a suffix, and an ending."""

    def __init__(self) -> None:
        self.ending_due = False
        self.suffix_gap = 0.0  # keys this close together are the suffix; 0 once it is over
        self.ended_at = NEVER  # when a scan's ending last came

    def expect(self, code_times: pace.Times) -> None:
        self.ending_due = True
        self.suffix_gap = min(SILENCE, max(2 * PACE, 3 * pace.usual_gap(code_times)))

    def is_second_ending(self, at: float, last_key_at: float) -> bool:
        """Many readers end with two characters, such as CR and LF."""
        return at - last_key_at < PACE or (last_key_at == self.ended_at and at - last_key_at < SILENCE)


def is_readers_ending(keys: KeyBuffer, at: float, *, in_field: bool) -> bool:
    if not keys.people:
        return True
    if not keys.held:
        return False
    quick = pace.quick_keys([*keys.times, at]) - 1
    alone = quick == len(keys.times) or keys.times[-quick] - keys.times[-quick - 1] >= SILENCE
    return (quick > 0 and (quick >= SHORTEST_BURST or alone)) or (not in_field and keys.from_reader)
