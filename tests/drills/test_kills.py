import pytest

from harness.kills import Drill
from tests.support.faults import linux_only

pytestmark = linux_only


def test_a_kill_loses_no_acknowledged_work_and_leaves_none_half_done(tmp_path, monkeypatch):
    """A taste of `python -m benchmarks.kills`. Each job raises if it finds anything lost or in part."""
    for name, small in (("CARDS", 500), ("IMPORTED", 500), ("VISITS_TO_SYNC", 20)):
        monkeypatch.setattr(f"harness.kills.{name}", small)
    drill = Drill(tmp_path)
    for job in drill.jobs:
        job()
    drill.acknowledged.add(("never counted",))
    with pytest.raises(Exception, match="an acknowledged visit is lost"):
        drill.counting_by_command()
