"""Which games the menu offers. The choice is in the log, so it holds on every laptop of the event."""

from collections.abc import Collection

from engine.card_sets import GAMES
from engine.errors import BoothError
from engine.formats import read_setting
from engine.store.queries.ledger import Ledger
from engine.tally.entries import Frozen, Setting
from kiosk.core.booth import Booth
from kiosk.core.logs import traced

SETTING = "games"
FORMAT = 1


class GamesChoice(Frozen):
    """Lists the games that are left out, so that a game from a later release starts on offer."""

    format: int = FORMAT
    hidden: tuple[str, ...] = ()


def offered_games(ledger: Ledger) -> list[str]:
    hidden = read_setting(
        GamesChoice, ledger.setting(SETTING), "The choice of games", FORMAT, "Choose them again."
    ).hidden
    return [game for game in GAMES if game not in hidden]


def games_for_menu(ledger: Ledger) -> list[str]:
    """The menu must always open, so a choice that cannot be read offers every game."""
    with traced(BoothError):
        return offered_games(ledger)
    return list(GAMES)


def offer_games(booth: Booth, games: Collection[str]) -> None:
    choice = GamesChoice(hidden=tuple(game for game in GAMES if game not in games))
    booth.record(Setting(name=SETTING, value=choice.model_dump_json()))
