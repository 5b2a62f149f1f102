"""No camera or reader is swapped for another device, whatever becomes of the numbers and ports."""

import asyncio
import json
import select
import sys
import threading
from dataclasses import replace
from unittest.mock import Mock

import pytest

from kiosk.core.device_choice import CameraChoice, ReaderChoice
from scanner.camera import webcams
from scanner.reader import serial_reader
from scanner.reader.ports import ports
from tests.support.own_codes import import_own_codes
from tests.support.usb import ADAPTOR, ARDUINO, BOOM, LID, MODEM, ZEBRA


def on_stack(driver):
    return [verdict.code for verdict in driver.desk.stack.cards.values()]


@pytest.mark.parametrize("how", ["no choice", "--camera", "stored by 0.1.0"])
async def test_a_bumped_webcam_does_not_come_back_as_the_built_in_camera(kiosk, cameras, home, how):
    spare = [replace(LID, name="Capture card", socket="card", height=48)] if how != "no choice" else []
    cameras.plugged = [*spare, BOOM, LID]
    if how == "stored by 0.1.0":
        (home / "camera.json").write_text('{"index": 1, "on": true}')
    async with kiosk(camera="1" if how == "--camera" else None) as driver:
        await driver.shows("Camera: 108p")
        cameras.plugged = [*spare, LID]
        await driver.shows("Camera: unplugged")
        driver.app.devices.use_camera(driver.app.launch.camera)  # as at the end of practice
        await driver.open("Devices")
        await driver.shows(f"unplugged: {BOOM.name}")
        cameras.plugged = [*spare, LID, replace(BOOM, socket="another")]
        await driver.shows(f"108p: {BOOM.name}")
    assert {each.name for each in cameras.filmed} == {BOOM.name}
    cameras.plugged = [LID]
    async with kiosk(camera=None) as driver:  # an option is for one run only
        await driver.shows("Camera: 72p" if how == "--camera" else "Camera: unplugged")


async def test_a_camera_that_is_bumped_while_it_opens_gives_no_other_cameras_picture(kiosk, cameras):
    cameras.plugged = [BOOM, LID]
    cameras.on_opening = lambda: setattr(cameras, "plugged", [LID])
    async with kiosk(camera="0") as driver:
        await driver.shows("Camera: unplugged")
    assert not cameras.filmed


async def test_cameras_are_offered_by_name_and_the_chosen_one_is_told_from_its_twin(kiosk, cameras):
    twin = replace(BOOM, socket="1-2", height=96)
    cameras.plugged = [LID, BOOM, twin]
    async with kiosk() as driver:
        await driver.open("Camera")
        await driver.shows(BOOM.name)
        await driver.press("down", "down", "f5")
        await driver.shows("Camera: 96p")
    cameras.plugged = [BOOM, LID]
    async with kiosk(camera=None) as driver:
        await driver.shows("Camera: unplugged")
        cameras.plugged = [twin, BOOM, LID]
        await driver.shows("Camera: 96p")
    assert cameras.filmed == {twin}


def test_on_linux_a_camera_goes_by_its_socket_and_not_its_node(cameras, tmp_path, monkeypatch):
    def plug(*sockets):
        monkeypatch.setattr(webcams, "LINUX_DEVICES", nodes := tmp_path / sockets[0])
        for index, socket in enumerate(sockets):
            (nodes / f"video{index}").mkdir(parents=True)
            (nodes / f"video{index}" / "device").symlink_to(tmp_path / "usb" / socket)
        return webcams.webcams()

    monkeypatch.setattr(webcams, "SYSTEM", "linux")
    cameras.plugged = [BOOM, BOOM]
    chosen = CameraChoice.of(plug("1-1", "1-2")[0])
    assert chosen.find(plug("1-2", "1-1")).index == 1


async def test_on_a_mac_the_main_thread_refreshes_the_list_of_cameras_while_one_works(kiosk, cameras, monkeypatch):
    cameras.plugged, runners, foundation = [LID], [], Mock()
    foundation.NSRunLoop.currentRunLoop().runUntilDate_ = lambda date: runners.append(threading.current_thread())
    async with kiosk(camera="0") as driver:
        await driver.shows("Camera: 72p")
        with monkeypatch.context() as mac:
            mac.setitem(sys.modules, "Foundation", foundation)
            mac.setattr(webcams, "SYSTEM", "darwin")
            await driver.until(lambda: runners)
    assert runners[0] is threading.main_thread()


async def test_a_modem_and_an_arduino_are_not_even_opened(kiosk, usb_ports, cards):
    usb_ports.plug("COM3", MODEM), usb_ports.plug("COM4", ARDUINO)
    async with kiosk(serial=None) as driver:
        await driver.shows("Reader: keyboard type only")
        reader = usb_ports.plug("COM5", ZEBRA)
        await driver.shows("Reader: ready")
        reader.send(f"{cards[0].code}\r")
        await driver.until(lambda: on_stack(driver) == [cards[0].code])
    assert usb_ports.opened == {str(reader.path)}


async def test_a_reader_is_heard_beside_a_chattering_board_with_the_same_chip(kiosk, usb_ports, cards):
    board = usb_ports.plug("COM3", ADAPTOR)
    async with kiosk(serial=None) as driver:
        delivered = []
        driver.app.screen.not_read = delivered.append
        await driver.shows("Reader: no scan yet")
        board.send("21.5 C\r\n")
        await driver.shows("Reader: sends no card")
        reader = usb_ports.plug("COM4", replace(ADAPTOR, socket="1-9"))
        await driver.until(lambda: str(reader.path) in usb_ports.opened)
        for piece in (cards[0].code[:8], cards[0].code[8:] + "\r"):
            reader.send(piece)
            await asyncio.sleep(0.01)
            board.send("21.6 \ufffdC\r\n")
            await asyncio.sleep(0.01)
        await driver.shows("Reader: ready")
        await driver.until(lambda: on_stack(driver) == [cards[0].code])
        assert not delivered and "UNKNOWN" not in driver.text
        usb_ports.unplug(reader)
        await driver.shows("Reader: unplugged")
        assert not select.select([board._ends[0]], [], [], 0)[0]  # nothing was written to it


async def test_an_own_code_shows_a_reader_but_not_amid_chatter(kiosk, booth, usb_ports, tmp_path):
    import_own_codes(booth, tmp_path, "7731", "YETI-55")
    board, reader = usb_ports.plug("COM3", ADAPTOR), usb_ports.plug("COM4", replace(ADAPTOR, socket="1-9"))
    async with kiosk(serial=None) as driver:
        await driver.shows("Reader: no scan yet")
        board.send("7730\r\n7731\r\n7732\r\n")
        await driver.shows("Reader: sends no card")
        reader.send("YETI-55\r")
        await driver.shows("Reader: ready")
        await driver.until(lambda: on_stack(driver) == ["YETI-55"])


@pytest.mark.parametrize("first_words", ["", "ready\r\n"], ids=["as it starts", "after other words"])
async def test_a_board_that_prints_a_cards_number_is_no_reader(
    kiosk, booth, usb_ports, tmp_path, cards, monkeypatch, first_words
):
    monkeypatch.setattr(serial_reader, "START_UP", 0 if first_words else 60)
    import_own_codes(booth, tmp_path, "21", "22", "OK")
    board = usb_ports.plug("COM3", ADAPTOR)
    async with kiosk(serial=None) as driver:
        await driver.shows("Reader: no scan yet")
        board.send(f"{first_words}21\r\nOK\r\n22\r\n{cards[0].code}\r")  # the card shows that all of it has been heard
        await driver.until(lambda: cards[0].code in on_stack(driver))
        assert on_stack(driver) == [cards[0].code]


@pytest.mark.parametrize(
    ("sends", "code"), [("LOYALTY-99\rYETI-55\r", "YETI-55"), ("\ufffd\r21\r", "21")], ids=["a barcode", "a stray byte"]
)
async def test_a_card_is_heard_straight_after_something_else(
    kiosk, booth, usb_ports, tmp_path, monkeypatch, sends, code
):
    monkeypatch.setattr(serial_reader, "START_UP", 0)
    import_own_codes(booth, tmp_path, "21", "YETI-55")
    reader = usb_ports.plug("COM3", ADAPTOR)
    async with kiosk(serial=None) as driver:
        await driver.shows("Reader: no scan yet")
        reader.send(sends)
        await driver.until(lambda: on_stack(driver) == [code])


async def test_a_reader_in_another_socket_is_heard_at_once_and_not_blamed_for_chatter(
    kiosk, booth, usb_ports, tmp_path
):
    import_own_codes(booth, tmp_path, "21", "YETI-55")
    board = usb_ports.plug("COM3", replace(ADAPTOR, pid=1, socket="1-8"))
    reader = usb_ports.plug("COM4", ADAPTOR)
    async with kiosk(serial=None) as driver:
        await driver.until(lambda: len(usb_ports.opened) == 2)
        board.send("21.5 C\r\n")
        await driver.shows("Reader: sends no card")
        reader.send("YETI-55\r")
        await driver.shows("Reader: ready")
        usb_ports.unplug(reader)
        await driver.shows("Reader: unplugged")
        reader = usb_ports.plug("COM7", replace(ADAPTOR, socket="1-9"))
        await driver.shows("Reader: no scan yet")
        reader.send("21\r")
        await driver.until(lambda: on_stack(driver) == ["YETI-55", "21"])


@pytest.mark.parametrize("how", ["chosen", "stored by 0.1.0", "--serial"])
async def test_the_device_that_takes_the_readers_port_is_not_the_reader(kiosk, usb_ports, booth, home, cards, how):
    reader = usb_ports.plug("COM3", ADAPTOR)
    if how == "chosen":
        booth.laptop.remember(ReaderChoice.of(ports()[0]))
    elif how == "stored by 0.1.0":
        stored = {"port": str(reader.path), "usb_id": [ADAPTOR.vid, ADAPTOR.pid], "baud": 9600}
        (home / "reader.json").write_text(json.dumps(stored))
    async with kiosk(serial=str(reader.path) if how == "--serial" else None) as driver:
        await driver.shows("Reader: ready")
        usb_ports.unplug(reader)
        usb_ports.opened.clear()
        usb_ports.plug("COM3", replace(ARDUINO, socket=ADAPTOR.socket))
        await driver.shows("Reader: unplugged")
        reader = usb_ports.plug("COM7", replace(ADAPTOR, socket="1-9"))
        await driver.shows("Reader: no scan yet")
        reader.send(f"{cards[0].code}\r")
        await driver.shows("Reader: ready")
        await driver.until(lambda: on_stack(driver) == [cards[0].code])
    assert usb_ports.opened == {str(reader.path)}


async def test_a_reader_that_looks_like_a_board_can_be_chosen_by_name(kiosk, usb_ports, cameras, cards):
    home_made = usb_ports.plug("COM3", replace(ARDUINO, name="Arduino Uno"))
    async with kiosk(serial=None) as driver:
        await driver.open("Devices")
        await driver.press("f5")
        await driver.shows("Use and remember")
        await driver.press("right")
        await driver.shows("Arduino Uno")
        await driver.press("f5")
        await driver.shows("ready at 9600 baud: Arduino Uno")
        home_made.send(f"{cards[0].code}\r")
        await driver.shows(cards[0].design.name)
