"""Every feature, in the order of the menu and of `--help`. The command line reads it too, so it loads no screen."""

from kiosk.features import (
    access,
    backup,
    camera,
    cards,
    closing,
    desk,
    doctor,
    events,
    games,
    handouts,
    integrity,
    lead,
    passes,
    players,
    report,
    station,
    teams,
    tv,
)
from kiosk.features.games import duel, powerverse, tf2

FEATURES = (
    desk.FEATURE,
    duel.FEATURE,
    powerverse.FEATURE,
    tf2.FEATURE,
    games.FEATURE,
    camera.FEATURE,
    doctor.FEATURE,
    lead.FEATURE,
    cards.FEATURE,
    teams.FEATURE,
    handouts.FEATURE,
    passes.FEATURE,
    backup.FEATURE,
    integrity.FEATURE,
    closing.FEATURE,
    report.FEATURE,
    events.FEATURE,
    tv.FEATURE,
    access.FEATURE,
    players.FEATURE,
    station.FEATURE,
)
DESTINATIONS = [feature.destination for feature in FEATURES if feature.destination]
SERVICES = [feature.service for feature in FEATURES if feature.service]
