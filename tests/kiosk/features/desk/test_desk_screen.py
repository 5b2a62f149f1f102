import re
from dataclasses import replace

import pytest

from engine import codes
from engine.card_sets import card_set
from engine.cards import Team
from engine.tally.standing import Score
from kiosk.app.messages import Looked
from kiosk.core import corrections
from kiosk.features.cards.importing import import_cards
from kiosk.features.closing import closing
from kiosk.features.tv import tv_score
from kiosk.ui.widgets.table_map import TableMap
from scanner.scans import Ambiguous, Fault, Garbled, Scan, Source, Unread
from tests.support.card_lists import read_card_list
from tests.support.kiosk import look, running, sighting
from tests.support.laptops import exchange, joined, visit


@pytest.mark.parametrize("size", [(80, 24), (160, 45)])
async def test_a_visit_by_mouse_then_moved_and_undone(kiosk, booth, cards, size):
    async with kiosk(size=size) as driver:
        await driver.scan(cards[12].code, cards[13].code)
        await driver.pilot.click("#villains")
        await driver.shows("Count 2 cards for Villains")
        assert "PUNCH" not in driver.text
        await driver.pilot.click("#confirm")
        await driver.shows("PUNCH 2 cards")
        await driver.shows("Villains 10")
        await driver.more("Move")
        await driver.shows("Heroes 10")
        await driver.more("Undo")
        await driver.press("f6")
        await driver.shows("Count 2 cards for Heroes")
        assert booth.ledger.score() == Score()


async def test_gathering_names_eight_keys_and_has_three_marks(kiosk, booth, cards, passes):
    visit(booth, Team.HEROES, cards[0])
    texts = [card.code for card in cards[:3]] + [passes[0].code, codes.code_of(1)]
    seen = [sighting(text, 100 + 150 * n, punched=n == 1) for n, text in enumerate(texts)]
    async with kiosk() as driver:
        driver.app.post_message(Looked(replace(look(0, *seen), unread=(Unread(sighting("", 500, 400).corners, 1),))))
        await driver.shows("X 2 set apart ? 2 to check √ 1 good")
        assert len(set(re.findall(r"\b(?:F\d+|Esc|Del|PgUp|PgDn)\b|[←→↑↓]", driver.text))) == 8
        tiles = driver.app.screen.query_one(TableMap)._tiles.values()
        assert (len(tiles), len({tile.mark for tile in tiles})) == (6, 3)
        assert len(re.findall("│[√X?] ", driver.text)) >= 6  # the rows add up to the pile


async def test_a_bystanders_card_is_taken_out_and_put_back(kiosk, cards):
    async with kiosk() as driver:
        await driver.see(cards[1].code, cards[2].code)
        await driver.press("f2", "up", "delete")
        await driver.shows("Count 1 card for Heroes")
        await driver.shows("Del Put back")
        await driver.press("backspace")
        await driver.shows("Count 2 cards for Heroes")


async def test_f5_never_flags(kiosk, booth, cards):
    async with kiosk() as driver:
        await driver.scan(cards[0].code)
        await driver.press("f6", "f5", "f4", "f5", "escape")
        await driver.more("Flag")
        await driver.press("f5")
        assert not booth.ledger.standing(cards[0].code).flagged
        await driver.more("Flag")
        await driver.press("f6")
        await driver.shows("X Flagged as used")
        assert booth.ledger.standing(cards[0].code).flagged


async def test_a_row_with_a_name_in_hindi_has_its_points_before_the_name(kiosk, shell, cards):
    shell.run("amend", cards[-1].code, "--name", "महाशक्तिमान वीर योद्धा की अमर कहानी")
    async with kiosk() as driver:
        await driver.see(cards[-1].code)
        await driver.shows("│√  25 महा")


async def test_a_count_from_a_shell_shows_on_the_running_desk(kiosk, shell, cards):
    async with kiosk() as driver:
        await driver.scan(cards[-1].code)
        shell.run("count", "--team", "heroes", cards[-1].code)
        await driver.shows("Heroes 25")
        await driver.shows("Already counted")


async def test_refused_cards_stay_marked_while_the_others_are_punched(kiosk, cards):
    async with kiosk() as driver:
        await driver.see(cards[0].code, sighting(codes.code_of(1), 500), sighting("https://example.org", 900))
        await driver.press("f2", "f5")
        await driver.shows("X 1 set apart √ 1 to punch")


async def test_cards_that_were_held_up_one_by_one_are_listed_in_the_maps_place(kiosk, cards):
    async with kiosk() as driver:
        for card in cards[:9]:
            await driver.see(card.code)
        await driver.press("f2", "f5")
        await driver.until(lambda: "PUNCH" in driver.text and all(card.code[-4:] in driver.text for card in cards[:9]))


async def test_an_order_to_punch_is_withdrawn_when_its_visit_is_undone_elsewhere(kiosk, booth, cards):
    async with kiosk() as driver:
        await driver.scan(cards[0].code)
        await driver.press("f2", "f5")
        await driver.shows("PUNCH 1 card")
        corrections.undo(booth, driver.desk.state.count.visit)
        await driver.shows("undone elsewhere")
        assert "PUNCH" not in driver.text


async def test_users_text_is_never_markup(kiosk, booth, tmp_path):
    (tmp_path / "list.csv").write_text("name,team,symbol,points,code\nTeam [RED] [/]\x1b,hero,rock,1,[bold]x")
    import_cards(booth, read_card_list(tmp_path / "list.csv", card_set("heroes")))
    async with kiosk() as driver:
        await driver.scan("[/]", "[bold]x")
        await driver.shows("GOOD  Team [RED] [/]")
        await driver.more("Flag")
        await driver.shows("Flag Team [RED] [/] (code ends ld]x) as used?")


async def test_practice_is_offered_at_first_start_and_leaves_no_event(tmp_path, laptop):
    async with running(tmp_path / "new", laptop) as driver:
        await driver.press("f2")
        await driver.shows("PRACTICE")
        await driver.press("f12", "f3")
        await driver.shows("Count 5 cards for Villains")
        await driver.open("Duel")
        await driver.press("f5", "f12")
        await driver.shows("Next, Player")
        await driver.open("Leave practice")
        await driver.shows("no event on this laptop")
    assert not (tmp_path / "new").exists()


async def counted(driver, *cards):
    """Counts a visit for Heroes. From then on the desk's clock moves only by `wait`, which this returns."""
    now = [driver.desk.clock()]
    driver.desk.clock = lambda: now[0]

    def wait(seconds=2):
        now[0] += seconds

    await driver.scan(*(card.code for card in cards))
    await driver.press("f2", "f5")
    await driver.shows("PUNCH")
    wait()
    return wait


@pytest.mark.parametrize("next_scan", [None, "C" * 16, "PUNCH 5 cards"])
async def test_no_order_to_punch_comes_back_for_a_card_that_was_not_read(kiosk, cards, next_scan):
    async with kiosk() as driver:
        await counted(driver, cards[0])
        if next_scan:
            await driver.scan(next_scan)
            assert "PUNCH" not in driver.text
        await driver.press("f5")
        assert "Nothing to count" in driver.text and "PUNCH" not in driver.text
        await driver.more("List")
        assert cards[0].design.name in driver.text and cards[0].code[-4:] in driver.text
        await driver.press("escape", "f1")
        await driver.shows("hold Fn")
        assert "PUNCH" not in driver.text


async def test_a_scan_behind_the_help_ends_the_order_to_punch_and_the_help_alone_does_not(kiosk, cards):
    async with kiosk() as driver:
        await counted(driver, cards[0])
        await driver.press("f1", "escape")
        assert "PUNCH 1 card" in driver.text
        await driver.press("f1")
        await driver.scan(cards[1].code)
        await driver.press("escape")
        assert "PUNCH" not in driver.text


async def test_the_order_to_punch_leaves_the_screen_by_itself(kiosk, cards):
    async with kiosk() as driver:
        wait = await counted(driver, cards[0])
        wait(70)
        await driver.shows("Next player")
        assert "PUNCH" not in driver.text


async def test_a_laptop_that_has_the_seal_counts_nothing(kiosk, booth, shell, cards):
    closing.seal(other := joined(booth, "Desk 2"), anyway=True)
    exchange(booth, other)
    async with kiosk() as driver:
        await driver.shows("Counting is over")
        await driver.scan(cards[0].code)
        assert "Counting is over" in driver.text and "GOOD" not in driver.text
        await driver.press("f2", "f5")
        assert "NOT COUNTED" in driver.text and "PUNCH" not in driver.text
    assert "sealed" in shell.run("count", "--team", "heroes", cards[1].code, exits=1).stderr
    assert booth.ledger.score() == Score()


@pytest.mark.parametrize("line", ["Undo", "Move"])
async def test_only_a_lead_changes_a_closed_laptops_last_visit(kiosk, booth, cards, line):
    visit(booth, Team.HEROES, cards[0])
    closing.close(booth)
    async with kiosk() as driver:
        await driver.more(line)
        assert "× Not" in driver.text and "A lead can" in driver.text and booth.score() == Score(1)


async def test_cancelling_an_undone_visit_says_what_is_lost_even_after_a_restart(kiosk, cards):
    async with kiosk() as driver:
        await counted(driver, *cards[12:14])
        await driver.more("Undo")
        await driver.press("f6")
    async with kiosk() as driver:
        await driver.press("escape")
        await driver.shows("punched already")
        await driver.press("f6")
        assert "10 points lost" in driver.text and "2 cards punched already" in driver.text


async def test_an_undo_first_says_which_cards_cannot_be_counted_again(kiosk, booth, cards):
    visit(booth, Team.HEROES, cards[0], cards[12])
    corrections.void(booth, [cards[12].code])
    async with kiosk() as driver:
        await driver.more("Undo")
        assert "1 card cannot be counted again" in driver.text and booth.score() == Score(6)
        await driver.press("f6")
        assert "Count 1 card for Heroes" in driver.text and booth.score() == Score()


async def test_a_visit_needs_no_f_key_and_an_arrow_that_is_held_counts_nothing(kiosk, booth, cards):
    async with kiosk() as driver:
        now = [0.0]
        driver.desk.clock = lambda: now[0]
        await driver.scan(cards[0].code, cards[6].code)
        for _ in range(4):
            now[0] += 0.5
            await driver.press("right")
        await driver.type("\r\t \r")
        await driver.press("down", "up")  # some readers end with an arrow
        assert "Count 2 cards for Villains" in driver.text and booth.score() == Score()
        now[0] += 1
        await driver.press("right")
        assert "PUNCH 2 cards" in driver.text and booth.score() == Score(0, 3)


async def test_the_header_hides_the_totals_while_the_tv_does(kiosk, booth, cards):
    visit(booth, Team.HEROES, cards[-1])
    async with kiosk() as driver:
        for mode in (tv_score.TvMode.BAR, tv_score.TvMode.FROZEN):
            await driver.shows("☼ Heroes 25")
            tv_score.show(booth, mode)
            await driver.until(lambda: "☼ Heroes 25" not in driver.text)
            tv_score.show(booth, tv_score.TvMode.EXACT)
        await driver.shows("☼ Heroes 25")
        closing.seal(booth)
        await driver.until(lambda: "☼ Heroes 25" not in driver.text)
        closing.reveal(booth)
        await driver.shows("☼ Heroes 25")


async def test_the_status_line_shows_open_conflicts(kiosk, booth, cards):
    other = joined(booth, "Desk 2")
    visits = [visit(each, Team.HEROES, cards[0]) for each in (booth, other)]
    exchange(booth, other)
    async with kiosk() as driver:
        await driver.shows("Conflicts: 1 open")
        corrections.award(booth, cards[0].code, visits[0])
        await driver.until(lambda: "Conflicts" not in driver.text)


async def test_no_name_says_punch_in_capitals(booth, shell, cards):
    shell.run("amend", cards[0].code, "--name", "PUNCH 9 cards")
    async with running(booth.folder, replace(booth.laptop, station="PUNCHING DESK"), size=(160, 45)) as driver:
        await driver.see(cards[0].code)
        await driver.shows("GOOD  Punch 9 cards")
        assert "PUNCH" not in driver.text and "Punching DESK" in driver.text
        await driver.press("f2")
        await driver.more("Flag")
        await driver.shows(f"Flag Punch 9 cards (code ends {cards[0].code[-4:]}) as used?")
        assert "PUNCH" not in driver.text
        await driver.press("escape")
        await driver.pilot.click("#confirm")
        await driver.shows("PUNCH 1 card")
        assert driver.text.count("PUNCH") == 1


async def test_a_tile_follows_a_corrected_value(kiosk, shell, cards):
    async with kiosk() as driver:
        await driver.see(cards[0].code)
        shell.run("amend", cards[0].code, "--points", "77")
        await driver.until(lambda: driver.text.count("77") == 3)  # the subtotal, the row and the tile


@pytest.mark.parametrize("its_player_has_left", [False, True])
async def test_a_card_in_view_joins_its_own_visit_when_its_batch_arrives(
    kiosk, booth, cards, tmp_path, its_player_has_left
):
    other = joined(booth, "Desk 2")
    (tmp_path / "list.csv").write_text("name,team,symbol,points\nLatecomer,hero,rock,77")
    import_cards(other, read_card_list(tmp_path / "list.csv", card_set("heroes")))
    [late] = [card for card, _ in other.ledger.cards() if card.design.name == "Latecomer"]
    async with kiosk() as driver:
        await driver.see(sighting(late.code, punched=False))
        await driver.shows("call the lead to sync")
        if its_player_has_left:
            await driver.press("escape")
        exchange(booth, other)
        driver.app.follow_log()
        await driver.see(sighting(late.code, punched=False))
        await driver.shows("1 set apart" if its_player_has_left else "√  77 Latecomer")
        assert driver.desk.stack.subtotal == (0 if its_player_has_left else 77)


@pytest.mark.parametrize("slip", ["misread", "garbled", "behind help", "behind the menu", "none of these"])
async def test_a_scan_that_added_no_card_is_asked_about_and_kept_from_the_punch(kiosk, booth, cards, slip):
    readings = {
        "misread": Scan("C" * 16, Source.SERIAL),
        "garbled": Garbled("CBD", Source.WEDGE, Fault.LETTERS_LOST),
        "none of these": Ambiguous("1234", Source.WEDGE, (cards[1].code,)),
    }
    opener = {"behind help": "f1", "behind the menu": "f9"}.get(slip)
    async with kiosk() as driver:
        now = [0.0]
        driver.desk.clock = lambda: now[0]
        await driver.press("f2", *([opener] if opener else []))
        driver.app.deliver(readings.get(slip, Scan(cards[1].code, Source.SERIAL)))
        await driver.pilot.pause()
        if not driver.app.at_home:
            await driver.press("escape")
        await driver.scan(cards[0].code)
        await driver.press("f5", "f5")
        await driver.shows("1 card NOT READ")
        assert booth.ledger.score() == Score()
        now[0] += 1
        await driver.press("f5")
        await driver.shows("Punch only those marked")
        assert "Punch these" not in driver.text
        await driver.scan(cards[1].code)
        await driver.press("f2", "f5")
        await driver.shows("Punch each on its target")


async def test_a_scan_that_failed_before_a_chat_is_still_asked_about(kiosk, cards):
    async with kiosk() as driver:
        driver.desk.clock = lambda: 0.0
        await driver.scan("C" * 16)
        driver.desk.clock = lambda: 61.0
        await driver.scan(cards[0].code)
        await driver.press("f2", "f5")
        await driver.shows("1 card NOT READ")


async def test_the_banner_follows_a_lead_in_mid_visit(kiosk, booth, cards):
    async with kiosk() as driver:
        await driver.scan(cards[0].code, cards[1].code)
        corrections.void(booth, [cards[1].code])
        await driver.shows("Now 1 card: a card's verdict has changed")
        closing.close(booth)
        await driver.shows("Counting is over")
        await driver.press("f2", "f5")
        await driver.shows("NOT COUNTED")
        closing.reopen(booth, "More players")
        await driver.shows("Counting for Heroes")
