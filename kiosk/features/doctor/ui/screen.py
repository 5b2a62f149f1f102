"""The doctor's checks, with live scans and the choice of devices."""

from collections import deque
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.content import Content
from textual.widgets import OptionList, Static

from engine.cards import Card
from engine.errors import BoothError
from engine.words import clean_line, plural
from kiosk.core.device_choice import CameraChoice, ReaderChoice, SoundChoice
from kiosk.core.devices import CAMERA, READER
from kiosk.core.notices import Notice, Tone
from kiosk.core.samples import sample_cards
from kiosk.features.doctor.attached import Attached
from kiosk.features.doctor.devices import camera_finding, reader_finding
from kiosk.features.doctor.findings import Finding, attempt
from kiosk.features.doctor.laptop import laptop_checks
from kiosk.features.doctor.report import report_name, save_report
from kiosk.features.doctor.trial_scans import judge_trial, judge_unclear
from kiosk.features.doctor.ui.device_dialog import Chosen, DeviceDialog
from kiosk.features.doctor.ui.key_test import KeyTest
from kiosk.ui.keys import BACK, Key
from kiosk.ui.palette import MUTED
from kiosk.ui.path_dialog import PathDialog
from kiosk.ui.screen import BoothScreen
from kiosk.ui.widgets.bars import HEALTH
from kiosk.ui.widgets.choices import PagedOptionList
from scanner.reader.serial_reader import BAUDS
from scanner.scans import DeviceState, Health, Look, Scan, Sighting, Unclear

KEPT_SCANS = 30
STARTING = DeviceState(Health.IDLE, "starting")
TONES = {Health.GOOD: Tone.GOOD, Health.IDLE: Tone.WARNING, Health.TROUBLE: Tone.REFUSED}
HELP = """\
### Checking the devices

Pick a line with ↑ ↓ to read how to fix it: ● is fine, ○ is a note, and ▲ is a problem.

Scan a card with each reader, and show one to the camera. **Nothing is counted here.**

If a serial reader gives garbage, press **F2** and scan again, until the card's name appears.

**F5** chooses the reader, the camera and the sound. This laptop remembers them.

**F6** tests the F keys. On most laptops you must hold **Fn** to press one.

**F7** saves a report to send to whoever looks after Cardbooth. It holds no card's code, no PIN and no player's name.
"""


class DoctorScreen(BoothScreen):
    """Checks the devices and the laptop, and says how to fix each."""

    HEADING = "Devices"
    HELP = HELP
    KEYS = [
        BACK,
        Key("F2", "Baud", "next_baud"),
        Key("F3", "Sound", "play"),
        Key("F4", "Recheck", "check"),
        Key("F5", "Choose", "choose", primary=True),
        Key("F6", "Keys", "test_keys"),
        Key("F7", "Report", "report"),
    ]
    DEFAULT_CSS = """
    DoctorScreen {
        #main { height: 1fr; }
        #checks, #checks:focus, #scans, #fix {
            border: round $panel-lighten-2; border-title-color: $muted; background: $background; padding: 0 1;
        }
        #checks, #scans { height: 100%; max-height: 100%; text-wrap: nowrap; text-overflow: ellipsis; }
        #checks { width: 2fr; background-tint: transparent; }
        #checks > .option-list--option-highlighted { background: $panel; color: $foreground; }
        #scans { width: 1fr; }
        #fix { height: auto; min-height: 5; max-height: 8; }
    }
    """

    def __init__(self) -> None:
        super().__init__()
        self._findings: dict[str, Finding] = {}
        self._trials: deque[Finding] = deque(maxlen=KEPT_SCANS)
        self._laptop = self.kiosk.launch.laptop  # the real one, in practice too: devices belong to no event

    def body(self) -> ComposeResult:
        with Horizontal(id="main"):
            yield PagedOptionList(id="checks")
            yield Static(Content.styled("Scan any card.\nNothing is counted.", MUTED), id="scans")
        yield Static(id="fix")

    def on_mount(self) -> None:
        self.query_one("#scans").border_title = "Live scans"
        self.kiosk.set_status("Error", None)  # this screen is where it leads
        self._devices_changed(self.kiosk.statuses)
        self.watch(self.app, "statuses", self._devices_changed, init=False)
        self.action_check()

    # Checks

    def action_check(self) -> None:
        self.tell(Notice(Tone.NEUTRAL, "Scan a card to try each reader", "Pick a line with ↑ ↓ to see how to fix it."))
        for name, check in laptop_checks(self.kiosk.launch.event, self._laptop).items():
            self._found(Finding(name, Health.IDLE, "checking…"))
            self.start_job(partial(attempt, name, check), self._found, self.refuse)

    def _devices_changed(self, statuses: dict[str, DeviceState]) -> None:
        self._found(reader_finding(statuses.get(READER, STARTING), self.kiosk.devices.reader.baud, in_kiosk=True))
        self._found(camera_finding(statuses.get(CAMERA, STARTING), in_kiosk=True))

    def _found(self, finding: Finding) -> None:
        checks = self.query_one(OptionList)
        symbol, style = HEALTH[finding.health]
        line = Content.assemble((f"{symbol} {finding.check:15}", style), clean_line(finding.found))
        if finding.check in self._findings:
            checks.replace_option_prompt_at_index(list(self._findings).index(finding.check), line)
        else:
            checks.add_option(line)
        self._findings[finding.check] = finding
        problems = sum(each.health is Health.TROUBLE for each in self._findings.values())
        checks.border_title = f"Checks: {plural(problems, 'problem')}" if problems else "Checks"
        checks.highlighted = checks.highlighted or 0
        self._show_fix()

    def on_option_list_option_highlighted(self) -> None:
        self._show_fix()

    def _show_fix(self) -> None:
        finding = list(self._findings.values())[self.query_one(OptionList).highlighted or 0]
        fix = self.query_one("#fix", Static)
        fix.border_title = finding.check
        fix.update(Content.assemble((clean_line(finding.in_full), "bold"), "\n", clean_line(finding.fix)))

    # Live scans

    def scanned(self, scan: Scan) -> None:
        with self.explaining("Not checked"):
            self._show_trial(judge_trial(self.booth, scan))

    def not_read(self, scan: Unclear) -> None:
        self._show_trial(judge_unclear(scan))

    def _show_trial(self, trial: Finding) -> None:
        self._trials.appendleft(trial)
        self.tell(Notice(TONES[trial.health], f"{trial.check}: {trial.found}", trial.fix))
        lines = [
            Content.assemble((f"{HEALTH[t.health][0]} {t.check}", HEALTH[t.health][1]), f"\n  {t.found}")
            for t in self._trials
        ]
        self.query_one("#scans", Static).update(Content("\n").join(lines), layout=False)

    def looked(self, look: Look, fresh: Sequence[Sighting]) -> None:
        for sighting in fresh:
            self.kiosk.presence.set_aside([sighting.text])  # or a trial card would land in the desk's stack
            self.scanned(sighting.scan)

    def sample_cards(self) -> Sequence[Card]:

        return sample_cards(self.booth, 3)

    # The report

    def action_report(self) -> None:
        self.ask(PathDialog("Save a report to send", "Save", save_as=report_name()), self._save_report)

    def _save_report(self, out: Path) -> None:
        out, findings = out.with_name(out.name.removesuffix(".txt") + ".txt"), list(self._findings.values())

        def save() -> Notice:
            if out.exists():
                raise BoothError(f"There is a {clean_line(out.name)} there already. Press F7, and give another name.")
            save_report(out, findings, self._laptop)
            return Notice(Tone.DONE, f"Saved {clean_line(out.name)}", f"Send it from {clean_line(str(out.parent))}.")

        self.start_job(save, self.tell, partial(self.refuse, headline="Not saved"))

    # Choosing

    def action_play(self) -> None:
        self.tell(Notice(Tone.DONE, "That was the sound of a counted visit", "Heard nothing? F5 has the volume."))

    def action_test_keys(self) -> None:
        self.app.push_screen(KeyTest())

    def action_next_baud(self) -> None:
        now = self.kiosk.devices.reader.baud
        baud = BAUDS[(BAUDS.index(now) + 1) % len(BAUDS)] if now in BAUDS else BAUDS[0]
        self.kiosk.devices.use_reader(self.kiosk.devices.reader.with_overrides(baud=baud))
        self.tell(Notice(Tone.NEUTRAL, f"The serial reader is now read at {baud} baud", "Scan a card again."))
        with self.explaining("The choice was not saved"):
            self._laptop.remember(self._laptop.recall(ReaderChoice).with_overrides(baud=baud))

    def action_choose(self) -> None:
        def ask(attached: Attached) -> None:
            now = self._laptop.recall(ReaderChoice), self._laptop.recall(CameraChoice), self._laptop.recall(SoundChoice)
            self.ask(DeviceDialog(now, attached), partial(self._use, now))

        self.start_job(Attached.now, ask, self.refuse)

    def _use(self, before: Chosen, chosen: Chosen) -> None:
        """Only what changed, so that a new volume does not undo --serial or --camera."""
        reader, camera, sound = chosen
        devices = self.kiosk.devices
        if reader != before[0]:
            same_device = reader == before[0].with_overrides(baud=reader.baud)
            devices.use_reader(devices.reader.with_overrides(baud=reader.baud) if same_device else reader)
        if camera != before[1] and not self.kiosk.practising:
            devices.use_camera(camera)
        self.kiosk.speaker.use(sound)
        with self.explaining("The choice was not saved"):
            for choice in chosen:
                self._laptop.remember(choice)
            self.action_check()
            self.tell(Notice(Tone.GOOD, "√ This laptop will remember that", "Scan a card to try it."))
