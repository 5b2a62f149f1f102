"""Takes Cardbooth off this laptop and, after asking, its events. 'Remove Cardbooth' runs it.

Windows cannot delete a running program, so that launcher deletes Python, and itself, once this has exited with 0.
"""

import os
import shutil
import sys
from pathlib import Path

from deploy import launchers, saved_files
from deploy.command import STATION_FILE
from deploy.install import MARK, NEW, delete_old_version
from deploy.manifest import PYTHON_FOLDER
from deploy.running import refuse_if_open
from engine.errors import BoothError
from engine.words import clean_line
from kiosk.core.laptop import Laptop, home_folder
from kiosk.features.events.folders import current_folder
from kiosk.features.events.switching import kept_events


def _answer(question: str) -> str:
    try:
        return input(f"{question} ").strip().lower()
    except EOFError:
        return ""


def offer_to_delete_events(data: Path) -> None:
    if not data.exists():
        return
    events = kept_events(Laptop.this(), current_folder(data))
    inside = [event for event in events if event.folder.is_relative_to(data.resolve())]
    for event in events:
        if event not in inside:
            print(f"The event {clean_line(event.name)} is kept in {event.folder}. Delete that folder yourself.")
    if os.environ.get("CARDBOOTH_HOME"):  # it may name any folder, with other things in it
        print(f"The events and settings are kept in {data}, which CARDBOOTH_HOME names. Delete them yourself.")
        return
    print(f"\n{data} holds this laptop's settings, and these events with every card's code:")
    print("\n".join(f"  {clean_line(event.name)}" for event in inside) or "  none")
    print("An event with no copy on a stick or another laptop is lost for good, and its printed cards are useless.")
    while (answer := _answer("Type delete to delete them, or just Enter to keep them:")) not in ("delete", ""):
        print("That was neither.")
    if answer == "delete":
        shutil.rmtree(data)
        print("The events are deleted. PDFs, exports and backups that you saved elsewhere are not.")
    else:
        print(f"The events are kept in {data}.")


def remove_program(home: Path) -> None:
    """Only what the installer wrote goes. People save PDFs and backups beside a program."""
    delete_old_version(home)
    folders = {PYTHON_FOLDER, *saved_files.installed_folders(home)}
    saved_files.move_out(home, folders, home)
    for path in launchers.login_files(home, sys.platform) | launchers.menu_files(home, sys.platform):
        path.unlink(missing_ok=True)
    last = [name for name in launchers.launcher_files(sys.platform) if name.startswith("Remove Cardbooth")]
    for name in {*launchers.launcher_files(sys.platform), STATION_FILE} - {*last}:
        (home / name).unlink(missing_ok=True)
    for name in {NEW, *folders} - {PYTHON_FOLDER}:
        shutil.rmtree(home / name, ignore_errors=True)
    if others := sorted({path.name for path in home.iterdir()} - {*last, PYTHON_FOLDER, MARK}):
        print(f"{home} stays, as it holds files that Cardbooth did not install: {clean_line(', '.join(others))}")
    else:
        (home / MARK).unlink(missing_ok=True)
    if (rule := Path("/etc/udev/rules.d", launchers.UDEV_RULE)).exists():
        print(f"The rule for serial readers stays. To remove it, type: sudo rm {rule}")


def main() -> None:
    home = Path(sys.prefix).parent
    if not (home / MARK).exists():
        sys.exit(f"{home} was not installed from a Cardbooth stick.")
    refuse_if_open(home)
    try:
        if _answer("Remove Cardbooth from this laptop? Type yes or no:") not in ("y", "yes"):
            sys.exit("Nothing was removed.")
        offer_to_delete_events(home_folder())
        remove_program(home)
    except KeyboardInterrupt:
        sys.exit("\nStopped.")
    except (BoothError, OSError) as error:
        sys.exit(f"Could not remove everything: {error}. Close whatever has that open, and run this again.")


if __name__ == "__main__":
    main()
