"""The desk with no screen, its camera's memory, and a clock to wind."""

from dataclasses import replace

from kiosk.features.desk import last_visit
from kiosk.features.desk.desk import Desk
from kiosk.features.desk.states import Punching
from scanner.camera.presence import Presence
from scanner.scans import Scan, Sighting, Source
from tests.support.kiosk import look, sighting


def holed(card):
    return sighting(card.code, punched=True)


def whole(card):
    return sighting(card.code, punched=False)


class Hall:
    def __init__(self, booth, now=0.0, log_may_lag=False):
        self.booth, self.now, self.presence = booth, now, Presence()
        self.desk = Desk(booth, self.presence, lambda: self.now)
        self.desk.log_may_lag = lambda: log_may_lag

    def scan(self, *cards):
        for card in cards:
            self.desk.scan(Scan(getattr(card, "code", card), Source.SERIAL))

    def see(self, *cards, unread=(), seconds=0.5):
        """Frames that hold these cards, passes, texts or sightings."""
        seen = [each if isinstance(each, Sighting | str) else each.code for each in cards]
        for _ in range(round(seconds * 2)):
            self.now += 0.5
            self.desk.see(self.presence.observe(replace(look(self.now, *seen), unread=unread)))

    def wait(self, seconds):
        self.now += seconds
        self.desk.tick()

    def f5(self):
        self.now += 0.5
        self.desk.confirm()
        return self.headline

    def f6(self, picked=None):
        self.now += 0.5
        self.desk.other_answer(picked and picked.code.lower())
        return self.headline

    def visit(self, team, *cards):
        self.desk.pick_team(team)
        self.scan(*cards)
        return self.f5()

    def undo(self):
        latest = last_visit.changeable(self.booth)
        self.desk.undo(latest, last_visit.lost_by_undo(self.booth, latest))

    @property
    def headline(self):
        return self.desk.notice.headline

    @property
    def to_count(self):
        return [verdict.card for verdict in self.desk.stack.countable]

    @property
    def to_punch(self):
        state = self.desk.state
        return [verdict.card for verdict in state.count.scored.values()] if isinstance(state, Punching) else []

    @property
    def credited(self):
        visit = self.desk.state.count.visit
        return self.booth.passes.player_of(visit), self.booth.ledger.visit(visit).team
