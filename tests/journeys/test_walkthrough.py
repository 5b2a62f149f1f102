import re

from harness.walkthrough import walk
from tests.support.shell import ROOT


async def test_the_walkthroughs_keys_lead_to_each_message_that_it_quotes(tmp_path):
    screens = await walk(tmp_path)
    quoted = re.findall("“(.*?)”", (ROOT / "docs" / "walkthrough.md").read_text(encoding="utf-8"))
    assert len(quoted) > 10
    assert [message for message in quoted if not any(message in screen for screen in screens)] == []
    assert {path.suffix for path in tmp_path.iterdir()} >= {".csv", ".pdf", ".xlsx"}
