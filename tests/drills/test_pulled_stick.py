"""A FAT stick is pulled, with no eject, as soon as Cardbooth has said that it is written."""

import pytest

from engine.cards import Team
from engine.tally.entries import Visit
from kiosk.core.booth import Booth
from kiosk.core.saving import saving
from kiosk.features.backup.syncing import sync
from kiosk.printing.images import save_images
from tests.support.fat import FatStick
from tests.support.system import posix_only


@pytest.fixture
def stick(tmp_path, monkeypatch):
    posix_only("a folder that can be flushed")
    return FatStick(tmp_path / "stick", monkeypatch)


def contents(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_another_laptop_joins_with_every_count(booth, cards, stick, tmp_path):
    for card in cards[:3]:
        booth.record(Visit(team=Team.HEROES, codes=(card.code,)))
        sync(booth.folder, booth.laptop, stick.path / "Backups")
    pulled = stick.pull(tmp_path / "pulled")
    assert contents(pulled) == contents(stick.path)
    joined = sync(tmp_path / "second", booth.laptop, pulled / "Backups")
    with Booth.open(tmp_path / "second", booth.laptop) as second:
        assert (joined.bad, second.ledger.score().heroes) == ([], 3)


def test_a_saved_file_is_whole(stick, tmp_path):
    with saving(stick.path / "result.csv") as draft:
        draft.write_bytes(b"Heroes,3")
    assert (stick.pull(tmp_path / "pulled") / "result.csv").read_bytes() == b"Heroes,3"


def test_pictures_for_a_print_shop_are_whole(booth, stick, tmp_path):
    saved = save_images(booth.ledger, stick.path / "Pictures", proof=True, dpi=20)
    pulled = contents(stick.pull(tmp_path / "pulled"))
    assert len(pulled) == saved > 0 and pulled == contents(stick.path)
