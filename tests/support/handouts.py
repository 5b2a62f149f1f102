"""Handing sheets out, and asking where they are."""

from engine.store.queries.handouts import HandOuts
from kiosk.features.handouts.handing_out import hand_out, sheets_at, sheets_in_range
from kiosk.features.handouts.sheet_words import SheetNames


def give(booth, place, sheets, **options):
    return hand_out(booth, place, sheets_in_range(booth, booth.ledger.batches()[0], sheets), **options)


def placed(booth):
    return {place.name: SheetNames(booth).brief(sheets_at(place)) for place in HandOuts(booth.log).places()}
