from dataclasses import replace
from itertools import product

import pytest

from engine.cards import Team
from engine.errors import BoothError, NewerFormat
from engine.games.duel.cards import DuelDesign
from engine.games.duel.rules import RULES, TAKE_BACK, Allowed, Play, Stakes, Terms, settle_hand
from engine.games.game import IllegalMove, Outcome, Seat
from engine.games.match import Match, OlderRules

H, V = Team


def play(seat, code="", team=H, symbol="rock", points=1, **known):
    return Play(Seat(seat), code, DuelDesign(name="Card", team=team, symbol=symbol, points=points), **known)


# (players' teams, cards' teams) -> who wins on teams, written out from the original's four cases.
TEAM_CASES = {
    # Different teams, cards alike: whoever is on that team wins.
    ("HV", "HH"): 1, ("HV", "VV"): 2, ("VH", "HH"): 2, ("VH", "VV"): 1,
    # Different teams, cards different: a tie.
    ("HV", "HV"): None, ("HV", "VH"): None, ("VH", "HV"): None, ("VH", "VH"): None,
    # Same team, cards different: the card that matches the team wins.
    ("HH", "HV"): 1, ("HH", "VH"): 2, ("VV", "HV"): 2, ("VV", "VH"): 1,
    # Same team, cards alike: a tie.
    ("HH", "HH"): None, ("HH", "VV"): None, ("VV", "HH"): None, ("VV", "VV"): None,
}  # fmt: skip
SYMBOL_CASES = {
    ("rock", "scissors"): 1, ("scissors", "paper"): 1, ("paper", "rock"): 1,
    ("scissors", "rock"): 2, ("paper", "scissors"): 2, ("rock", "paper"): 2,
    ("rock", "rock"): None, ("paper", "paper"): None, ("scissors", "scissors"): None,
}  # fmt: skip
POINTS_CASES = {(10, 9): 1, (9, 10): 2, (5, 5): None}


@pytest.mark.parametrize(("players", "cards"), TEAM_CASES)
def test_symbol_then_team_then_points_decide_every_hand(players, cards):
    team = {"H": H, "V": V}
    terms = Terms((team[players[0]], team[players[1]]))
    for symbols, points in product(SYMBOL_CASES, POINTS_CASES):
        steps = [
            (SYMBOL_CASES[symbols], "symbol"),
            (TEAM_CASES[players, cards], "team"),
            (POINTS_CASES[points], "points"),
        ]
        hand = settle_hand(terms, *(play(n + 1, "", team[cards[n]], symbols[n], points[n]) for n in (0, 1)))
        assert (hand.winner, hand.by) == next((step for step in steps if step[0]), (None, "tie"))


def duel(stakes, *hands):
    """Each hand is the two cards' points. Codes are a, b for the first hand, c, d for the next."""
    codes = iter("abcdefgh")
    moves = [play(seat, next(codes), points=points) for hand in hands for seat, points in enumerate(hand, 1)]
    return Match(RULES, Terms((H, H), len(hands), stakes=stakes), moves)


@pytest.mark.parametrize(
    ("stakes", "first", "second"),
    [(Stakes.REGULAR, "abcdg", "efh"), (Stakes.HIGH, "abcdefg", "h"), (Stakes.FUN, "aceg", "bdfh")],
)
def test_stakes_say_who_keeps_what_and_survivors_always_go_home(stakes, first, second):
    state = duel(stakes, (2, 1), (2, 1), (1, 2), (1, 1)).state
    assert ["".join(p.code for p in state.keeps(seat)) for seat in Seat] == [first, second]
    assert state.prompt() == Outcome(Seat.FIRST, "more_hands")


def test_a_draw_at_high_stakes_sends_every_card_home():
    state = duel(Stakes.HIGH, (2, 1), (1, 2)).state
    assert [p.code for p in state.keeps(Seat.FIRST)] == ["a", "c"]
    assert state.prompt().winner is None


@pytest.mark.parametrize(
    ("allowed", "second", "reason"),
    [
        (Allowed.MIXED, play(2, "a"), "already played"),
        (Allowed.MIXED, play(1, "b"), "already shown"),
        (Allowed.MIXED, play(2, "b", void=True), "void"),
        (Allowed.UNUSED, play(2, "b", used=True), "agreed on unused"),
        (Allowed.USED, play(2, "b"), "agreed on used"),
    ],
)
def test_a_refused_card_forfeits_nothing(allowed, second, reason):
    match = Match(RULES, Terms(cards=allowed), [play(1, "a", used=allowed is Allowed.USED)])
    before = match.state
    with pytest.raises(IllegalMove, match=reason):
        match.play(second)
    assert match.state == before


def test_a_saved_match_replays_and_undo_takes_one_move_back():
    match = duel(Stakes.HIGH, (2, 1), (1, 2))
    resumed = Match.resume(RULES, match.save())
    assert resumed.state == match.state
    assert resumed.rewind(-1)[0].move.code == "d"
    assert resumed.state == Match(RULES, match.setup, match.moves[:-1]).state


def test_a_newer_or_damaged_save_is_refused():
    saved = duel(Stakes.HIGH, (2, 1)).save()
    with pytest.raises(NewerFormat):
        Match.resume(RULES, saved.replace('"rules": 1', '"rules": 2'))
    with pytest.raises(BoothError, match="damaged"):
        Match.resume(RULES, saved[:-9])


def test_a_match_saved_under_older_rules_is_refused():
    with pytest.raises(OlderRules):
        Match.resume(replace(RULES, version=RULES.version + 1), duel(Stakes.HIGH, (2, 1)).save())


def test_a_hand_that_was_taken_back_is_remembered_in_the_save():
    match = duel(Stakes.REGULAR, (2, 1))
    match.play(TAKE_BACK)
    with pytest.raises(IllegalMove):
        match.play(TAKE_BACK)
    resumed = Match.resume(RULES, match.save()).state
    assert (resumed.hands, resumed.taken_back) == ((), 1)
