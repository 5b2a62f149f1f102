"""What every table does, on the plainest table that could be built: PowerVerse's referee, and three stages a move."""

import threading
from functools import partial
from types import SimpleNamespace

import pytest

from engine.games.game import Seat
from engine.games.levels import Level
from kiosk.core.notices import Tone
from kiosk.features.games.powerverse.referee import PERSON, PowerVerseReferee
from kiosk.features.games.summary import Figure, Summary, TurningPoint
from kiosk.features.games.ui import stages
from kiosk.features.games.ui.dice import LARGE, SMALL, draw_dice
from kiosk.features.games.ui.dice_pad import DicePad
from kiosk.features.games.ui.hints import Hint, HintLine
from kiosk.features.games.ui.stages import Stage
from kiosk.features.games.ui.table import CONCEDE, TableScreen
from kiosk.features.passes.making import make_passes
from kiosk.ui.keys import Key
from tests.support.kiosk import sighting
from tests.support.legibility import faint_text, unsafe_glyphs
from tests.support.tables import play_on, solo_game

POINTS = [TurningPoint(f"Battle {n}", f"[b]Card {n} wins.", Seat(1 + n % 2)) for n in range(5)]


class PlainTable(TableScreen):
    KEYS = [Key("F7", "Undo", "undo"), CONCEDE, Key("F5", "Play", "play", id="play")]

    def __init__(self, kept):
        super().__init__()
        self.referee, self.shown, self.cards = PowerVerseReferee(kept), [], []

    def body(self):
        yield HintLine()
        yield DicePad()

    def on_mount(self):
        self.moved()

    def moved(self):
        self.present(*(Stage(partial(self.shown.append, stage), 1) for stage in ("dice", "bonus", "totals")))

    def action_play(self):
        play_on(self.referee)
        self.moved()

    def take_back(self):
        self.referee.undo()
        self.moved()

    def card_scanned(self, scan):
        self.cards.append(scan.text)

    def looked(self, look, fresh):
        self.cards += [each.text for each in fresh]

    def hint(self):
        return Hint("Play [b]this.", "It wins.")

    def summary(self):
        return Summary("By the rules.", POINTS, [Figure(f"Figure {n}", n, 2) for n in range(4)])


async def sit(driver, until=lambda referee: referee.person_is_due, **terms):
    """Opens the table at the first such moment of a game."""
    kept = solo_game(driver.app.session.booth, **terms)
    referee = PowerVerseReferee(kept)
    while not until(referee):
        play_on(referee)
    await driver.open("PowerVerse")
    await driver.app.push_screen(table := PlainTable(kept))
    await driver.pilot.pause()
    return table


def kiosk_answers_a_move_that_may_be_undone(referee):
    return referee.kiosk_is_due and referee.may_undo and not referee.state.rolling


@pytest.fixture
def slow_kiosk(monkeypatch):
    """The kiosk finds no move until this is set."""
    go, search = threading.Event(), PowerVerseReferee._search

    def held(referee):
        find = search(referee)
        return lambda: (threading.current_thread() is threading.main_thread() or go.wait(30)) and find()

    monkeypatch.setattr(PowerVerseReferee, "_search", held)
    yield go
    go.set()


async def finish_thinking(driver, slow_kiosk):
    slow_kiosk.set()
    await driver.app.workers.wait_for_complete()
    await driver.pilot.pause(0.05)


@pytest.mark.parametrize("large", [False, True])
def test_a_die_has_as_many_pips_as_its_face(large):
    size, pip = (LARGE, "██") if large else (SMALL, "●")
    for face in range(1, 7):
        lines = [line.plain for line in draw_dice([face], large=large)]
        assert [len(line) for line in lines] == [size.width] * size.height
        assert "".join(lines[1:-1] if large else lines).count(pip) == face


async def test_a_key_a_click_or_a_scan_skips_the_wait_and_plays_nothing(kiosk, cards, paced):
    async with kiosk() as driver:
        table = await sit(driver)
        moves = len(table.referee.steps)
        for skip in (
            partial(driver.press, "f5"),
            partial(driver.press, "space"),
            partial(driver.press, "enter"),
            partial(driver.pilot.click, "#play"),
            partial(driver.keys, cards[0].code + "\r"),
            partial(driver.scan, cards[1].code),
        ):
            table.finish_stages()
            table.shown.clear()
            table.moved()
            await driver.pilot.pause(0.25)
            assert table.shown == ["dice"] and "Hint" not in driver.text
            await skip()
            await driver.shows("Hint")
            assert table.shown == ["dice", "bonus", "totals"] and len(table.referee.steps) == moves
            assert not (driver.app.code_line or driver.app.hint_line)
        assert table.cards == [cards[0].code, cards[1].code]
        await driver.pilot.click("#play")
        await driver.until(lambda: len(table.referee.steps) == moves + 1)


async def test_a_letter_that_skipped_a_wait_leaves_the_code_line(kiosk, paced):
    async with kiosk() as driver:
        table = await sit(driver)
        table.moved()
        await driver.press("x")
        await driver.shows("Hint")
        await driver.pilot.pause(0.6)
        await driver.press("c")  # with no wait to skip, this may begin a code
        await driver.pilot.pause(0.6)
        assert driver.app.code_line == "c"


async def test_a_scan_does_not_rush_the_kiosk_through_its_moves(kiosk, cards, paced):
    async with kiosk() as driver:
        table = await sit(driver, lambda referee: referee.kiosk_is_due)
        moves = len(table.referee.steps)
        await driver.keys(cards[0].code + "\r")
        assert table.cards == [cards[0].code] and len(table.referee.steps) == moves
        await driver.press("down")
        await driver.until(lambda: len(table.referee.steps) == moves + 1)


async def test_a_move_that_the_kiosk_found_before_an_undo_is_never_made(kiosk, slow_kiosk):
    async with kiosk() as driver:
        table = await sit(driver, kiosk_answers_a_move_that_may_be_undone)
        moves = len(table.referee.steps)
        await driver.press("f5", "f7")
        await finish_thinking(driver, slow_kiosk)
        assert len(table.referee.steps) == moves - 1
        await driver.press("f5")
        await driver.until(lambda: len(table.referee.steps) > moves)


@pytest.mark.parametrize("keys", [("f8", "f6"), ("escape",), ("f8",), ("f9",)])
async def test_the_kiosk_does_not_move_after_a_concession_or_behind_another_screen(kiosk, slow_kiosk, keys):
    async with kiosk() as driver:
        table = await sit(driver, kiosk_answers_a_move_that_may_be_undone)
        moves = len(table.referee.steps)
        await driver.press(*keys)
        await finish_thinking(driver, slow_kiosk)
        assert len(table.referee.steps) == moves
        if driver.app.screen.is_modal:
            await driver.press("escape")
            await driver.until(lambda: len(table.referee.steps) > moves)


async def test_del_turns_hints_off_and_on(kiosk):
    async with kiosk() as driver:
        await sit(driver)
        await driver.shows("Play [b]this. It wins.")
        await driver.press("delete")
        assert "It wins." not in driver.text
        await driver.press("delete")
        await driver.shows("It wins.")


async def test_a_pass_at_the_table_is_no_card(kiosk, cards, passes):
    async with kiosk() as driver:
        table = await sit(driver)
        await driver.see(sighting(passes[0].code), sighting(cards[0].code, 500))
        await driver.scan(passes[1].code)
        await driver.shows("Passes are shown before the game")
        assert table.cards == [cards[0].code]


@pytest.mark.parametrize("size", [(80, 24), (160, 45)])
async def test_a_defeat_is_not_green_and_all_of_it_fits(kiosk, booth, passes, monkeypatch, size):
    name = "[b]" + "N" * 29
    monkeypatch.setattr("kiosk.features.passes.making.new_names", lambda *_: [name])
    async with kiosk(size=size) as driver:
        table = await sit(driver, player=make_passes(booth, passes[0].team, 1)[0])
        await driver.press("f8", "f8", "f5")
        assert not table.referee.outcome
        await driver.press("f8", "f6")
        await driver.shows("THE KIOSK WINS")
        assert driver.app.screen.query_one("Banner").notice.tone is Tone.NEUTRAL
        words = [f"{name} conceded.", "Figure 3", *(point.what for point in POINTS)]
        assert all(each in driver.text for each in words) and driver.text.count(name) == 2
        assert "Undo" not in driver.text and not faint_text(driver.app) and not unsafe_glyphs(driver.text)
        await driver.pilot.resize_terminal(1, 1)
        await driver.shows("THE KIOSK WINS")
        await driver.pilot.resize_terminal(*size)
        await driver.press("f5")
        await driver.until(lambda: isinstance(driver.app.screen, PlainTable))
        assert driver.app.screen.referee.name(PERSON) == name and not driver.app.screen.referee.outcome
        await driver.press("escape")
        await driver.shows("Play now")


async def test_the_key_that_hurried_the_last_move_does_not_skip_the_result(kiosk, paced, clock):
    async with kiosk() as driver:
        await sit(driver, lambda referee: referee.outcome)
        await drum_then_pause(driver, clock)
        assert "By the rules." in driver.text
        await driver.press("f5")
        await driver.until(lambda: "By the rules." not in driver.text, "the rematch")


async def test_a_last_die_that_was_mistyped_is_taken_back_from_the_result(kiosk, booth):
    for seed in range(50):
        referee = PowerVerseReferee(solo_game(booth, seed=seed, own_dice=True))
        while not referee.outcome:
            play_on(referee)
        if referee.may_undo:
            break
    async with kiosk() as driver:
        table = await sit(driver, lambda referee: referee.outcome, seed=seed, own_dice=True)
        await driver.shows("Undo the last move")
        await driver.press("f7")
        await driver.shows("Hint")
        assert not table.referee.outcome
        await driver.press("f5")
        await driver.shows("Rematch")
        await driver.open("Counting desk")
        await driver.until(lambda: driver.app.at_home)


@pytest.mark.parametrize(("game", "against_kiosk"), [("PowerVerse", ()), ("TF2", ("down", "down", "left"))])
async def test_a_pass_and_the_level_go_from_the_terms_to_the_table(kiosk, passes, monkeypatch, game, against_kiosk):
    monkeypatch.setattr(stages, "PACE", 1000)
    async with kiosk() as driver:
        await driver.open(game)
        await driver.shows("Show a pass")
        await driver.scan(passes[0].code)
        await driver.press("f2", *against_kiosk)
        while "› Kiosk's level" not in driver.text:
            await driver.press("up")
        await driver.press("right", "f5")
        referee = driver.app.screen.referee
        assert (referee.name(referee.kiosk_seat.other), referee.level) == (passes[0].name, Level.EXPERT)
        await driver.press("f8", "f6")
        await driver.shows(f"{passes[0].name} conceded.")
        await driver.press("escape")
        await driver.shows("Show a pass")


@pytest.fixture
def clock(monkeypatch):
    """The time by which presses are judged, in seconds of the real pace."""
    clock = SimpleNamespace(now=0.0)
    monkeypatch.setattr(stages, "time", SimpleNamespace(monotonic=lambda: clock.now * stages.PACE))
    return clock


async def drum_then_pause(driver, clock):
    for _ in range(8):
        clock.now += 0.4
        await driver.press("f5")
    clock.now += 1


async def test_drumming_on_f5_plays_no_move_until_the_player_pauses(kiosk, paced, clock):
    async with kiosk() as driver:
        table = await sit(driver)
        moves = len(table.referee.steps)
        await drum_then_pause(driver, clock)
        assert len(table.referee.steps) == moves and not table.presenting
        await driver.shows("Stop for a moment")
        await driver.press("f5")
        assert len(table.referee.steps) == moves + 1
