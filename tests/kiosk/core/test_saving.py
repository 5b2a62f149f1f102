"""Saving over a file that is still open in a PDF viewer or in Excel, under Windows' rules."""

from contextlib import ExitStack

import pytest
from pypdf import PdfReader

from engine.errors import BoothError
from kiosk.core.saving import saving
from kiosk.features.cards.print_run import BoothPaper, print_booth_paper
from kiosk.features.closing import exporting
from kiosk.printing import press
from kiosk.printing.images import save_images
from kiosk.printing.passes import print_passes
from kiosk.printing.sheets import Paper, print_sheets
from kiosk.printing.stickers import LABELS, print_stickers

JOBS = {
    "cards.pdf": lambda booth, out: print_sheets(booth.ledger, out, Paper.A4),
    "stickers.pdf": lambda booth, out: print_stickers(booth.ledger, out, LABELS["L7160"]),
    "passes.pdf": lambda booth, out: print_passes(booth.ledger, [], out, LABELS["L7160"]),
    "guide.pdf": lambda booth, out: print_booth_paper(booth, BoothPaper.STAFF_GUIDE, out, Paper.A4),
    "result.xlsx": exporting.export,
    "result.csv": exporting.export,
}


@pytest.mark.parametrize("sharing", ["r", "rw"])
@pytest.mark.parametrize("name", JOBS)
def test_an_open_file_is_refused_by_name_before_any_work(windows, booth, tmp_path, monkeypatch, name, sharing):
    monkeypatch.setattr(press.Press, "pdf", lambda *_: pytest.fail("the run began"))
    monkeypatch.setattr(exporting, "audit", lambda *_: pytest.fail("the run began"))
    (out := tmp_path / name).write_bytes(b"the last one")
    with windows.held(out, sharing=sharing), pytest.raises(BoothError, match=f"^{name} is open in another program"):
        JOBS[name](booth, out)
    assert out.read_bytes() == b"the last one" and not list(tmp_path.glob("*.tmp"))


def test_a_file_that_is_opened_during_the_run_costs_neither_file(windows, booth, tmp_path):
    for name in ("cards.pdf", "cards (2).pdf"):
        (tmp_path / name).write_bytes(b"an earlier one")
    with ExitStack() as viewer, pytest.raises(BoothError, match=r"cards\.pdf is open .* as cards \(3\)\.pdf\.$"):
        opened = windows.held(out := tmp_path / "cards.pdf")
        print_sheets(booth.ledger, out, Paper.A4, proof=True, progress=lambda *_: viewer.enter_context(opened))
    assert out.read_bytes() == (tmp_path / "cards (2).pdf").read_bytes() == b"an earlier one"
    assert len(PdfReader(tmp_path / "cards (3).pdf").pages) == 1


def test_pictures_fill_an_empty_folder_that_is_open_in_a_window(windows, booth, tmp_path):
    (folder := tmp_path / "for the shop").mkdir()
    (folder / ".DS_Store").touch()
    with windows.held(folder):
        assert save_images(booth.ledger, folder, proof=True, dpi=20) == len(list(folder.glob("*.png"))) == 9


@pytest.mark.parametrize("name", ["Con 2027: cards.pdf", "con.pdf", "AUX.csv", "final?.xlsx"])
def test_a_name_that_windows_forbids_is_refused(windows, tmp_path, name):
    with pytest.raises(BoothError, match="Windows allows no file called"), saving(tmp_path / name):
        pass


def test_a_name_that_only_starts_like_a_forbidden_one_is_saved(windows, tmp_path):
    with saving(out := tmp_path / "Con-2027.csv") as draft:
        draft.write_bytes(b"saved")
    assert out.read_bytes() == b"saved"
