"""The manual's shell examples, typed as they stand, and its links."""

import re
import shlex
import subprocess
import sys

import pytest
from PIL import Image

from tests.support.shell import ROOT, Shell
from tests.support.system import program

PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").rglob("*.md"))]
# These run until they are stopped, so only their options are checked.
ENDLESS = re.compile(r"cardbooth( board\b[^#]*| demo)?\s*(#.*)?")


def examples(page):
    blocks = re.findall(r"```sh\n(.*?)```", page.read_text(encoding="utf-8"), re.DOTALL)
    return [line for block in blocks for line in block.splitlines() if re.match(r"cardbooth\b", line)]


@pytest.mark.parametrize("page", [page for page in PAGES if examples(page)], ids=lambda page: page.name)
def test_a_pages_examples_work_in_order(page, tmp_path):
    lines = examples(page)
    # What the page takes for granted: an event with some cards, unless it makes them itself.
    given = []
    if not any(" init " in line for line in lines):
        given.append("cardbooth init Example")
    if not any(" cards import " in line for line in lines):
        given.append(
            "cardbooth cards starter heroes > given.csv; cardbooth cards import given.csv --label 'Vendor Hall'"
        )
    Image.new("RGB", (200, 100), "teal").save(tmp_path / "logo.png")
    typed = [line.partition("#")[0] + " --help" if ENDLESS.fullmatch(line) else line for line in lines]
    script = "\n".join([f'cardbooth() {{ {shlex.quote(sys.executable)} -m kiosk "$@"; }}', *given, *typed])
    done = subprocess.run(
        [program("bash"), "-exc", script],
        cwd=tmp_path,
        env=Shell(None).environment,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
    )
    assert done.returncode == 0, done.stderr[-2000:]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_to_a_file_and_a_heading(page):
    for link in re.findall(r'(?:\]\(|src=")(?!https?:)([^)"]+)', page.read_text(encoding="utf-8")):
        name, _, anchor = link.partition("#")
        target = page.parent / name if name else page
        assert target.exists(), link
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings], link
