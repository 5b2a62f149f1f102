"""The faces of cards and pieces, and the die with its result, as lines of a given width."""

from collections.abc import Sequence
from itertools import zip_longest
from textwrap import wrap

from textual.content import Content

from engine.games.game import Seat
from engine.games.tf2.designs import Maneuver, Replaces, Teammate, Weapon
from engine.games.tf2.position import CRITICAL, Piece
from engine.games.tf2.roles import Role
from kiosk.features.games.tf2.ui import pictures, signs
from kiosk.features.games.tf2.ui.frames import ShownRoll
from kiosk.features.games.tf2.ui.signs import DEEP, EMBLEM, FILL, GOLD, GREEN, TEXT, WHITE
from kiosk.features.games.ui.dice import draw_dice
from kiosk.features.games.ui.lines import centred, fitted
from kiosk.ui.palette import INK, MUTED, PAPER

ROOMY = 44  # columns, from which pictures and the die are drawn twice as large
STOCK, DULL = "#30333f", "#4e4e4e"  # behind a face's words, and behind the title of a card that cannot be played

Card = Teammate | Weapon | Maneuver


def piece_face(piece: Piece, width: int) -> list[Content]:
    facts = [health_bar(piece)]
    if piece.is_teammate:
        facts.append(Content(f"Speed {piece.speed}  Melee {piece.melee}"))
        facts.append(Content.styled(piece.weapon.name, "bold") if piece.weapon else Content.styled("No weapon", MUTED))
    notes = [_ladder(piece.caps, heals=piece.heals)] if piece.caps else []
    own = [f"{rule.moment.value}, {rule.words('it')}" if rule.moment else rule.words("it") for rule in piece.own.rules]
    if states := ", ".join(filter(None, signs.states(piece).values())):
        own.insert(0, states)
    for text in (*own, *signs.lasting_effects(piece)):
        notes.append(Content.styled(text[0].upper() + text[1:], GOLD))
    if piece.weapon and piece.weapon.cell:
        notes.append(Content.styled(_special(piece.weapon, width), GOLD))
    title = _band(f"{EMBLEM[piece.seat]} {piece.title}", width, WHITE, FILL[piece.seat])
    return _face(title, pictures.of_piece(piece.role), DEEP[piece.seat], facts + notes, width)


def card_face(card: Card, seat: Seat, width: int, why_not: str | None = None) -> list[Content]:
    """Draw all that a card says, and why it cannot be played now."""
    facts, roomy = _figures(card), width >= ROOMY
    if isinstance(card, Weapon):
        users = (
            card.users
            if len(card.roles) == len(Role)
            else ", ".join(role.label if roomy or len(card.roles) < 3 else signs.SHORT[role] for role in card.roles)
        )
        ladder = _ladder(card.damage, heals=card.heals, explained=roomy)
        facts = [ladder, Content(f"For {users}"), Content.styled(_special(card, width), GOLD)]
    elif isinstance(card, Maneuver):
        facts = [Content(card.rule()), _cost(card)]
    elif card.ability:
        facts.append(Content.styled(card.rule(), GOLD))
    if why_not:
        facts = [Content.styled(why_not, GOLD), *(facts if roomy else [])]
    title = _band(card.name, width, WHITE, DULL if why_not else FILL[seat])
    return _face(title, pictures.of_card(card), DEEP[seat], facts, width)


def ruling_face(words: str, width: int) -> list[Content]:
    """Draw what a `players:` card asks for."""
    return [_band("For the players", width, INK, GOLD), *(_fit(Content(line), width) for line in wrap(words, width))]


def hand_card(card: Card, seat: Seat, width: int, foot: str, *, playable: bool, picked: bool) -> list[Content]:
    """Draw a card of the hand, always six lines high."""
    ink, fill = (INK, PAPER) if picked else (WHITE, FILL[seat]) if playable else (PAPER, DULL)
    picture = pictures.draw(pictures.of_card(card), DEEP[seat] if playable else INK)
    rows = _beside(picture, _figures(card), width)
    kind = _fit(Content.styled(f" {card.kind.title()}", MUTED), width)
    return [_band(card.name, width, ink, fill), *rows[: pictures.LINES], kind, _band(foot, width, ink, fill)]


def throw_face(throw: ShownRoll, width: int) -> list[Content]:
    """Draw who rolls against whom, the die, and what has come of it so far."""
    large, target = width >= ROOMY, throw.target
    is_six = throw.settled and throw.face == CRITICAL
    die = draw_dice([throw.face], large=large, colour=GOLD if is_six and target else PAPER)
    who = f"{EMBLEM[throw.piece.seat]} {throw.piece.role.label}"
    who += f" → {EMBLEM[target.seat]} {target.role.label}" if target else " jumps"
    title = _band(who, width, WHITE, FILL[throw.piece.seat])
    rolled = Content.styled(f"Rolls {throw.face}" if throw.settled else "Rolling…" if throw.face else "Ready", "bold")
    is_over = throw.settled and throw.face is not None and throw.face > throw.cap
    cap = Content.styled(f"Capped at {throw.cap}" if is_over and throw.verdict else f"Up to {throw.cap}", MUTED)
    verdict = Content.styled(throw.verdict, f"bold {GOLD}")
    if target and is_six:
        cap = Content()  # a 6 knows no cap
    if throw.flourish:
        cap = Content.styled(f" {throw.flourish.upper()}! ", f"bold {INK} on {GOLD}")
    health = Content()
    if target:
        falls = Content.styled(" falls", f"bold {GOLD}") if throw.left == 0 else Content()
        bar = health_bar(target, throw.left)
        health = Content.assemble((f"{EMBLEM[target.seat]} ", TEXT[target.seat]), bar, falls)
    if not large:
        rows, blank = _beside([row.pad_left(1) for row in die], [rolled, cap, verdict], width), _fit(Content(), width)
        return [title, blank, *rows, blank, _centred(health, width)]
    left, right = (_portrait(piece) for piece in (throw.piece, target))
    rows = [Content(" ").join(row) for row in zip(left, die, right, strict=True)]
    told = Content("   ").join(part for part in (rolled, cap, verdict) if part)
    return [title, *(_centred(row, width) for row in (Content(), *rows, Content(), told, health))]


def health_bar(piece: Piece, left: int | None = None) -> Content:
    """Draw a heart for each point of health. With `left`, the change to that figure is marked."""
    now = piece.health if left is None else left
    kept, gone = min(now, piece.health), piece.full_health - max(now, piece.health)
    return Content.assemble(
        (signs.HEART * kept, TEXT[piece.seat]),
        ("×" * (piece.health - kept), f"bold {GOLD}"),
        ("+" * (now - kept), f"bold {GREEN}"),
        ("·" * gone, MUTED),
        f" {now}/{piece.full_health}",
    )


def _portrait(piece: Piece | None) -> list[Content]:
    wide = 2 * pictures.WIDTH
    if not piece:
        return [Content(" " * wide)] * (2 * pictures.LINES + 1)
    name = _band(piece.role.label, wide, WHITE, FILL[piece.seat])
    return [*pictures.draw(pictures.of_piece(piece.role), DEEP[piece.seat], 2), name]


def _figures(card: Card) -> list[Content]:
    if isinstance(card, Teammate):
        return [Content(f"Health {card.health}"), Content(f"Speed {card.speed}"), Content(f"Melee {card.melee}")]
    users = card.users if len(card.roles) in (1, len(Role)) else f"{len(card.roles)} classes"
    if isinstance(card, Maneuver):
        return [Content(users), Content(card.script.duration_words), _cost(card)]
    caps = " ".join(map(str, card.damage))
    return [
        Content(users),
        Content.assemble("Hits " if len(card.damage) <= 5 else "", (caps, f"bold {GOLD}")),
        Content(card.cell[:1].upper() + card.cell[1:]),
    ]


def _cost(card: Maneuver) -> Content:
    return Content.styled("Free action" if card.replaces is Replaces.NOTHING else f"Uses {card.replaces}", MUTED)


def _special(weapon: Weapon, width: int) -> str:
    """A narrow face has the ability as its designer typed it, which is shorter and still has every number."""
    return weapon.rule() if width >= ROOMY else weapon.cell[:1].upper() + weapon.cell[1:]


def _ladder(caps: Sequence[int], *, heals: bool, explained: bool = True) -> Content:
    verb = "Heals" if heals else "Hits"
    return Content.assemble(
        f"{verb} ", (" ".join(map(str, caps)), f"bold {GOLD}"), (" by range" if explained else "", MUTED)
    )


def _face(title: Content, picture: pictures.Picture, fill: str, facts: list[Content], width: int) -> list[Content]:
    """The facts run beside the picture, and then under it."""
    drawn = pictures.draw(picture, fill, 2 if width >= ROOMY else 1)
    lines: list[Content] = []
    for fact in facts:
        while fact:
            room = width - (drawn[0].cell_length + 1 if len(lines) < len(drawn) else 0)
            taken = len(wrap(fact.plain, room, drop_whitespace=True)[0])
            lines.append(fact[:taken])
            fact = fact[len(fact.plain) - len(fact.plain[taken:].lstrip()) :]
    return [title, *_beside(drawn, lines[: len(drawn)], width), *(_fit(line, width) for line in lines[len(drawn) :])]


def _beside(left: Sequence[Content], right: Sequence[Content], width: int) -> list[Content]:
    return [_fit(Content(" ").join(pair), width) for pair in zip_longest(left, right, fillvalue=Content())]


def _band(text: str, width: int, ink: str, fill: str) -> Content:
    return _centred(Content(text), width).stylize(f"bold {ink} on {fill}")


def _centred(line: Content, width: int) -> Content:
    return _fit(centred(line, width), width)


def _fit(line: Content, width: int) -> Content:
    return fitted(line, width).stylize_before(f"{PAPER} on {STOCK}")
