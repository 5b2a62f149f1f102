"""The columns of lists and stored cards that have no `ability`, each as the cell that means the same."""

from engine.games.tf2.roles import Labelled


class NamedFeature(Labelled):
    HEALING = "healing"
    SPLASH = "splash"
    BURNING = "burning"
    BACKSTAB = "backstab"


class NamedEffect(Labelled):
    STICK_GRENADE_JUMP = "stick_grenade_jump"
    ROCKET_JUMP = "rocket_jump"
    DOUBLE_JUMP = "double_jump"
    UBERCHARGE = "ubercharge"
    CLOAK = "cloak"
    TELEPORT_ENTRY = "teleport_entry"
    TELEPORT_EXIT = "teleport_exit"
    SENTRY_GUN = "sentry_gun"
    COMPRESSION_BLAST = "compression_blast"
    ROCKET_ON_THE_FEET = "rocket_on_the_feet"


FEATURE_CELLS = {
    NamedFeature.HEALING: "healing",
    NamedFeature.SPLASH: "splash 1",
    NamedFeature.BURNING: "burn 1 for 2 turns",
    NamedFeature.BACKSTAB: "backstab",
}
EFFECT_CELLS = {
    NamedEffect.STICK_GRENADE_JUMP: "jump a [{power}] die",
    NamedEffect.ROCKET_JUMP: "jump {power}",
    NamedEffect.DOUBLE_JUMP: "vault {power}",
    NamedEffect.UBERCHARGE: "shield friend within 1 and shield self",
    NamedEffect.CLOAK: "cloak",
    NamedEffect.TELEPORT_ENTRY: "build entry with {power} health",
    NamedEffect.TELEPORT_EXIT: "build exit with {power} health",
    NamedEffect.SENTRY_GUN: "build sentry with {power} health firing {damage}",
    NamedEffect.COMPRESSION_BLAST: "push enemy within 1 by {power}",
    NamedEffect.ROCKET_ON_THE_FEET: "attack and splash {power} and push 1",
}


def features_cell(features: tuple[NamedFeature, ...]) -> str:
    return " and ".join(FEATURE_CELLS[feature] for feature in features)


def effect_cell(effect: NamedEffect, power: int, recoil: int, damage: tuple[int, ...]) -> str:
    cell = EFFECT_CELLS[effect].format(power=power, damage=" ".join(map(str, damage)))
    return f"{cell} and take {recoil}" if recoil else cell
