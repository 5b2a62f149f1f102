"""What a PowerVerse or TF2 card does, for a player who shows one."""

from engine.cards import Design
from engine.games.powerverse.cards import PowerVerseDesign
from engine.games.tf2.designs import Maneuver, Teammate, Weapon

POWERVERSE_MATCHING = {
    "character": "Match its class or attribute.",
    "team": "Needs no match. Any fighter can answer it.",
}


def card_rules(design: Design) -> tuple[str, list[tuple[str, str]]]:
    """Return what kind of card it is, and its rules, each with a label or none."""
    kind, parts = design.summary(), []
    if isinstance(design, PowerVerseDesign):
        kind = design.label
        parts = [
            ("Ability", design.ability_text),
            ("Director Bonus", design.director_text),
            ("To play it", POWERVERSE_MATCHING.get(design.KIND, "")),
        ]
    elif isinstance(design, Teammate):
        kind = f"Teammate: {design.role.label}"
        parts = [("Health", str(design.health)), ("Speed", str(design.speed)), ("Melee", str(design.melee))]
        parts.append(("", design.script.text))
    elif isinstance(design, Weapon):
        kind = f"Weapon for {', '.join(role.label for role in design.roles)}"
        effect = "Healing" if design.heals else "Damage"
        parts = [(f"{effect} by range", _figures(design.damage)), ("", design.rule())]
    elif isinstance(design, Maneuver):
        kind = f"Maneuver for {design.users}"
        parts = [
            ("", design.rule()),
            ("Requires", design.requires if design.needs else ""),
            ("Duration", design.script.duration_words),
            ("Replaces", design.replaces.label),
        ]
    return kind, [(label, text) for label, text in parts if text]


def _figures(numbers: tuple[int, ...]) -> str:
    return " ".join(map(str, numbers))
