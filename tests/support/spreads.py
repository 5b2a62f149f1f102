"""Seeded spreads of printed cards, made once."""

from functools import cache

from harness import spreads
from scanner.camera.vision import np


@cache
def deck():
    return spreads.deck(seed=900, size=24)


def punched(card, behind="dark"):
    rng = np.random.default_rng(list(card.text.encode()))
    return spreads.punch(card, spreads.backdrops(deck()[-1], rng)[behind], rng)


def unreadable(card):
    """Its finder patterns are whole, and too much of its data is scribbled over for even the deck."""
    face, rng = card.face.copy(), np.random.default_rng(list(card.text.encode()))
    scribble = rng.choice([spreads.INK, spreads.PAPER], (21, 21)).repeat(12, 0).repeat(12, 1)[:240, :240]
    face[683:820, 163:300], face[580:683, 163:208] = scribble[:137, :137], scribble[137:, :45]
    return spreads.Card(card.text, face)


def blotted(card):
    """Too much of its data is gone for error correction, but not for the deck."""
    face = card.face.copy()
    face[683:820, 220:300] = 130
    return spreads.Card(card.text, face)


def shots(cards, number=1, condition="clean", height=720):
    scene = spreads.Scene(len(cards), height, condition, seed=900)
    table = spreads.lay_out(cards, scene)
    return [spreads.expose(table, scene, shot) for shot in range(number)]


def texts(things):
    return {each.text for each in things}
