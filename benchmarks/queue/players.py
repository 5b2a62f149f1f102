"""Who is in the queue, what they hold, and what goes wrong in their visits."""

import random
from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import Enum

from engine import codes
from engine.cards import Team


class Device(Enum):
    READER = "reader"
    OVERHEAD = "overhead camera"
    LID = "lid camera"


class Slip(Enum):
    """What may go wrong in a visit, and in what share of visits."""

    WALKS_OFF = "the player walks off", 0.04
    LEAVES_CARDS = "and leaves their cards under the camera", 0.01
    CHATS = "the player chats in mid-visit", 0.04
    CROWDS_IN = "the player shows cards while the last one's are punched", 0.03
    BYSTANDER = "a bystander's pass comes into view", 0.06
    STRAY_CARD = "the next player's card is shown with this one's", 0.003
    HIDES_CARD = "a card shows only when the pile is gathered up", 0.03
    NEVER_SHOWN = "a card is never shown", 0.003
    UNREADABLE = "a card cannot be read", 0.03
    USED = "some cards were counted before", 0.04
    ONLY_USED = "all cards were counted before", 0.02
    HOLED = "a card has a hole and no count", 0.02
    FOREIGN = "a card is last year's", 0.03
    NO_KEY = "the volunteer forgets the team", 0.04
    CORRECTED_KEY = "the volunteer picks the wrong team, and then the right one", 0.02
    WRONG_KEY = "the volunteer picks the wrong team", 0.003
    DOUBLE_PRESS = "the volunteer presses F5 twice", 0.02
    UNNOTICED = "the volunteer does not notice a question", 0.15  # drawn for each visit that has one

    @property
    def share(self) -> float:
        return self.value[1]


@dataclass
class Player:
    team: Team
    pile: list[str]
    badge: str | None
    slips: set[Slip]
    holed: set[str] = field(default_factory=set)
    foreign: set[str] = field(default_factory=set)

    @property
    def good(self) -> set[str]:
        return set(self.pile) - self.holed - self.foreign


def next_player(
    rng: random.Random, unused: Iterator[str], punched: list[str], badges: dict[Team, list[str]], device: Device
) -> Player:
    team = rng.choice(list(Team))
    size = rng.randint(20, 48) if rng.random() < 0.03 else rng.randint(1, 9)
    slips: set[Slip] = {slip for slip in Slip if slip is not Slip.UNNOTICED and rng.random() < slip.share}
    if device is Device.READER:
        slips -= {Slip.BYSTANDER, Slip.HOLED}
    if device is not Device.OVERHEAD:
        slips -= {Slip.LEAVES_CARDS}
    if Slip.LEAVES_CARDS in slips:
        slips.add(Slip.WALKS_OFF)
    player = Player(team, [next(unused) for _ in range(size)], None, slips)
    if rng.random() < 0.3:
        player.badge = badges[team].pop()
        slips -= {Slip.CORRECTED_KEY, Slip.WRONG_KEY}
    if punched and slips & {Slip.USED, Slip.ONLY_USED}:
        player.holed = {punched.pop(0) for _ in range(min(3, len(punched)))}
        player.pile = sorted(player.holed) + ([] if Slip.ONLY_USED in slips else player.pile)
    if Slip.HOLED in slips:
        player.holed.add(player.pile[-1])
    if Slip.FOREIGN in slips:
        player.foreign = {codes.code_of(rng.getrandbits(codes.RANDOM_BITS))}
        player.pile += player.foreign
    rng.shuffle(player.pile)
    return player
