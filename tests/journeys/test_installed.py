"""What the wheel holds is enough, away from the checkout."""

import json
import os
import subprocess
import sys
import zipfile

import hatchling.build

from scanner.camera.vision import cv2
from tests.support.pictures import render
from tests.support.shell import ROOT


def test_a_wheel_holds_every_file_and_runs_the_main_job(tmp_path, monkeypatch):
    monkeypatch.chdir(ROOT)
    with zipfile.ZipFile(tmp_path / hatchling.build.build_wheel(str(tmp_path))) as wheel:
        wheel.extractall(tmp_path / "site")
        sources = [path for package in ("engine", "scanner", "kiosk") for path in (ROOT / package).rglob("*.*")]
        assert {path.relative_to(ROOT).as_posix() for path in sources if path.suffix != ".pyc"} <= set(wheel.namelist())
    monkeypatch.chdir(tmp_path)

    def cardbooth(*arguments):
        environment = os.environ | {"PYTHONPATH": str(tmp_path / "site")}
        return subprocess.check_output([sys.executable, "-m", "kiosk", *arguments], env=environment)

    cardbooth("init", "Installed")
    (tmp_path / "cards.csv").write_bytes(cardbooth("cards", "starter", "heroes"))
    cardbooth("cards", "import", "cards.csv")
    cardbooth("cards", "print", "proof.pdf", "--proof")
    cv2.imwrite("photo.png", render("proof.pdf"))
    assert len(json.loads(cardbooth("scan", "photo.png", "--json"))[0]["codes"]) == 9
    worth = sum(card["points"] for card in json.loads(cardbooth("cards", "list", "--json")) if card["sheet"] == 1)
    assert json.loads(cardbooth("count", "--team", "heroes", "--photo", "photo.png", "--json"))["points"] == worth
