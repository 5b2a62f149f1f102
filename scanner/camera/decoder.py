"""Every QR code in one picture. For a run of frames, see tracker.py."""

from dataclasses import dataclass, replace
from itertools import chain

from scanner.camera import equaliser, finders, grid, locate
from scanner.camera.deck import NO_DECK, CodeDeck
from scanner.camera.libraries import FoundQr, read_all, read_filtered
from scanner.camera.punch import examine
from scanner.camera.search import Search, overlap
from scanner.camera.vision import Grey, Matrix, np
from scanner.scans import Corners, Sighting, distinct

WORKING_SIZE = 3_500_000  # pixels; a larger photo is searched at this size first
BURNT_OUT, GLARE_SHARE = 245, 0.002  # a level of grey, and the share of a picture at it that may hide a code


@dataclass(frozen=True)
class Survey:
    """What a picture, or a whole file, holds."""

    sightings: list[Sighting]  # each text once
    unread: int  # codes that were located, but not read


def decode(picture: Grey, deck: CodeDeck = NO_DECK) -> list[Sighting]:
    return survey(picture, deck).sightings


def survey(picture: Grey, deck: CodeDeck = NO_DECK) -> Survey:
    small, times = locate.shrunk(picture, WORKING_SIZE)
    codes = find(small, deck)
    judged = [(_enlarged(code, times), punched(small, code) if code.text else None) for code in codes]
    if times > 1:
        later = _at_full_size(picture, deck, [code for code, _ in judged])
        # A later find takes the place of an unread one.
        judged = [
            each for each in judged if each[0].text or not any(overlap(each[0].corners, new.corners) for new in later)
        ]
        judged += [(code, punched(picture, code) if code.text else None) for code in later]
    sightings = distinct(Sighting(code.text, as_corners(code.corners), used) for code, used in judged if code.text)
    return Survey(sightings, sum(not code.text for code, _ in judged))


def find(picture: Grey, deck: CodeDeck = NO_DECK) -> list[FoundQr]:
    """Return the codes, those that were read first. What the first searches find says which others may pay."""
    search = Search(picture, deck)
    general, negatives = search.general_quickly(), search.negatives()
    outlines = locate.patches(picture, locate.PLAIN)
    search.take(found := general.result())
    outlines = search.try_outlines(outlines, until=locate.SPREAD)
    # Once the codes' size is known, their finder patterns are the quickest way to the rest.
    first = finders.sizes(search.modules) if len(search.modules) >= locate.SPREAD else []
    glare = _has_glare(picture)
    if glare:  # the second core sieves meanwhile
        search.outlines(locate.GLARE)
    for sieve in locate.other_sieves(picture, [code.side for code in search.codes]):
        search.outlines(sieve)
    for module in first:
        search.try_finders(module)
    search.try_outlines(outlines)
    search.take(light := negatives.result())
    if not first or search.unread or glare:
        search.try_outlines(search.outlines(locate.GLARE).result())
    for sieve in locate.other_sieves(picture, [code.side for code in search.codes]):
        search.try_outlines(search.outlines(sieve).result())
    for module in finders.sizes(search.modules, first):
        search.try_finders(module)
    search.retry(found + light)
    if not search.read or not all(code.on_grid for code in search.codes):  # so it is no plain spread of our cards
        for code in chain(read_all(picture), read_filtered(picture)):
            if not any(overlap(code.corners, other.corners) for other in search.read):
                search.take([code])
    return search.codes


def punched(picture: Grey, code: FoundQr) -> bool | None:
    return examine(picture, equaliser.aligned(picture, grid.pose_of(code.corners))).punched if code.on_grid else None


def as_corners(corners: Matrix) -> Corners:
    a, b, c, d = ((x, y) for x, y in corners.tolist())
    return a, b, c, d


def _enlarged(code: FoundQr, times: int) -> FoundQr:
    return replace(code, corners=(code.corners + 0.5) * times - 0.5)


def _at_full_size(picture: Grey, deck: CodeDeck, known: list[FoundQr]) -> list[FoundQr]:
    """Return the codes that were too small to show in a shrunken photo."""
    search = Search(picture, deck)
    general = search.general()
    outlines = locate.patches(picture, locate.FINEST)
    search.take(known)
    before = len(search.read)
    search.take(found := general.result())
    search.try_outlines(outlines)
    search.retry(found)
    return search.codes[before:]


def _has_glare(picture: Grey) -> bool:
    return bool(np.count_nonzero(picture[::8, ::8] >= BURNT_OUT) > GLARE_SHARE * picture.size / 64)
