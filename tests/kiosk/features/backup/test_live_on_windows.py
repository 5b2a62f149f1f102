"""The live link with a real Syncthing on loopback, under Windows' rules for files."""

import socket

import pytest

from engine.store.files import FileInUse
from kiosk.features.backup.live import link
from kiosk.features.backup.live.pairing import peers_of
from kiosk.features.backup.live.peers import Heartbeat, LastSeen
from kiosk.features.backup.live.syncthing import Api
from tests.support.system import program, wait_until

B, C = "B" * 51 + "A", "C" * 51 + "A"


@pytest.fixture
def peers(empty_booth):
    peers = peers_of(empty_booth.folder, empty_booth.laptop)
    with socket.create_server(("127.0.0.1", 0)) as free:
        peers.listen_on(f"127.0.0.1:{free.getsockname()[1]}")
    peers.rule(B, paired=True)
    return peers


def test_syncthing_starts_over_its_hidden_file_and_runs_on_while_files_are_held(windows, peers, monkeypatch):
    program("syncthing")
    monkeypatch.setattr(link, "BEAT", 0.3)
    (peers.folder / ".stignore").write_text("*.tmp\n")
    windows.hidden_names.add(".stignore")
    home = peers.settings.home
    running = link.LiveLink(peers)
    try:
        wait_until(lambda: peers.trouble or list(peers.folder.glob("laptop-*.json")))
        assert not peers.trouble
        first_start = peers.settings.recall(Api)
        own_beat = peers.folder / f"laptop-{peers.device}.json"
        for number, (path, sharing) in enumerate(
            [(home / "hearing.json", "rw"), (own_beat, "rw"), (home / "roster.json", "")]
        ):
            beat = Heartbeat(beat=str(number), station="Desk 2", event_id="", entries=0, hears=[], roster={})
            windows.refusals.clear()
            with windows.held(path, sharing=sharing):
                (peers.folder / f"laptop-{B}.json").write_text(beat.model_dump_json())
                wait_until(lambda path=path: windows.refusals.count(path.name) > 30)  # well past the retry timeout
            wait_until(lambda beat=beat: peers.settings.recall(LastSeen).notes.get(B) == beat)
        before = own_beat.read_bytes()
        wait_until(lambda: own_beat.read_bytes() != before)
        assert (peers.settings.recall(Api), peers.trouble) == (first_start, "")
    finally:
        running.stop(timeout_s=30)


def test_a_roster_that_cannot_be_read_just_now_is_not_taken_for_an_empty_one(windows, peers):
    with windows.held(peers.settings.home / "roster.json", sharing=""), pytest.raises(FileInUse):
        _ = peers.setup
    peers.rule(C, paired=True)
    assert list(peers.paired) == [B, C]


def test_a_heartbeat_that_is_too_large_is_named_and_skipped(peers):
    program("syncthing")
    (peers.folder / f"laptop-{B}.json").write_bytes(bytes(2 * 10**6))
    running = link.LiveLink(peers)
    try:
        wait_until(lambda: f"laptop-{B}.json is too large" in peers.trouble)
    finally:
        running.stop(timeout_s=30)
