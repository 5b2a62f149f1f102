import pytest

from engine.games.bots import roll, seeded
from engine.games.game import IllegalMove, Rolled, Seat
from engine.games.match import Lineup, Match
from engine.games.powerverse.hands import Hands, legal_moves, one_deck, pieces
from engine.games.powerverse.moves import Mode, Setup, Solo
from engine.games.powerverse.rules import DONE, RULES
from engine.games.powerverse.state import TURN_LIMIT
from kiosk.features.games.decks import designs_in_play
from kiosk.features.games.matches import KeptMatch
from kiosk.features.games.powerverse.referee import PERSON, PowerVerseReferee
from kiosk.features.games.powerverse.starting import Company
from kiosk.features.games.powerverse.ui import hints
from kiosk.features.games.powerverse.ui.hand import HandRow
from kiosk.features.games.powerverse.ui.scenes import scenes
from kiosk.features.games.powerverse.ui.table import PowerVerseScreen
from kiosk.features.games.powerverse.ui.turning_points import summarise
from kiosk.features.games.powerverse.ui.words import Words
from tests.support.powerverse import card, import_rows, random_deck

STARTER = one_deck(designs_in_play(None, "powerverse"))


def dealt(booth, deck, company, seed=0, mode=Mode.NORMAL, hints=False):
    solo = None if company is Company.TWO_PLAYERS else Solo(seed, deck, company is Company.KIOSK, one_deck=True)
    setup = Setup(mode, sum(copies for _, copies in deck), solo, True, TURN_LIMIT)
    return KeptMatch(booth, Match(RULES, setup, lineup=Lineup(hints=hints)))


def play_through(referee, deck, chance):
    """Yields after each move. Printed cards are dealt as the events say, as people would deal them."""
    printed = Hands(pieces(deck, "printed"), [seat for seat in Seat if referee.holds_print(seat)], chance)
    while not referee.outcome:
        if referee.kiosk_is_due:
            referee.move_kiosk()
        elif referee.dice_due:
            assert hints.hint_for_dice(referee.state).why
            referee.move(roll(referee.dice_due, chance))
        elif referee.left_to_players:
            referee.move(DONE)
        else:
            hand = printed.hand.get(referee.state.player, referee.hand)
            move = chance.choice(legal_moves(referee.state, hand))
            try:
                referee.move(move)
            except IllegalMove as refusal:
                assert "Put yours under the Action Deck" in str(refusal)
                printed.deck.insert(0, move.card)
                hand[hand.index(move.card)] = printed.deck.pop()
                continue
        printed.observe(referee.steps[-1].move, referee.steps[-1].events)
        yield


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("company", Company)
def test_random_abilities_are_told_at_every_table_and_survive_a_resume(empty_booth, company, seed):
    deck = random_deck(chance := seeded(company.name, seed))
    kept = dealt(empty_booth, deck, company, seed, list(Mode)[seed % 3])
    referee = PowerVerseReferee(kept)
    words = Words(referee)
    for _ in play_through(referee, deck, chance):
        assert all(scene.news[0] for scene in scenes(referee, words)) and words.next_move()
        assert not (words.chores() and company is Company.NO_CARDS)
        assert bool(words.invitation("")) == bool(referee.chooser)
        if company is Company.NO_CARDS:
            assert len(referee.hand) == referee.state.side(PERSON).hand
    resumed = PowerVerseReferee(KeptMatch(empty_booth, Match.resume(RULES, kept.match.save())))
    assert (resumed.state, resumed.hand) == (referee.state, referee.hand) and summarise(referee, words).why


@pytest.mark.parametrize("company", [Company.KIOSK, Company.NO_CARDS])
def test_against_the_kiosk_no_card_is_in_play_twice(empty_booth, company):
    deck = tuple((design, 1) for design, _ in STARTER[::2])
    for seed in range(8):
        referee = PowerVerseReferee(dealt(empty_booth, deck, company, seed))
        for _ in play_through(referee, deck, seeded(seed)):
            names = [each.design.name for side in referee.state.sides for each in (side.director, side.arena) if each]
            assert len(set(names)) == len(names) or not referee.state.pile(PERSON).deck


def deck_of(ability):
    """Whatever is dealt, every card can answer every other."""
    return ((card(ability=ability).design, 40),)


async def at_table(driver, kept):
    driver.app.push_screen(screen := PowerVerseScreen(kept))
    await driver.shows("Director Seat")
    return screen.referee


async def test_a_printed_discard_is_scanned_undone_and_resumed(kiosk, booth):
    rows = [f"Card {n},tech,speed,1,when played: opponent discards 1 and steal 1," for n in range(24)]
    codes = import_rows(booth, rows)
    async with kiosk() as driver:
        await at_table(driver, dealt(booth, deck_of(""), Company.TWO_PLAYERS))
        await driver.scan(*codes[:3])
        await driver.shows("Player 1: show a card to discard.")
        await driver.scan(codes[0])
        await driver.shows("already seated")
    async with kiosk() as driver:
        await driver.open("PowerVerse")
        await driver.press("f6")
        await driver.shows("Player 1: show a card to discard.")
        await driver.scan(codes[3])
        await driver.shows("Discard Card 3. Player 2: take 1 at random")
        await driver.press("f7")
        await driver.shows("Is the new card still unseen?")
        await driver.press("f6")
        await driver.shows("Took back Card 3")
        assert driver.app.screen.referee.state.side(Seat.FIRST).hand == 4


async def test_the_kiosks_card_waits_for_the_person_who_can_correct_a_hand_on_screen(kiosk, booth):
    async with kiosk() as driver:
        referee = await at_table(driver, dealt(booth, deck_of("players: Sing, or draw two."), Company.NO_CARDS))
        await driver.press("f5")
        await driver.shows("Sing, or draw two.")
        await driver.press("f2")
        await driver.press("left", "down", "right", "right", "f5")
        await driver.shows("Corrected: You have 6 in hand")
        assert len(referee.hand) == 6 and "Sing, or draw two." in driver.text
        await driver.press("f5")
        await driver.shows("Your move: answer with Tech or Speed")


async def test_three_dice_are_asked_for_and_drawn(kiosk, booth):
    async with kiosk() as driver:
        referee = await at_table(driver, dealt(booth, deck_of("roll 3 dice"), Company.NO_CARDS))
        await driver.press("f5")
        await driver.shows("Your move: answer")
        await driver.press("f5")
        await driver.shows("roll three dice")
        assert driver.text.count("?") == 4  # three dice, and the pad
        await driver.press("f5", "f5", "f5")
        assert Rolled((1, 1, 1)) in [step.move for step in referee.steps]


@pytest.mark.parametrize("hinted", [False, True])
async def test_at_80_by_24_the_picked_cards_words_are_always_shown_whole(kiosk, booth, hinted):
    wild = card("wildcard", ability="opponent draws 2 while ahead; next battle bonus 3 after a loss").design
    deck = ((card().design, 20), (wild, 20))
    async with kiosk() as driver:
        referee = await at_table(driver, dealt(booth, deck, Company.NO_CARDS, 1, hints=hinted))
        screen, picked = driver.app.screen, 0
        while not referee.outcome:
            if referee.dice_due:
                await driver.press("f2")
            elif not referee.can_play:
                await driver.press("f6")
            else:
                if screen.query_one(HandRow).picked.design == wild:
                    picked += 1
                    assert set(wild.ability.text.split()) <= set(
                        driver.text.replace("│", " ").replace("║", " ").split()
                    ), driver.text
                await driver.press("f5")
            await driver.until(lambda: not (referee.kiosk_is_due or screen.presenting), "the kiosk's moves")
        assert picked
