"""What Syncthing would be told. Nothing here starts it."""

import queue
from xml.etree.ElementTree import fromstring

import pytest

from engine.errors import BoothError
from kiosk.features.backup.live import link
from kiosk.features.backup.live.config import config_xml
from kiosk.features.backup.live.identity import device_from_api, parse_address, parse_code
from kiosk.features.backup.live.pairing import peers_of, refuse_other_event
from kiosk.features.backup.live.peers import Heartbeat, Peer, Peers
from kiosk.features.backup.service import live_status

B, C = "B" * 51 + "A", "C" * 51 + "A"


@pytest.fixture
def peers(empty_booth):
    return peers_of(empty_booth.folder, empty_booth.laptop)


def peer(station, silence, event_id="ours", entries=10):
    return Peer(
        B, Heartbeat(beat="", station=station, event_id=event_id, entries=entries, hears=[], roster={}), silence
    )


def test_by_default_syncthing_reaches_the_local_network_and_nothing_else(peers):
    peers.rule(B, paired=True)
    peers.rule(C, paired=False)
    config = fromstring(config_xml(peers.setup, 1234, "key"))
    options = {option.tag: option.text for option in config.find("options")}
    for name in ("globalAnnounceEnabled", "relaysEnabled", "natEnabled", "crashReportingEnabled", "startBrowser"):
        assert options[name] == "false"
    assert (options["stunKeepaliveStartS"], options["urAccepted"], options["autoUpgradeIntervalH"]) == ("0", "-1", "0")
    assert (options["listenAddress"], options["localAnnounceEnabled"]) == ("tcp://0.0.0.0:22417", "true")
    assert (config.findtext("gui/address"), config.findtext("gui/apikey")) == ("127.0.0.1:1234", "key")
    assert [device.get("id") for device in config.iter("device")] == [B, B]
    assert "192.168.0.0/16" in [network.text for network in config.iter("allowedNetwork")]


def test_on_loopback_nothing_is_announced(peers):
    peers.listen_on("127.0.0.1:4000")
    assert fromstring(config_xml(peers.setup, 1234, "key")).findtext("options/localAnnounceEnabled") == "false"


def test_an_unpairing_outranks_older_news_and_a_new_pairing_outranks_it(peers):
    peers.rule(B, paired=True)
    old_news = peers.roster
    peers.rule(B, paired=False)
    peers.learn(old_news)
    assert peers.paired == {}
    peers.rule(B, paired=True)
    assert peers.paired == {B: ""}


def test_pairings_belong_to_one_event_in_one_folder(peers, tmp_path):
    peers.rule(B, paired=True)
    assert Peers(peers.laptop, tmp_path / "copy", peers.event_id).paired == {}
    assert Peers(peers.laptop, peers.event, peers.event_id).paired == {B: ""}
    assert Peers(peers.laptop, peers.event, "next-year").paired == {}


def test_a_laptop_with_another_event_is_not_kept(peers):
    peers.rule(B, paired=True)
    with pytest.raises(BoothError, match="different event"):
        refuse_other_event(peers, peer("Desk 2", 1, event_id="theirs"))
    assert peers.paired == {}


def test_the_status_says_whom_the_desk_hears_and_how_long_ago():
    peers = [peer("Desk 2", 1), peer("Desk 3", 4), peer("Desk 4", 200), peer("Desk 5", 1, entries=900)]
    assert live_status(peers, "ours", 10, "").words == "Desk 2, Desk 3 now; Desk 4 3 min ago; Desk 5 arriving"


def test_the_link_says_that_an_unexpected_error_is_its_own_and_starts_again(peers, monkeypatch):
    troubles = queue.SimpleQueue()

    def fail(*_):
        troubles.put(peers.trouble)
        raise ZeroDivisionError

    monkeypatch.setattr(link, "RETRY", 0.01)
    monkeypatch.setattr(link, "Syncthing", fail)
    running = link.LiveLink(peers, inviting=True)
    first, second = troubles.get(timeout=30), troubles.get(timeout=30)
    running.stop(timeout_s=30)
    assert not first and "Something went wrong in Cardbooth itself" in second


def test_a_code_is_read_as_people_type_it():
    shown = "IRBXYBY-FYFEIQD-H3X56VQ-E3DLAH4-GIMNN3Q-EM26TH3-6D5OGUQ-4CJTHQG"
    assert device_from_api(shown) == "IRBXYBYFYFEIQH3X56VQE3DLAHGIMNN3QEM26TH6D5OGUQ4CJTHQ"
    assert parse_code(" 1r8x ybyf-yfei") == "IRBX-YBYF-YFEI"


@pytest.mark.parametrize("typed", ["desk.example", "203.0.113.9", "192.168.1", "10.0.0.1:70000", ""])
def test_only_a_local_networks_address_is_taken(typed):
    with pytest.raises(BoothError, match="local network"):
        parse_address(typed)
