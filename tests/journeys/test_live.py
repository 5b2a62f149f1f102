"""Real Syncthing processes, which listen on and dial loopback alone."""

import json
import socket
import subprocess
import time
from contextlib import ExitStack, contextmanager

import psutil
import pytest

from engine.cards import Team
from engine.tally.standing import Score
from kiosk.core.booth import Booth
from kiosk.core.laptop import Laptop
from kiosk.features.backup.live import pairing
from kiosk.features.backup.live.identity import code_of
from kiosk.features.backup.live.link import LiveLink
from kiosk.features.backup.live.syncthing import Api
from kiosk.features.desk.counting import count
from scanner.scans import Scan, Source
from tests.support.kiosk import running
from tests.support.shell import Shell
from tests.support.system import program, wait_until


@pytest.fixture(autouse=True)
def syncthing():
    program("syncthing")


def loopback():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return f"127.0.0.1:{probe.getsockname()[1]}"


def peers_on_loopback(event, laptop):
    peers = pairing.peers_of(event, laptop)
    peers.listen_on(loopback())
    return peers


@contextmanager
def linked(peers):
    link = LiveLink(peers, inviting=True)
    try:
        wait_until(lambda: peers.device, lambda: peers.trouble)
        yield
    finally:
        link.stop(timeout_s=30)


def verdict(booth, team, card):
    return count(booth, team, [Scan(card.code, Source.TYPED)]).verdicts[0].word


def start(shell, *arguments):
    return subprocess.Popen(shell.command(*arguments), env=shell.environment, stdout=subprocess.PIPE, text=True)


@contextmanager
def frozen(peers):
    """To the other laptop this is a pulled cable: the connection stays open, and nothing comes."""
    home = str(peers.settings.home / "syncthing")
    process = next(p for p in psutil.Process().children(True) if p.name() == "syncthing" and home in p.cmdline())
    process.suspend()
    try:
        yield
    finally:
        process.resume()


def test_two_laptops_pair_share_split_and_heal_and_a_third_is_kept_out(booth, cards, shell, tmp_path, monkeypatch):
    other = Shell(tmp_path / "other", tmp_path / "other-home")
    here, there = loopback(), loopback()
    codes = [each.json("pair", "--listen", at)["code"] for each, at in ((shell, here), (other, there))]
    commands = [
        start(shell, "pair", codes[1].lower(), "--wait", 60, "--json"),
        start(other, "pair", codes[0], "--address", here, "--wait", 60, "--json"),
    ]
    assert [json.loads(command.communicate()[0])["event"] for command in commands] == [booth.log.event_id] * 2

    first = pairing.peers_of(booth.folder, booth.laptop)
    second = pairing.peers_of(other.event, Laptop.this("Desk 2", other.home))
    stranger = peers_on_loopback(tmp_path / "third", Laptop.this("Stranger", tmp_path / "third-home"))
    stranger.rule(first.device, paired=True, address=here)
    monkeypatch.setattr("kiosk.features.backup.live.link.BEAT", 0.5)
    with Booth.open(other.event, second.laptop) as desk_2, linked(first), linked(stranger):
        with linked(second):
            assert verdict(booth, Team.HEROES, cards[0]) == "counted"
            wait_until(lambda: desk_2.ledger.score().heroes)
            assert verdict(desk_2, Team.VILLAINS, cards[0]) == "already_counted"
            wait_until(lambda: [(peer.name, peer.heard) for peer in first.listed(time.time())] == [("Desk 2", True)])
            with frozen(second), monkeypatch.context() as impatient:
                before = first.settings.recall(Api)
                impatient.setattr("kiosk.features.backup.live.link.SILENT_AFTER", 1)
                wait_until(lambda: first.settings.recall(Api) != before)  # it gave the connection up
                for desk, team, n in ((booth, Team.HEROES, 1), (desk_2, Team.VILLAINS, 1), (desk_2, Team.VILLAINS, 6)):
                    assert verdict(desk, team, cards[n]) == "counted"
            wait_until(lambda: booth.ledger.score() == desk_2.ledger.score() == Score(2, 2, conflicts=1))
        wait_until(lambda: stranger.device in pairing.strangers(first))
        assert not list(stranger.folder.glob("cardbooth-*"))
    assert shell.json("unpair", "desk 2") == {"code": codes[1]}
    assert shell.json("laptops") == []


async def test_a_new_laptop_joins_on_the_screen_and_learns_of_the_others(booth, tmp_path):
    first = peers_on_loopback(booth.folder, booth.laptop)
    absent = "A" * 52
    first.rule(absent, paired=True)
    new = peers_on_loopback(tmp_path / "new", Laptop.this("Desk 2", tmp_path / "new-home"))
    with linked(first):
        async with running(new.event, new.laptop) as driver:
            await driver.press("f4")
            await driver.type(first.setup.listen)
            await driver.press("f2")
            await driver.shows(code_of(first.device))
            await driver.until(lambda: new.device and code_of(new.device) in driver.text)
            first.rule(new.device, paired=True)
            await driver.press("f5", "f6")
            await driver.shows("Counting desk · Test Con")
            await driver.shows("Desk 1 now")
    assert set(new.paired) == {first.device, absent}


def test_syncthing_ends_with_a_killed_program_and_starts_again(booth, shell):
    peers = peers_on_loopback(booth.folder, booth.laptop)
    with ExitStack() as running_things:
        command = running_things.enter_context(start(shell, "pair", "AAAA-AAAA-AAAA"))
        running_things.callback(command.kill)
        wait_until(lambda: pairing.device_at(peers.setup.listen))
        children = psutil.Process(command.pid).children(recursive=True)
        sockets = [each for child in children for each in child.net_connections()]
        assert {(each.laddr.ip, each.type) for each in sockets} == {("127.0.0.1", socket.SOCK_STREAM)}
    syncthings = [child for child in children if child.is_running() and child.name() == "syncthing"]
    assert not psutil.wait_procs(syncthings, timeout=30)[1]
    with linked(peers):
        assert wait_until(lambda: pairing.device_at(peers.setup.listen)) == peers.device
