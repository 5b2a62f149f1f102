from types import SimpleNamespace

import pytest

from engine.errors import BoothError
from engine.games.bots import roll, seeded
from engine.games.game import Rolled
from engine.games.match import Match
from engine.games.powerverse.moves import Mode, Recount
from engine.games.powerverse.rules import PASS, RULES
from engine.games.powerverse.state import Phase
from kiosk.features.games.matches import KeptMatch
from kiosk.features.games.powerverse.referee import PowerVerseReferee
from kiosk.features.games.powerverse.showing import ShownCards
from kiosk.features.games.powerverse.starting import Company, EventDeck
from kiosk.features.games.powerverse.ui.turning_points import summarise
from kiosk.features.games.powerverse.ui.words import Words
from kiosk.features.games.referee import TooLate
from scanner.camera.presence import Presence
from tests.support.kiosk import look, sighting
from tests.support.powerverse import ONE, TWO, codes_by_name

DIRECTORS = "Pawnshop Owl", "Ticker Tape"
LEAD, ANSWER, MISFIT, OTHER = "Dynamo Duchess", "Reboot Ronin", "Dame Drawbridge", "Saint Solder"


def started(booth, *terms, own_dice=True):
    return KeptMatch(booth, Match(RULES, EventDeck(booth).setup(*terms, own_dice=own_dice)))


class Table:
    """Two players, a reader and a camera. Player 2, on the right, is to lead."""

    def __init__(self, booth, company=Company.TWO_PLAYERS, size=60):
        self.codes = codes_by_name(booth)
        self.now = 0.0
        self.open(started(booth, Mode.NORMAL, company, size))
        self.scan(*DIRECTORS[: 2 if company is Company.TWO_PLAYERS else 1])

    def open(self, kept):
        self.presence, self.referee = Presence(), PowerVerseReferee(kept)
        self.showing, self.words = ShownCards(self.referee, self.presence), Words(self.referee)

    def scan(self, *names):
        for name in names:
            self.showing.scan(self.codes.get(name, name))

    def watch(self, left=(), right=(), seconds=1.0):
        """Returns the refusals."""
        seen = [sighting(self.codes.get(n, n), x) for names, x in ((left, 200), (right, 800)) for n in names]
        refusals = []
        for _ in range(round(seconds * 10)):
            self.now += 0.1
            frame = look(self.now, *seen)
            refusals += self.showing.see(frame, self.presence.observe(frame))
        return [str(refusal) for refusal in refusals]

    def roll(self, *throws):
        for dice in throws:
            self.referee.move(Rolled(dice))

    @property
    def arena(self):
        return [side.arena and side.arena.design.name for side in self.referee.state.sides]


@pytest.fixture
def table(booth):
    return Table(booth)


def test_a_void_card_another_games_card_and_an_unknown_code_are_refused(table, cards, shell):
    shell.run("void", table.codes[LEAD])
    before = table.referee.state
    for text, reason in ((LEAD, "is void"), (cards[0].code, "another game"), ("hello", "not a card of this event")):
        with pytest.raises(BoothError, match=reason):
            table.scan(text)
    assert table.referee.state == before


def test_two_copies_of_a_design_are_two_cards(table):
    table.scan("Rush Hour", "Rush Hour 2")
    with pytest.raises(BoothError, match="already spent"):
        table.scan("Rush Hour")


def test_cards_that_lie_in_view_are_played_once_and_never_refused(table):
    left, right = [DIRECTORS[0]], [DIRECTORS[1], LEAD]
    refusals = table.watch(left, right) + table.watch([*left, ANSWER], right)
    table.roll((6, 6), (2, 2))
    refusals += table.watch(seconds=4) + table.watch([*left, ANSWER], right, seconds=4)
    assert not refusals and len(table.referee.steps) == 6


def test_cards_in_view_are_not_played_again_after_a_resume(table, booth):
    table.scan(LEAD)
    table.open(KeptMatch.resume(booth, RULES))
    assert not table.watch([DIRECTORS[0]], [DIRECTORS[1], LEAD]) and table.arena == [None, LEAD]


def test_a_refused_card_in_view_is_refused_once(table):
    table.scan(LEAD)
    refusals = table.watch([MISFIT, "litter"], seconds=5) + table.watch(seconds=4) + table.watch(["litter"])
    assert len(refusals) == 2 and refusals[1].startswith("Needs Tech or Power")


def test_a_card_shown_on_the_other_players_move_waits_for_its_owner(table):
    table.watch([ANSWER])
    assert table.arena == [None, None]
    table.watch([ANSWER], [LEAD], seconds=2)
    assert table.arena == [None, LEAD] and table.showing.waiting.design.name == ANSWER


@pytest.mark.parametrize("by_camera", [True, False])
def test_a_card_shown_while_dice_are_due_is_kept_and_not_played_by_itself(table, by_camera):
    table.scan(LEAD, ANSWER)
    table.watch(right=[OTHER]) if by_camera else table.scan(OTHER)
    table.roll((6, 6), (2, 2))
    table.watch(right=[OTHER])
    assert table.arena == [None, None]
    table.showing.lay(table.showing.waiting)
    assert table.arena == [None, OTHER] and not table.showing.held


def test_several_new_cards_are_not_guessed_between_even_if_one_is_read_late(table):
    table.watch(right=[LEAD], seconds=0.2)
    table.watch(right=[LEAD, OTHER])
    table.watch(right=[LEAD], seconds=0.5)
    assert table.showing.crowded and table.arena == [None, None]
    table.watch(right=[OTHER], seconds=2)
    assert table.arena == [None, OTHER]


def test_the_card_that_was_not_chosen_is_not_played_on_a_later_turn(table):
    table.watch(right=[LEAD, OTHER])
    table.scan(LEAD, "Loose Floorboard")
    table.watch(right=[OTHER], seconds=2)
    assert table.referee.chooser is TWO and table.arena == [None, None]


def test_after_an_undo_the_card_in_view_is_replayed_only_when_shown_afresh(table):
    table.watch(right=[LEAD])
    table.showing.undo()
    table.watch(right=[LEAD], seconds=5)
    assert table.arena == [None, None]
    table.watch(seconds=4)
    table.watch(right=[LEAD])
    assert table.arena == [None, LEAD]


def test_the_cameras_sides_can_be_swapped(table):
    table.watch([LEAD])
    table.showing.swap_sides()
    table.watch([LEAD])
    assert table.arena == [None, LEAD]


def test_an_empty_seat_takes_the_next_card_only_when_asked(table):
    table.scan("Gauntlet Down")
    table.roll((6, 6), (3, 3))
    table.referee.move(PASS)
    table.scan(OTHER, LEAD)
    assert "F4" in table.words.next_move()
    table.referee.switch_seating()
    table.scan(MISFIT, ANSWER)
    assert table.referee.state.side(ONE).director.design.name == MISFIT and table.arena == [ANSWER, LEAD]


def test_the_line_covers_dealing_unlocking_drawing_and_reshuffling(booth):
    table = Table(booth, size=20)
    assert table.words.chores() == "Deal 4 face down to each Lockdown; the rest is the Action Deck."
    table.scan(LEAD)
    assert table.words.next_move().startswith("Player 1: answer with Tech or Power")
    table.scan(ANSWER)
    table.roll((6, 6), (2, 2))
    assert table.words.chores() == f"Discard {ANSWER} and {LEAD}. Player 2: unlock 1 into your hand."
    table.scan("Crossover Crisis")
    assert table.words.chores() == (
        "Player 2: draw 1. Player 1: draw 1. Shuffle the 2 spent cards into a new Action Deck. "
        "Player 1: draw 2. Discard Crossover Crisis."
    )
    table.scan(LEAD)
    assert table.arena == [LEAD, None]


def test_a_win_and_an_ability_that_each_unlock_are_asked_for_together(table):
    table.scan("Fusebox Fox", ANSWER)
    table.roll((6, 6), (2, 2))
    assert table.words.chores().endswith("Fusebox Fox. Player 2: unlock 2 into your hand.")


def test_after_an_undo_nobody_is_told_to_unlock_a_second_time(table):
    table.scan("Loose Floorboard", LEAD)
    table.showing.undo()
    assert table.words.chores().startswith("If not yet done: Player 2: unlock 1")


def test_a_draw_on_each_side_of_a_reshuffle_is_asked_for_twice(booth):
    table = Table(booth, size=20)
    table.scan("Loose Floorboard", "Loose Floorboard 2", "Paperwork Storm", "Rush Hour")
    assert table.words.chores().count("Player 2: draw 1.") == 2


def play_alone(referee, moves=1000):
    for number in range(moves):
        if referee.state.outcome:
            return
        if referee.kiosk_is_due:
            referee.move_kiosk()
        elif referee.dice_due:
            referee.move(roll(referee.dice_due, seeded(number)))
        elif card := next((card for card in referee.hand if not referee.objection(card)), None):
            referee.lay(card)
        else:
            referee.move(PASS)
        words = Words(referee)
        assert words.latest() and words.next_move() and not words.chores()


@pytest.fixture
def seed(monkeypatch):
    monkeypatch.setattr("kiosk.features.games.powerverse.starting.secrets", SimpleNamespace(randbits=lambda _: 7))


@pytest.mark.parametrize("mode", Mode)
def test_with_no_printed_cards_a_whole_game_is_played_from_a_virtual_hand(booth, mode, seed):
    cards = EventDeck(booth)
    referee = PowerVerseReferee(started(booth, mode, Company.NO_CARDS, 60))
    play_alone(referee)
    assert not cards.printed and referee.state.outcome and len(referee.hand) == referee.state.side(ONE).hand


def test_an_event_with_too_few_cards_still_offers_a_game_with_none(booth, shell, tmp_path):
    (tmp_path / "few.csv").write_text("name,class,attribute,attack bonus,ability\nAjax,tech,wits,1,")
    shell.run("cards", "import", tmp_path / "few.csv", "--game", "powerverse")
    cards = EventDeck(booth)
    assert not cards.printed and cards.deck_size == 60


def test_virtual_decks_survive_undo_and_resume(booth, seed):
    referee = PowerVerseReferee(started(booth, Mode.NORMAL, Company.NO_CARDS, 60))
    hand = list(referee.hand)
    play_alone(referee, 1)
    referee.undo()
    assert referee.hand == hand
    play_alone(referee, 12)
    resumed = PowerVerseReferee(KeptMatch.resume(booth, RULES))
    for each in (referee, resumed):
        play_alone(each, 12)
    assert (resumed.state, resumed.hand) == (referee.state, referee.hand)


def test_the_kiosk_can_roll_everything_for_two_players(table, booth):
    table.open(started(booth, Mode.NORMAL, Company.TWO_PLAYERS, 60, own_dice=False))
    table.scan(*DIRECTORS, LEAD, ANSWER)
    table.open(KeptMatch.resume(booth, RULES))
    assert table.words.next_move() == "The kiosk rolls for Player 2…"
    with pytest.raises(BoothError, match="kiosk's turn"):
        table.roll((6, 6))
    while table.referee.kiosk_is_due:
        table.referee.move_kiosk()
    assert "unlock 1" in table.words.chores()


def test_a_roll_that_the_kiosk_made_for_a_player_stands_even_after_a_resume(table, booth):
    table.scan(LEAD, ANSWER)
    table.referee.roll_for_person()
    for referee in (table.referee, PowerVerseReferee(KeptMatch.resume(booth, RULES))):
        with pytest.raises(TooLate):
            referee.undo()


def test_mistyped_dice_can_be_corrected_but_not_rolled_again_or_dodged(table, booth):
    table.scan(LEAD, ANSWER)
    table.roll((6, 6), (2, 2))
    assert not table.referee.undo_needs_confirmation
    assert [table.showing.undo().faces for _ in range(2)] == [(2, 2), (6, 6)]
    table.open(KeptMatch.resume(booth, RULES))
    with pytest.raises(TooLate):
        table.showing.undo()
    with pytest.raises(BoothError, match="already thrown"):
        table.referee.roll_for_person()
    table.roll((6, 5), (2, 2))
    assert table.words.latest() == ["Player 2 wins the battle easily, 13 to 6!"]


def test_a_lead_stands_once_its_answer_was_shown(table):
    table.scan(LEAD, ANSWER)
    table.showing.undo()
    with pytest.raises(TooLate):
        table.showing.undo()


def test_a_printed_draw_is_undone_only_on_the_players_word_and_before_the_next_move(table):
    table.scan(LEAD)
    assert not table.referee.undo_needs_confirmation
    table.referee.move(PASS)
    assert table.referee.undo_needs_confirmation
    table.scan(ANSWER)
    table.showing.undo()
    assert not table.referee.undo_needs_confirmation
    with pytest.raises(TooLate):
        table.showing.undo()


def test_a_virtual_hand_cannot_pass_with_a_card_that_will_do(booth, seed):
    referee = PowerVerseReferee(started(booth, Mode.NORMAL, Company.NO_CARDS, 60))
    with pytest.raises(BoothError, match="will do"):
        referee.move(PASS)


def test_against_the_kiosk_each_side_has_its_own_deck_and_an_early_scan_waits(booth):
    table = Table(booth, Company.KIOSK)
    table.scan("The Far Choir")
    while table.referee.kiosk_is_due and table.referee.state.phase is Phase.OPENING:
        table.referee.move_kiosk()
    assert [pile.deck for pile in table.referee.state.piles] == [51, 51]
    assert table.words.chores().startswith("Deal 4 face down to your Lockdown")
    assert table.arena == [None, None] and table.showing.held[ONE].design.name == "The Far Choir"


def test_only_printed_cards_can_be_recounted(booth, seed):
    table = Table(booth, Company.KIOSK)
    while table.referee.kiosk_is_due:
        table.referee.move_kiosk()
    with pytest.raises(BoothError, match="deals those cards itself"):
        table.referee.move(Recount(TWO, 9, 4))
    table.referee.move(Recount(ONE, 2, 4))
    while len(table.referee.steps) <= 12 and (table.referee.kiosk_is_due or table.referee.may_pass):
        table.referee.move_kiosk() if table.referee.kiosk_is_due else table.referee.move(PASS)
    assert PowerVerseReferee(KeptMatch.resume(booth, RULES)).state == table.referee.state


def test_the_turning_points_are_the_weightiest_moments_in_order_and_end_with_the_winning_move(table):
    table.scan("Ping Zero", "The Spare Parts")
    table.roll((6, 6), (2, 2))
    table.scan("Crossover Crisis", "Gauntlet Down")
    table.roll((6, 6), (3, 3))
    table.referee.move(PASS)
    table.scan(OTHER, "Name in the Sky")
    summary = summarise(table.referee, table.words)
    assert [(point.when, point.what, point.seat) for point in summary.turning_points] == [
        ("Turn 2", "Ping Zero upsets The Spare Parts, 13 to 8.", TWO),
        ("Turn 3", "Crossover Crisis: Player 1 draws 3.", TWO),
        ("Turn 4", "Pawnshop Owl knocks out Ticker Tape, 14 to 7.", ONE),
        ("Turn 5", "Player 1 challenges an empty seat.", ONE),
    ]
    assert [(figure.first, figure.second) for figure in summary.figures] == [(0, 1), (1, 0), (3, 5), (7, 11)]
