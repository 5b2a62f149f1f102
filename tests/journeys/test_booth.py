"""The main job, through the real program in a real terminal."""

import os
import signal
import time

import pytest

from tests.support.pictures import cut, film, on_table, render
from tests.support.printing import codes_on
from tests.support.shell import INPUTS, reader_cases
from tests.support.terminal import SerialPort, Terminal

NO_CAMERA, NO_READER = ("--camera", "off"), ("--serial", "off")


def start_duel_with_used_cards(terminal):
    terminal.open("Games", "Duel")
    terminal.shows("Agree the terms")
    for key in ["Down", "Down", "Down", "Right"]:
        terminal.press(key)
        time.sleep(0.2)
    terminal.shows("punched cards only")
    terminal.press("F5")


@pytest.fixture
def printed(shell):
    shell.run("init", "Journey Con")
    shell.run("cards", "import", INPUTS / "card-lists" / "clean.csv")
    return [card["code"] for card in shell.json("cards", "list")]


def test_printed_cards_are_counted_once_by_camera_and_then_duel(shell, printed, tmp_path):
    shell.run("cards", "print", tmp_path / "cards.pdf")
    sheet = render(tmp_path / "cards.pdf")
    faces = {code: face for face in (cut(sheet, place) for place in range(9)) for code in codes_on(face.copy(), 1)}
    comet, dusk = faces[printed[0]], faces[printed[4]]
    camera = "--camera", film(tmp_path / "table.avi", [(on_table([comet, dusk]), 60)], rate=4)

    with Terminal(shell, *camera, *NO_READER) as terminal:
        terminal.shows("2 cards")
        terminal.press("F3")
        terminal.shows("Count 2 cards for Villains")
        terminal.press("F5")
        terminal.shows("PUNCH 2 cards")
        terminal.shows("2 to punch")
        os.kill(terminal.pid, signal.SIGKILL)

    with Terminal(shell, *camera, *NO_READER) as terminal:
        terminal.shows("Villains 15")
        terminal.shows("ALREADY COUNTED")
        terminal.shows("2 set apart")
        start_duel_with_used_cards(terminal)
        terminal.shows("Player 1 takes both cards")
    assert shell.json("score") == {"heroes": 0, "villains": 15, "conflicts": 0}


@pytest.mark.parametrize("reader", ["serial", "wedge"])
def test_cards_are_counted_once_by_a_reader_and_then_duel(shell, printed, tmp_path, reader):
    comet, dusk = printed[0], printed[4]
    with SerialPort(tmp_path / "port") as port:
        arguments = (*NO_CAMERA, "--serial", port.path)
        with Terminal(shell, *arguments) as terminal:
            send = port.send if reader == "serial" else terminal.burst
            terminal.shows("Reader: ready")
            send(f"\x02{comet}\x03\r\n]Q1{dusk.lower()}\t{comet}")
            terminal.shows("ON THE STACK ALREADY")
            os.kill(terminal.pid, signal.SIGKILL)
        with Terminal(shell, *arguments) as terminal:
            terminal.shows("2 cards waiting: which team?")
            terminal.press("F2")
            terminal.shows("Count 2 cards for Heroes")
            terminal.press("F5")
            terminal.shows("PUNCH 2 cards")
        with Terminal(shell, *arguments) as terminal:
            send = port.send if reader == "serial" else terminal.burst
            terminal.shows("Heroes 15")
            terminal.shows("Reader: ready")
            send(f"{dusk}\r")
            terminal.shows("ALREADY COUNTED")
            start_duel_with_used_cards(terminal)
            terminal.shows("Player 1: show your card")
            send(f"{dusk}\r{comet}\r")
            terminal.shows("Player 2 takes both cards")


def test_all_reader_output_unplugging_and_typing_in_one_visit(shell, cards, tmp_path):
    with SerialPort(tmp_path / "port") as port, Terminal(shell, *NO_CAMERA, "--serial", port.path) as terminal:
        terminal.shows("Reader: ready")
        terminal.press("F2")
        total = 0
        for number in range(len(list(reader_cases("", "")))):
            _, chunks, expected = list(reader_cases(cards[2 * number].code, cards[2 * number + 1].code))[number]
            for chunk in chunks:
                port.send(chunk)
                time.sleep(0.1)
            total += sum(verdict == "counted" for _, verdict in expected)
            terminal.shows(f"Count {total} card")
        port.unplug()
        terminal.shows("Reader: unplugged")
        terminal.type(cards[-1].code.lower() + "\r")
        terminal.shows(f"Count {total + 1} cards")
        port.plug_in()
        terminal.shows("Reader: ready")
        port.send(cards[-2].code)
        terminal.shows(f"Count {total + 2} cards")
        assert "Already counted" not in terminal.screen
