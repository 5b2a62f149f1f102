"""Choosing among the events that one folder holds."""

from engine.tally.entries import short_id
from engine.words import shorten
from kiosk.core.notices import when
from kiosk.features.backup import syncing
from kiosk.ui.dialogs import Which
from kiosk.ui.widgets.choices import Choice


def which_event(offers: list[syncing.Offer]) -> Which[str]:
    def choice(offer: syncing.Offer) -> Choice[str]:
        first = offer.creation
        return Choice(
            shorten(offer.name, 30), f"{short_id(first.id)}, made {when(first.wall)} on {first.station}", first.id
        )

    return Which("Which event?", [*map(choice, offers)])
