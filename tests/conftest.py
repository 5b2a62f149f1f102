import os
import random
from contextlib import closing
from functools import partial

import pytest
from hypothesis import HealthCheck, settings

from engine.card_sets import card_set
from engine.cards import Team
from engine.catalog.card_list import starter_list
from kiosk.core.booth import Booth
from kiosk.core.laptop import Laptop
from kiosk.features.cards.importing import import_cards
from kiosk.features.games.ui import stages
from kiosk.features.passes.making import make_passes
from tests.support.draws import SeededBytes
from tests.support.kiosk import running
from tests.support.shell import Shell
from tests.support.usb import Cameras, UsbPorts
from tests.support.windows import WindowsFiles

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, max_examples=60, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def draws(request, monkeypatch):
    """A test gets the same codes, names, ids and dice at every run. Another process still draws its own."""
    seed = f"{os.environ.get('TEST_SEED', '')} {request.node.nodeid}"
    random.seed(seed)
    monkeypatch.setattr(random, "_urandom", SeededBytes(seed))


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test touches the real user's event or settings."""
    monkeypatch.setenv("CARDBOOTH_HOME", str(tmp_path / "home"))
    monkeypatch.delenv("CARDBOOTH_EVENT", raising=False)
    return tmp_path / "home"


@pytest.fixture(autouse=True)
def no_waits(monkeypatch):
    """The games' tables do not wait for a person to follow."""
    monkeypatch.setattr(stages, "PACE", 0)


@pytest.fixture
def paced(no_waits, monkeypatch):
    """Every wait at a table lasts until a key skips it."""
    monkeypatch.setattr(stages, "PACE", 1000)


@pytest.fixture
def laptop(home):
    return Laptop.this("Desk 1")


@pytest.fixture
def empty_booth(tmp_path, laptop):
    with Booth.found(tmp_path / "event", laptop, "Test Con") as booth:
        yield booth


@pytest.fixture
def booth(empty_booth):
    """An event with the Heroes vs Villains starter list."""
    import_cards(empty_booth, starter_list(card_set("heroes")))
    return empty_booth


@pytest.fixture
def cards(booth):
    """One card of each starter design, in the list's order: the first six are worth 1, the next six 2, then 5."""
    return list({card.design_id: card for card, _ in booth.ledger.cards("heroes")}.values())


@pytest.fixture
def shell(tmp_path):
    """The real command line, on the same event folder as `booth`."""
    return Shell(tmp_path / "event")


@pytest.fixture
def kiosk(booth):
    """`async with kiosk() as driver:` runs the kiosk on `booth`'s event."""
    return partial(running, booth.folder, booth.laptop)


@pytest.fixture
def passes(booth):
    """A hero's pass, and a villain's."""
    return [make_passes(booth, team, 1)[0] for team in Team]


@pytest.fixture
def windows(monkeypatch):
    return WindowsFiles(monkeypatch)


@pytest.fixture
def cameras(monkeypatch):
    return Cameras(monkeypatch)


@pytest.fixture
def usb_ports(tmp_path, monkeypatch):
    with closing(UsbPorts(tmp_path, monkeypatch)) as ports:
        yield ports
