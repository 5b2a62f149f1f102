import random

import pytest

from engine.games.grammar.parser import Grammar, write
from engine.games.grammar.phrases import Number, OneOf, Phrase
from tests.support.abilities import misread_forms, random_cell

TOY = Grammar(
    triggers=[Phrase("when it wins", lambda: "wins"), Phrase("when it loses", lambda: "loses", "on a loss")],
    conditions=[Phrase("against {foes}", lambda foes: foes), Phrase("while behind", lambda: "behind")],
    effects=[
        Phrase("draw {n}", lambda n: ("draw", n)),
        Phrase("wins ties", lambda: "ties"),
        Phrase("turret {n} with damage {caps}", lambda n, caps: (n, caps), "damage {caps} turret {n}"),
    ],
    players=lambda text: ("players", text),
    slots={
        "n": Number(1, 4),
        "caps": Number(1, 5, most=3),
        "foes": OneOf({"spy": 1, "spies": 1, "big guy": 2}, most=2),
    },
    synonyms={"a card": "1", "cards": "", "vs.": "against"},
    most=3,
)


def test_a_cell_gives_each_effect_its_trigger_and_conditions():
    read = TOY.parse("when it loses: draw 2 against spy or big guy and wins ties; turret 3 with damage 3 2")
    assert [(each.trigger, each.conditions, each.effect) for each in read] == [
        ("loses", ((1, 2),), ("draw", 2)),
        ("loses", (), "ties"),
        (None, (), (3, (3, 2))),
    ]


@pytest.mark.parametrize(
    ("typed", "stored"),
    [
        ("", ""),
        (" Draws TWO cards vs. Spies. ", "draw 2 against spy"),
        ("draw2.0, win tie & draw a card", "draw 2 and wins ties and draw 1"),
        ("On a loss, draw 1, then draw 2", "when it loses: draw 1 and draw 2"),
        ("draw 1 when it loses", "when it loses: draw 1"),
        ("while behind: draw 1 and wins ties", "draw 1 while behind and wins ties while behind"),
        ("draw 1 against spy and while behind", "draw 1 against spy while behind"),
        ("wins ties and when it wins: draw 1", "wins ties; when it wins: draw 1"),
        ("when it wins: draw 1. Draw 2", "when it wins: draw 1; draw 2"),
        ("damage 3 2 turret 4", "turret 4 with damage 3 2"),
        ("Players: Swap seats, and keep; your hands.", "players: Swap seats, and keep; your hands."),
        ("draw 1 and players: Bow", "draw 1 and players: Bow"),
        ("when it wins while behind: players: Bow", "when it wins while behind: players: Bow"),
    ],
)
def test_a_cell_as_people_type_it_is_stored_in_one_wording(typed, stored):
    assert write(TOY.parse(typed)) == stored
    assert TOY.parse(stored) == TOY.parse(typed)


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("drwa 3", "'drwa 3' is not understood. The nearest wording is 'draw 3'"),
        ("wins ties and draw 2 against spi", "nearest wording is 'draw 2 against spy'"),
        ("drow 2 while behind", "nearest wording is 'draw 2 while behind'"),
        ("when it looses: draw 1", "nearest wording is 'when it loses'"),
        ("draw 1 wins ties", "is not understood"),
        ("cards", "is not understood"),
        ("{n} {x}", "is not understood"),
        ("draw 5", "in 'draw 5', '5' is not a whole number from 1 to 4"),
        ("draw 1.5", "'1.5' is not a whole number"),
        ("when it wins", "needs an effect"),
        ("draw 1, when it loses, draw 2", "could belong to either effect"),
        ("draw 1 and draw 2 when it loses", "put 'when it loses:' before"),
        ("when it wins when it loses: draw 1", "one trigger"),
        ("draw 1, draw 1, draw 1, draw 1", "4 effects do not fit"),
        ("players:", "say what they do"),
        ("draw 1 " * 10_000, "do not fit on a card"),
    ],
    ids=lambda text: text[:30],
)
def test_a_mistake_says_what_is_wrong(typed, message):
    with pytest.raises(ValueError, match=message):
        TOY.parse(typed)


def test_what_is_stored_reads_back_the_same():
    chance = random.Random(1)
    assert not misread_forms(TOY, chance)
    for _ in range(300):
        abilities = TOY.parse(random_cell(TOY, chance))
        assert TOY.parse(write(abilities)) == abilities
