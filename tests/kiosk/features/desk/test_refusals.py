from collections import Counter

from engine.cards import Team
from engine.tally.verdicts import Unknown
from kiosk.core import corrections
from kiosk.features.desk import refusals
from tests.support.desk import Hall


def tally(booth):
    return sum(refusals.refusals(booth).values(), Counter())


def test_each_refusal_is_noted_once_and_without_its_code(hall, booth, cards):
    corrections.flag(booth, [cards[1].code])
    hall.visit(Team.HEROES, cards[0], cards[1], cards[1], "hello")
    hall.scan(cards[0])  # read again on its way to the punch
    refusals.note_refusals(booth, hall.desk.refusals)
    assert tally(booth) == {"flagged": 1, "unknown": 1}
    assert not any(text in booth.drafts.get(refusals.DRAFT) for text in (cards[1].code, "hello"))


def test_only_the_latest_hours_are_kept(booth, monkeypatch):
    monkeypatch.setattr(refusals, "MOST_HOURS", 3)
    for hour in range(1, 6):
        refusals.note_refusals(booth, [Unknown("x")] * hour, at=10**9 + hour * 3600)
    assert [each.total() for each in refusals.refusals(booth).values()] == [3, 4, 5]


def test_a_store_that_fails_stops_no_scan(booth, cards):
    (booth.folder / "drafts.db").mkdir()
    hall = Hall(booth)
    hall.scan("hello", cards[0])
    refusals.note_refusals(booth, hall.desk.refusals)
    assert hall.to_count == cards[:1] and hall.desk.unsaved
