"""Finding the pass that a lead names, and voiding or restoring it."""

from engine.errors import BoothError
from engine.pass_names import without_number
from engine.tally.entries import PassVoid
from engine.tally.ladder import Pass
from engine.words import clean_line
from kiosk.core.booth import Booth
from kiosk.core.corrections import checked_reason


def find_pass(booth: Booth, text: str) -> Pass:
    """Find a pass by its code, or by its name, which is all that is left of a lost one."""
    name = clean_line(text).casefold()
    named = [player for player in booth.passes.all() if name in _spellings(player)]
    if len(named) > 1:
        raise BoothError(f"{len(named)} passes have that name. Give a code from `cardbooth passes list`.")
    return named[0] if named else booth.require_pass(text, even_void=True)


def _spellings(player: Pass) -> tuple[str, str]:
    """A player may not remember the number."""
    return player.name.casefold(), without_number(player.name).casefold()


def set_void(booth: Booth, code: str, *, void: bool, reason: str = "") -> bool:
    """Returns whether that changed it."""
    with booth.log.writing():
        player = booth.require_pass(code, even_void=True)
        if player.void != void:
            booth.record(PassVoid(code=player.code, void=void, reason=checked_reason(reason)))
    return player.void != void
