"""The bundle's life on a Windows laptop, from the stick to its removal."""

import json
import shutil
from collections.abc import Iterable

from deploy.bundle import ROOT, build
from deploy.fetch_libraries import pins_for, unpack_wheels
from deploy.manifest import checksum
from deploy.saved_files import SAVED
from deploy.systems import SYSTEMS
from harness.wine.prefix import Wine, copy_from_checkout
from harness.x11 import expect

DATA = "Local/cardbooth"
AT_LOGIN = "Roaming/Microsoft/Windows/Start Menu/Programs/Start[Uu]p/Cardbooth.cmd"
WINDOWS = SYSTEMS["windows"]
TEST_LIBRARIES = ROOT / "deploy" / "requirements-test.txt"
UNUSED_TEST_LIBRARIES = ("playwright", "py-rattler")  # large, and for tests that do not run here
# Those that need no bash, tmux, pty, browser or Syncthing, and that touch what differs on Windows.
TESTS = (
    "tests/engine/store/test_files.py",
    "tests/kiosk/core/test_saving.py",
    "tests/kiosk/features/backup/test_syncing.py",
    "tests/kiosk/features/closing/test_export.py",
    "tests/kiosk/features/integrity/test_open_event.py",
    "tests/kiosk/features/desk/test_desk_screen.py",
    "tests/drills/test_format_1.py::test_the_event_and_its_sync_folder_hold_what_they_did",
    "tests/journeys/test_revised_list.py",
    "tests/kiosk/cli/test_commands.py::test_count_gives_each_distinct_scan_its_verdict",
    "tests/kiosk/cli/test_commands.py::test_processes_racing_for_a_card_count_it_once",
    "tests/kiosk/features/closing/test_closing_commands.py::test_the_ceremony_from_a_shell",
    "tests/kiosk/features/backup/test_from_commands.py::test_a_command_sends_what_it_wrote_to_the_backup",
    "tests/kiosk/features/lead/test_lead_commands.py::test_a_conflict_is_listed_awarded_and_kept_in_the_cards_history",
    "tests/kiosk/features/passes/test_passes_commands.py::test_passes_are_made_listed_printed_and_voided",
    "tests/kiosk/features/games/powerverse/test_powerverse_screen.py::test_a_whole_game_by_scans_with_a_restart_half_way",
    "tests/kiosk/features/games/tf2/test_tf2_screens.py::test_two_players_scan_click_roll_undo_and_resume",
)


def install(wine: Wine) -> None:
    for folder in (wine.scratch, *wine.users_files(DATA)):
        shutil.rmtree(folder, ignore_errors=True)
    for file in wine.users_files(AT_LOGIN):
        file.unlink()
    build(WINDOWS, ["x86_64"], wine.bundle)
    wine.install("--station", "Désk 1", "--at-login")
    expect(wine.users_files(AT_LOGIN), "nothing starts at log-in")


def find_media_foundation(wine: Wine) -> None:
    """Wine has no cameras, but OpenCV says which back ends it was built with."""
    script = "import cv2; print(cv2.videoio_registry.hasBackend(cv2.CAP_MSMF))"
    said = wine.run(wine.python, "-c", script, folder=wine.home).split()
    expect(said[-1] == "True", "OpenCV lacks Media Foundation")


def count_a_card(wine: Wine) -> None:
    """Through the launcher, into the data folder that Windows gives."""
    wine.cardbooth("init", "Café Con")
    (cards := wine.scratch / "Zoë's cards.csv").write_text(wine.cardbooth("cards", "starter", "heroes"), "utf-8")
    wine.cardbooth("cards", "import", wine.path(cards))
    card = json.loads(wine.cardbooth("cards", "list", "--json"))[0]
    counted = json.loads(wine.cardbooth("count", "--team", "heroes", card["code"], "--json"))
    expect(counted["points"] == card["points"] > 0, f"the count gave {counted}")


def run_tests(wine: Wine, arguments: Iterable[str]) -> None:
    """The copy has the tests but not the product, so that they can import only the installed one."""
    copy = wine.prefix / "drive_c" / f"tests-{checksum(TEST_LIBRARIES)[:8]}"
    if not (copy / "pytest").exists():
        processor = WINDOWS.processors["x86_64"]
        pins = pins_for(WINDOWS, processor, TEST_LIBRARIES)
        # Beside the tests, since `python -m` looks in the current folder.
        unpack_wheels([pin for pin in pins if not pin.startswith(UNUSED_TEST_LIBRARIES)], processor, copy)
    copy_from_checkout(("tests", "harness", "docs"), copy)
    shutil.copy(ROOT / "pyproject.toml", copy)
    pytest = ["-m", "pytest", "-p", "no:xdist", "-v", "--tb=short", "--color=no", *arguments]
    wine.run(wine.python, "-u", *pytest, folder=copy, shown=True)


def update(wine: Wine) -> None:
    """A damaged stick is refused. A whole one keeps the event, the start at log-in and a file that somebody saved."""
    before = wine.cardbooth("score", "--json")
    libraries = wine.bundle / "x86_64" / "libraries.zip"
    libraries.rename(aside := wine.scratch / "aside.zip")
    wine.install(exits=1)
    aside.rename(libraries)
    (trace := wine.home / "python" / "cards.pdf").touch()
    wine.install()
    expect(not trace.exists() and wine.users_files(AT_LOGIN), "the old version stayed, or the log-in start went")
    expect((wine.home / SAVED / "python" / trace.name).exists(), "a saved file was deleted")
    shutil.rmtree(wine.home / SAVED)  # or the removal would rightly leave it
    expect(wine.cardbooth("score", "--json") == before, "the score changed")


def remove(wine: Wine) -> None:
    expect(wine.users_files(DATA), "there was no data folder to remove")
    launcher = f"{wine.home.name}\\Remove Cardbooth.cmd"  # from outside: Wine holds the folder that it starts in
    said = wine.run("cmd", "/c", "call", launcher, folder=wine.home.parent, typed="yes\ndelete\n")
    expect("Café Con" in said, f"the event was not named in\n{said}")
    left = [*wine.home.parent.iterdir(), *wine.users_files(DATA), *wine.users_files(AT_LOGIN)]
    expect(not left, f"it left {left}")
