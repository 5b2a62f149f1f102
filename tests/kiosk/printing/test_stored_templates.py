"""Each release stored its own `cards template` files as look.json, and drew the pictures. Never change those files."""

import io
import json

import numpy as np
import pytest
from PIL import Image

from engine.card_sets import GAMES, card_set
from engine.cards import Card
from engine.tally.entries import Setting
from kiosk.features.cards.styling import _try_out
from kiosk.printing.look import PrintStyle, look_of
from kiosk.printing.press import open_press
from tests.support.shell import INPUTS

DOTS = 4
STORED = pytest.mark.parametrize("release", ["0.1.0", "0.2.0"])


@STORED
@pytest.mark.parametrize("game", GAMES)
def test_a_stored_template_draws_what_its_release_drew(release, game):
    folder = INPUTS / "stored-templates" / release
    designs = map(card_set(game).designs.validate_python, json.loads((folder / "designs.json").read_bytes())[game])
    cards = [Card("CLJHDRSRKJTLFGLB", game, design, "", "", 0, own_code=False) for design in designs]
    with open_press(look=PrintStyle.model_validate_json((folder / "look.json").read_bytes())) as press:
        now = np.hstack([Image.open(io.BytesIO(png)).convert("L") for png in press.card_pictures(cards, DOTS * 25.4)])
    with Image.open(folder / f"{game}.png") as then:
        differs = np.abs(now.astype(int) - then) > 60
    # Lower down, the games' rules are in today's words.
    assert differs[: 42 * DOTS].mean() < 0.001 and differs.mean() < 0.02


@STORED
def test_stored_templates_print_every_kind_of_card_that_there_is_today(empty_booth, release):
    stored = (INPUTS / "stored-templates" / release / "look.json").read_text(encoding="utf-8")
    empty_booth.record(Setting(name="look", value=stored))
    look = look_of(empty_booth.ledger)
    assert set(look.templates) == set(GAMES)
    for game in GAMES:
        _try_out(empty_booth, look, game)
