"""Tells which of a known set of texts a code is, when it is too poor to decode.

A look at a code is a weight for each module: how strongly it speaks for ink. A text's score is the sum of the weights
that agree with its symbol, less those that do not. Its *evidence* is -ln of Chernoff's bound on the chance that a text
drawn at random scores as well.

The chance is taken over the drawing of the texts, and not over the picture. So the bound needs no model of noise, and
holds for a thumb, another event's code or the sum of frames that are all alike. It asks two things: that the letters
were drawn at random, and that **the weights owe nothing to the deck**. Never align or filter a look by a candidate.

It is an estimate and no proof, because it takes the check bits for coin tosses, though they follow from the 44 random
bits. So it leaves out the chance of N in 2^44 that a foreign card has the very code of one of N in the deck.
"""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import product

from scanner.camera import symbols
from scanner.camera.vision import Matrix, np

RISK = 1e-9  # of a false match by the estimate, for one code over all the tries that it gets
SHORTLIST = 4.0  # standard deviations by which a text must beat chance in the rough count
RIVAL = 1e-4  # a second text that fits better than this chance means that two codes show
CHUNK = 10_000  # symbols drawn at once, to keep memory low

# The header and the first pair, which names the format, are much the same in every code: they are no evidence.
_SKIPPED_BYTES = 3
_PAIRS = symbols.LENGTH // 2 - 1
_TEXT, _CHECK = np.s_[: _PAIRS * symbols.PAIR_BITS], np.s_[80:184]
_WORDS = 3  # of 64 bits
_TILTS = np.geomspace(0.25, 6, 10, dtype=np.float32)  # the bound holds for each, so the best may be taken


@dataclass(frozen=True)
class DeckMatch:
    """The text that fits a look best, and the evidence for it."""

    text: str
    evidence: float


class CodeDeck:
    """The texts that may appear. Any that is not 16 of `letters` is left to the general decoders."""

    def __init__(self, texts: Iterable[str] = (), letters: str = "") -> None:
        fitting = (text for text in texts if len(text) == symbols.LENGTH and not text.strip(letters))
        self._texts = np.unique(np.fromiter(fitting, f"S{symbols.LENGTH}"))
        self._words = np.zeros((_WORDS, len(self)), np.uint64)
        for start in range(0, len(self), CHUNK):
            characters = self._texts[start : start + CHUNK].view(np.uint8).reshape(-1, symbols.LENGTH)
            kept = np.pad(symbols.codewords(characters)[:, _SKIPPED_BYTES:], ((0, 0), (0, 1)))
            self._words[:, start : start + CHUNK] = kept.view(np.uint64).T
        pairs = symbols.pair_values(np.array(list(product(letters.encode(), repeat=2)), np.uint8).reshape(-1, 2))
        self._pair_signs = (pairs >> np.arange(symbols.PAIR_BITS)[::-1] & 1).T.astype(np.float32) * 2 - 1

    def __len__(self) -> int:
        return len(self._texts)

    def __contains__(self, text: str) -> bool:
        return self._place(text) is not None

    def needed(self, attempt: int) -> float:
        """Return the evidence that a code's nth try needs. The shares 1/2, 1/6, 1/12... of the risk add up to 1."""
        return math.log(len(self) * attempt * (attempt + 1) / RISK)

    def match(self, modules: Matrix, attempt: int = 1) -> str | None:
        """Return the text that these modules show, if that is beyond doubt."""
        best = self.best(modules) if len(self) else []
        if not best or best[0].evidence < self.needed(attempt):
            return None
        if len(best) > 1 and best[1].evidence > math.log(len(self) / RIVAL):
            return None
        return best[0].text

    def best(self, modules: Matrix, shortlist: float = SHORTLIST) -> list[DeckMatch]:
        """Return the two texts that fit best, or fewer if the rest are far off."""
        weights = _weights(modules)
        near = self._near(weights, shortlist)
        if not len(near):
            return []
        scores = self._scores(near, weights)
        top = np.argsort(-scores)[:2]
        evidence = self._evidence(scores[top], weights)
        return [DeckMatch(self._texts[near[i]].decode(), float(each)) for i, each in zip(top, evidence, strict=True)]

    def evidence(self, modules: Matrix, text: str) -> float:
        """Return the evidence for one text, which is none if the deck lacks it."""
        if (place := self._place(text)) is None:
            return 0.0
        weights = _weights(modules)
        return float(self._evidence(self._scores(np.array([place]), weights), weights)[0])

    def _place(self, text: str) -> int | None:
        wanted = text.encode()
        place = int(np.searchsorted(self._texts, wanted[: symbols.LENGTH]))
        return place if place < len(self) and self._texts[place] == wanted else None

    def _near(self, weights: Matrix, shortlist: float) -> Matrix:
        """Return the texts worth scoring, by counting the clearer modules that differ, 64 at a time."""
        clear = np.abs(weights) > 0.5
        signs, heeded = np.packbits(weights > 0).view(np.uint64), np.packbits(clear).view(np.uint64)
        differing = np.zeros(len(self), np.uint8)
        for words, sign, heed in zip(self._words, signs, heeded, strict=True):
            differing += np.bitwise_count((words ^ sign) & heed)
        count = np.count_nonzero(clear)
        return np.flatnonzero(differing < max(0, int((count - shortlist * math.sqrt(count)) / 2)))

    def _scores(self, places: Matrix, weights: Matrix) -> Matrix:
        bits = np.unpackbits(np.ascontiguousarray(self._words[:, places].T).view(np.uint8), axis=1)
        scores: Matrix = bits @ (2 * weights) - weights.sum()
        return scores

    def _evidence(self, scores: Matrix, weights: Matrix) -> Matrix:
        """A pair's 11 bits take only 256 values, so they are summed over exactly. Check bits are coin tosses."""
        pairs = weights[_TEXT].reshape(_PAIRS, -1) @ self._pair_signs
        highest = pairs.max(1)
        tilted = np.exp(_TILTS[:, None, None] * (pairs - highest[:, None])).mean(2)
        checks = _TILTS[:, None] * np.abs(weights[_CHECK])
        log_cosh = checks + np.log1p(np.exp(-2 * checks)) - math.log(2)
        by_chance = _TILTS * highest.sum() + np.log(tilted).sum(1) + log_cosh.sum(1)
        evidence: Matrix = (scores[:, None] * _TILTS - by_chance).max(1)
        return evidence


def _weights(modules: Matrix) -> Matrix:
    """Return the weight of each bit that tells codes apart, scaled so that a sum of like frames is no surer."""
    bits = symbols.bits_of(modules)[8 * _SKIPPED_BYTES :]
    weights = np.zeros(64 * _WORDS, np.float32)
    weights[_TEXT], weights[_CHECK] = bits[_TEXT], bits[_CHECK]
    return weights / np.float32(math.sqrt(weights @ weights / len(bits)) + 1e-9)


NO_DECK = CodeDeck()
