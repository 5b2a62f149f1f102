import time
from queue import Queue
from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st
from serial.tools import list_ports

from scanner.reader.framing import MAX_SCAN, Framer, split_scans
from scanner.reader.serial_reader import SerialReader
from scanner.reader.wedge import Burst, Ending, Typed, Wedge
from tests.support.system import wait_until
from tests.support.terminal import SerialPort


@given(st.lists(st.text("AB]Q1\\0 \r\n\t\x02\x03\x1d")))
def test_where_reads_are_cut_makes_no_difference(chunks):
    framer = Framer()
    assert [scan for chunk in chunks for scan in framer.feed(chunk)] + framer.flush() == split_scans("".join(chunks))


def test_a_scan_over_the_limit_is_dropped_and_the_next_one_works():
    assert split_scans("x" * (MAX_SCAN + 1) + "\rNEXT") == ["NEXT"]
    assert split_scans("x" * MAX_SCAN) == ["x" * MAX_SCAN]


def keyed(text, gap, then=1.0):
    wedge = Wedge(lambda text: text == "WHOLE")
    heard = [each for n, character in enumerate(text) for each in wedge.key(character, n * gap)]
    return heard + wedge.idle((len(text) - 1) * gap + then)


@pytest.mark.parametrize("ending", ["\r", "\n", "\t", "\r\n", "\r\r", "\x03\r", ""])
def test_quick_keys_are_one_scan_with_any_ending(ending):
    assert keyed("ABCDEF" + ending, gap=0.04) == [Burst("ABCDEF")]


def test_slow_keys_are_typing():
    assert keyed("AB\r", gap=0.06) == [Typed("A"), Typed("B"), Ending("\r")]


def test_a_typist_may_roll_three_keys_together():
    assert keyed("the", gap=0.02) == [Typed("the")]


def test_only_a_whole_code_is_ended_by_a_brief_pause():
    assert keyed("WHOLE", gap=0.01, then=0.06) == [Burst("WHOLE")]
    assert keyed("WHOL", gap=0.01, then=0.06) == []


@pytest.fixture
def listen():
    readers = []

    def listen(port):
        scans, states = Queue(), [None]
        reader = SerialReader(port, lambda s: scans.put(s.text), lambda s: states.append(s.words), lambda _: False)
        readers.append(reader)
        reader.start()
        return lambda: scans.get(timeout=20), lambda words: wait_until(lambda: states[-1] == words, lambda: states)

    yield listen
    for reader in readers:
        reader.stop()


def test_a_serial_reader_survives_pieces_no_ending_and_unplugging_in_mid_code(tmp_path, listen):
    with SerialPort(tmp_path / "port") as port:
        heard, becomes = listen(str(port.path))
        becomes("ready")
        port.send("FIR")
        time.sleep(0.2)
        port.send("ST\rNO ENDING")
        assert [heard(), heard()] == ["FIRST", "NO ENDING"]
        port.send("HALF")
        port.unplug()
        becomes("unplugged")
        port.plug_in()
        becomes("ready")
        port.send("AGAIN\n")
        assert heard() == "AGAIN"


def test_a_usb_reader_is_found_and_followed_to_its_new_name(tmp_path, listen, monkeypatch):
    def plugged_in():
        usb = [SimpleNamespace(device=str(path), vid=1, pid=2) for path in tmp_path.glob("usb*")]
        return [SimpleNamespace(device=str(tmp_path / "built-in"), vid=None, pid=None), *usb]

    monkeypatch.setattr(list_ports, "comports", plugged_in)
    heard, becomes = listen(None)
    for name in ("usb0", "usb1"):
        with SerialPort(tmp_path / name) as port:
            becomes("ready")
            port.send(f"{name}\r")
            assert heard() == name
        becomes("unplugged")


def test_a_port_in_use_is_named(tmp_path, listen):
    with SerialPort(tmp_path / "port") as port:
        listen(str(port.path))[1]("ready")
        listen(str(port.path))[1]("port in use")
