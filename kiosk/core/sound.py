"""A short tune for each kind of verdict, so that staff need not look up from the cards."""

import math
import threading
from array import array
from collections import deque
from collections.abc import Generator

from kiosk.core.device_choice import SoundChoice, Volume
from kiosk.core.logs import traced
from kiosk.core.notices import Tone

RATE = 22050
PEAKS = {Volume.OFF: 0, Volume.QUIET: 3000, Volume.NORMAL: 12000, Volume.LOUD: 30000}
TUNES = {  # (hertz, seconds)
    Tone.GOOD: [(1319, 0.07)],
    Tone.DONE: [(784, 0.08), (988, 0.08), (1175, 0.08), (1568, 0.2)],
    Tone.WARNING: [(587, 0.11), (0, 0.05), (587, 0.11)],
    Tone.REFUSED: [(262, 0.14), (196, 0.28)],
}


def samples(tone: Tone, volume: Volume = Volume.NORMAL) -> "array[int]":
    wave = array("h")
    for hertz, seconds in TUNES.get(tone, []):
        length = int(seconds * RATE)
        for n in range(length):
            fade = min(1, n / 100, (length - n) / 300)  # a hard edge clicks
            wave.append(int(PEAKS[volume] * fade * math.sin(math.tau * hertz * n / RATE)))
    return wave


class Speaker:
    """Silent when there is no sound device. A new tune cuts the last one off, but a tick only interrupts it."""

    def __init__(self, choice: SoundChoice | None = None) -> None:
        self._choice = choice or SoundChoice()
        self._changed = threading.Event()
        self._next: deque[Tone] = deque(maxlen=4)
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._run, name="speaker", daemon=True)

    def start(self) -> None:
        self._thread.start()

    def stop(self) -> None:
        self._stopping.set()
        self._changed.set()
        if self._thread.is_alive():
            self._thread.join(timeout=1)

    def use(self, choice: SoundChoice) -> None:
        """Opens the output afresh, so that one which was plugged in since is found."""
        self._choice = choice
        self._changed.set()

    def play(self, tone: Tone) -> None:
        if tone in TUNES:
            self._next.append(tone)

    def stream(self) -> Generator[bytes, int, None]:
        """Is sent a number of frames, and yields that many."""
        waves = {tone: samples(tone, self._choice.volume).tobytes() for tone in TUNES}
        rest = b""
        frames = yield b""
        while True:
            while self._next and not self._changed.is_set():
                tone = self._next.popleft()
                # Cards are dealt faster than a refusal sounds, and the next one's tick must not hide it.
                rest = waves[tone] + (rest[len(waves[tone]) :] if tone is Tone.GOOD else b"")
            chunk, rest = rest[: 2 * frames], rest[2 * frames :]
            frames = yield chunk.ljust(2 * frames, b"\0")

    def _run(self) -> None:
        while True:
            self._changed.clear()
            if self._stopping.is_set():
                return
            if self._choice.volume is not Volume.OFF:
                self._play_until_changed()
            self._changed.wait()

    def _play_until_changed(self) -> None:
        import miniaudio

        stream = self.stream()
        next(stream)
        with traced(miniaudio.MiniaudioError):
            outputs = miniaudio.Devices().get_playbacks() if self._choice.output else []
            chosen = next((output["id"] for output in outputs if output["name"] == self._choice.output), None)
            with miniaudio.PlaybackDevice(
                nchannels=1, sample_rate=RATE, buffersize_msec=40, device_id=chosen
            ) as device:
                device.start(stream)
                self._changed.wait()
