from collections import Counter

from engine.cards import Team
from engine.tally.verdicts import Unknown
from kiosk.core import corrections
from kiosk.features.desk import refusals
from kiosk.features.desk.desk import Desk
from scanner.camera.presence import Presence
from scanner.scans import Scan, Source


def tally(booth):
    return sum(refusals.refusals(booth).values(), Counter())


def test_each_refusal_is_noted_once_and_without_its_code(booth, cards):
    corrections.flag(booth, [cards[1].code])
    desk = Desk(booth, Presence())
    desk.add([Scan(text, Source.SERIAL) for text in (cards[0].code, cards[1].code, cards[1].code, "hello")])
    desk.pick_team(Team.HEROES)
    desk.confirm()
    desk.add([Scan(cards[0].code, Source.SERIAL)])  # read again on its way to the punch
    refusals.note_refusals(booth, desk.take_refusals())
    refusals.note_refusals(booth, desk.take_refusals())
    assert tally(booth) == {"flagged": 1, "unknown": 1}
    assert not any(text in booth.drafts.get(refusals.DRAFT) for text in (cards[1].code, "hello"))


def test_only_the_latest_hours_are_kept(booth, monkeypatch):
    monkeypatch.setattr(refusals, "MOST_HOURS", 3)
    for hour in range(1, 6):
        refusals.note_refusals(booth, [Unknown("x")] * hour, at=10**9 + hour * 3600)
    assert [each.total() for each in refusals.refusals(booth).values()] == [3, 4, 5]


def test_a_store_that_fails_stops_no_scan(booth, cards):
    (booth.folder / "drafts.db").mkdir()
    desk = Desk(booth, Presence())
    desk.add([Scan("hello", Source.SERIAL), Scan(cards[0].code, Source.SERIAL)])
    refusals.note_refusals(booth, desk.take_refusals())
    assert len(desk.stack.countable) == 1
