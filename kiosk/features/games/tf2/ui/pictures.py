"""Our own small drawings, seven dots by six. A line of half blocks shows two rows of dots."""

from collections.abc import Sequence
from functools import cache

from textual.content import Content

from engine.games.tf2.abilities.actions import BUILDING_ICONS, Build
from engine.games.tf2.abilities.rule import Icon
from engine.games.tf2.designs import Maneuver, Teammate, Weapon
from engine.games.tf2.roles import Building, Role
from kiosk.features.games.ui.pictures import draw_picture

WIDTH, LINES = 7, 3
INKS = {
    "#": "#f4f6fa",
    "+": "#b4bac8",
    "-": "#6c7386",
    "k": "#14151a",
    "s": "#f2c39a",
    "d": "#b9794a",
    "b": "#6b4423",
    "y": "#ffd23f",
    "o": "#ff8a1f",
    "g": "#7fa83c",
    "c": "#7fe7ff",
}

Picture = str  # rows of dots, with spaces between


def _sheet(drawn: str) -> list[Picture]:
    """Cut pictures that were drawn side by side."""
    return [" ".join(rows) for rows in zip(*(row.split() for row in drawn.strip().splitlines()), strict=True)]


PORTRAITS = dict(
    zip(
        Role,
        _sheet("""
            .####..  ..ggg..  ...o...  .ooooo.  ..sss..  ..yyy..  .##g##.  ..ggg..  ..kkk..
            .######  .ggggg.  .+oyo+.  .sssss.  .sssss.  .yyyyy.  .#ggg#.  .gbbbg.  kkkkkkk
            .sssss.  ggggggg  .+++++.  kckskck  sskskss  yyyyyyy  .##g##.  ggggggg  .sssss.
            .sksks.  .sksks.  .+kkk+.  .sssss.  sssssss  .dkdkd.  .sksks.  .sksck.  .k#k#k.
            .sssss.  .sssss.  .+++++.  .oo#oo.  sbbbbbs  .ddddd.  .#####.  .sssss.  .sssss.
            ..sss..  .bsssb.  ..-k-..  ..ooo..  .bbbbb.  ..ddd..  ..###..  ..sbs..  .#sss#.
        """),
        strict=True,
    )
)
GUN, ROCKET, FLAME, BLADE, CROSS, JUMP, SHIELD, EYE, GUST = _sheet("""
    .......  ....+##  ...o...  .....##  ..###..  ...#...  .yyyyy.  .......  ....#..
    .#####y  ...+++#  ..oo.o.  ....##+  ..###..  ..###..  .y###y.  ..###..  cccc##.
    .+++++.  .y++++.  .ooyoo.  .y.##+.  #######  .#####.  .y###y.  .##k##.  ..#####
    .dd.-..  yy+++..  .oyyyo.  ..y#+..  #######  ...#...  .y###y.  ##kkk##  cccc##.
    .dd-...  .o.yy..  .oy#yo.  .bby...  ..###..  ..y.y..  ..y#y..  .##k##.  ....#..
    .dd....  o..y...  ..oyo..  bb..y..  ..###..  .o.o.o.  ...y...  ..###..  .......
""")
SENTRY, WAY_IN, WAY_OUT, CASE, WAGON = _sheet("""
    .###...  ...c...  ...c...  ..+++..  ..y.y..
    .#y#+++  .ccccc.  ..ccc..  ..+.+..  .yyyyy.
    .###...  ..ccc..  .ccccc.  yyyyyyy  #######
    ..+....  ...c...  ...c...  yyykyyy  +++++++
    .+.+...  .#####.  .#####.  ooooooo  .+++++.
    +...+..  +++++++  +++++++  ooooooo  .-...-.
""")
DISPENSER, TRAP, BARRIER, MACHINE = _sheet("""
    .+++++.  .......  .......  ...y...
    .+#g#+.  .......  yykkyyk  ...+...
    .+ggg+.  #.#.#.#  ykkyykk  .+++++.
    .+#g#+.  #.#.#.#  .+...+.  .+c+o+.
    .+++++.  +++o+++  .+...+.  .+++++.
    .-...-.  .-----.  +++.+++  -------
""")
ICONS = {
    Icon.BLAST_JUMP: JUMP,
    Icon.ROCKET: JUMP,
    Icon.ARROWS: JUMP,
    Icon.SHIELD: SHIELD,
    Icon.EYE: EYE,
    Icon.ENTRY: WAY_IN,
    Icon.EXIT: WAY_OUT,
    Icon.SENTRY: SENTRY,
    Icon.GUST: GUST,
    Icon.BURST: ROCKET,
    Icon.HEART: CROSS,
    Icon.SPLASH: ROCKET,
    Icon.FLAME: FLAME,
    Icon.BLADE: BLADE,
}
BUILDINGS = {building: ICONS[icon] for building, icon in BUILDING_ICONS.items()} | {
    Building.DISPENSER: DISPENSER,
    Building.TRAP: TRAP,
    Building.BARRIER: BARRIER,
    Building.MACHINE: MACHINE,
}


def of_piece(role: Role | Building) -> Picture:
    return PORTRAITS[role] if isinstance(role, Role) else BUILDINGS[role]


def of_card(card: Teammate | Weapon | Maneuver) -> Picture:
    if isinstance(card, Teammate):
        return of_piece(card.role)
    if isinstance(card, Weapon):
        return ICONS[card.feature_icons[0]] if card.feature_icons else GUN
    action = card.script.action
    return of_piece(action.building) if isinstance(action, Build) else ICONS[card.script.icons[0]]


@cache
def draw(picture: Picture, fill: str, zoom: int = 1) -> Sequence[Content]:
    return draw_picture(picture, INKS | {".": fill}, zoom)
