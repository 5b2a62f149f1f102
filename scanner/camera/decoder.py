"""Every QR code in one picture. For a run of frames, see tracker.py."""

from dataclasses import dataclass, replace

from scanner.camera import equaliser, finders, grid, locate
from scanner.camera.deck import NO_DECK, Deck
from scanner.camera.libraries import Found, read_filtered
from scanner.camera.punch import is_punched
from scanner.camera.search import Search, overlap
from scanner.camera.vision import Grey, Matrix
from scanner.scans import Corners, Sighting, distinct

WORKING_SIZE = 3_500_000  # pixels; a larger photo is searched at this size first


@dataclass(frozen=True)
class Survey:
    """A survey is what a picture, or a whole file, holds."""

    sightings: list[Sighting]  # each text once
    unread: int  # codes that were located, but not read


def decode(picture: Grey, deck: Deck = NO_DECK) -> list[Sighting]:
    return survey(picture, deck).sightings


def survey(picture: Grey, deck: Deck = NO_DECK) -> Survey:
    small, times = locate.shrunk(picture, WORKING_SIZE)
    codes = find(small, deck)
    holes = [punched(small, code) for code in codes if code.text]
    if times > 1:
        codes = _at_full_size(picture, deck, [replace(c, corners=(c.corners + 0.5) * times - 0.5) for c in codes])
        holes += [punched(picture, code) for code in codes[len(holes) :] if code.text]
    sightings = distinct(
        Sighting(str(c.text), as_corners(c.corners), hole) for c, hole in zip(codes, holes, strict=False)
    )
    return Survey(sightings, len(codes) - len(holes))


def find(picture: Grey, deck: Deck = NO_DECK) -> list[Found]:
    """Return the codes, those that were read first. What the first searches find says which others may pay."""
    search = Search(picture, deck)
    general, in_glare = search.general(), search.outlines(locate.GLARE)
    outlines = locate.patches(picture, locate.PLAIN)
    search.take(found := general.result())
    outlines = search.try_outlines(outlines, until=locate.SPREAD)
    # Once the codes' size is known, their finder patterns are the quickest way to the rest.
    first = finders.sizes(search.modules) if len(search.modules) >= locate.SPREAD else []
    for module in first:
        search.try_finders(module)
    search.try_outlines(outlines)
    search.try_outlines(in_glare.result())
    for sieve in locate.other_sieves(picture, [code.side for code in search.codes]):
        search.try_outlines(locate.patches(picture, sieve))
    for module in finders.sizes(search.modules, first):
        search.try_finders(module)
    search.retry(found)
    if not search.read or not all(code.on_grid for code in search.codes):  # so it is no plain spread of our cards
        for code in read_filtered(picture):
            if not any(overlap(code.corners, other.corners) for other in search.read):
                search.take([code])
    return search.codes


def punched(picture: Grey, code: Found) -> bool | None:
    return is_punched(picture, equaliser.aligned(picture, grid.pose_of(code.corners))) if code.on_grid else None


def as_corners(corners: Matrix) -> Corners:
    a, b, c, d = ((x, y) for x, y in corners.tolist())
    return a, b, c, d


def _at_full_size(picture: Grey, deck: Deck, codes: list[Found]) -> list[Found]:
    """Add the codes that were too small to show in a shrunken photo."""
    search = Search(picture, deck)
    general = search.general()
    outlines = locate.patches(picture, locate.FINEST)
    search.take(codes)
    search.take(found := general.result())
    search.try_outlines(outlines)
    search.retry(found)
    later = search.codes
    return later + [c for c in codes if not c.text and not any(overlap(c.corners, new.corners) for new in later)]
