"""What a piece can be: a teammate of one of the nine classes, or a building."""

from enum import StrEnum


class Labelled(StrEnum):
    """A value in a card list that also has a label for the screen."""

    @property
    def label(self) -> str:
        return self.value.replace("_", " ").title()


class Role(Labelled):
    """A teammate's class."""

    SCOUT = "scout"
    SOLDIER = "soldier"
    PYRO = "pyro"
    DEMOMAN = "demoman"
    HEAVY = "heavy"
    ENGINEER = "engineer"
    MEDIC = "medic"
    SNIPER = "sniper"
    SPY = "spy"


class Building(Labelled):
    """A side has at most one of each."""

    SENTRY_GUN = "sentry_gun"
    TELEPORT_ENTRY = "teleport_entry"
    TELEPORT_EXIT = "teleport_exit"
    DISPENSER = "dispenser"
    TRAP = "trap"
    BARRIER = "barrier"
    MACHINE = "machine"
