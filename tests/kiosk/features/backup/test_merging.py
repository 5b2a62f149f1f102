from collections import Counter
from contextlib import ExitStack, closing
from itertools import count as numbers
from pathlib import Path
from tempfile import TemporaryDirectory

from hypothesis import given, settings
from hypothesis import strategies as st

from engine.cards import Team
from engine.store.log import Log
from engine.store.queries.games import latest_games
from engine.store.queries.handouts import HandOuts
from engine.store.queries.passes import Passes
from engine.tally.entries import Batch, BatchRow, HandOut
from harness.paper_tally import PaperTally
from harness.staff import Staffed
from kiosk.core.booth import Booth
from kiosk.core.laptop import Laptop
from kiosk.features.backup.syncing import sync
from kiosk.features.passes.making import make_passes

WORTH = {"a": 1, "b": 10, "c": 100, "d": 1000, "e": 10000}
CLOCK_ERRORS = [0, -(10**9), 10**8, 3]
VERBS = ["count"] * 4 + ["sync"] * 3 + ["undo", "move", "move", "void", "strike", "copy", "revise", "revise"]
VERBS += ["move some"] * 3 + ["count", "duel", "duel", "reopen duel", "void pass", "game", "game", "reopen game"]
VERBS += ["hand out"] * 2

steps = st.tuples(
    st.sampled_from(VERBS),
    st.integers(0, 5),
    st.integers(0, 5),
    st.sampled_from(Team),
    st.lists(st.sampled_from(list(WORTH)), min_size=1, max_size=2, unique=True),
)


def found(folder, laptop):
    design = {"name": "Card", "team": "heroes", "symbol": "rock"}
    rows = tuple(BatchRow(design=design | {"points": n}, codes=(code,), own_code=True) for code, n in WORTH.items())
    with Booth.found(folder, laptop, "Test Con") as booth:
        booth.record(Batch(game="heroes", digest="", rows=rows))
        return make_passes(booth, Team.HEROES, 2) + make_passes(booth, Team.VILLAINS, 1)


def games_told(log):
    return [entry.id for entry in latest_games(log, 100)]


def assert_ladder_is_the_papers(booth, paper, known=None):
    ladder = booth.passes.ladder()
    assert {(each.name, each.team): each.points for each in ladder.collectors} == paper.collected(known)
    duels = {(each.name, end): getattr(each, end) for each in ladder.duellists for end in ("wins", "losses", "draws")}
    assert +Counter(duels) == paper.duelled(known)


@settings(max_examples=25)
@given(st.lists(steps, min_size=15, max_size=40), st.randoms(use_true_random=False))
def test_any_order_and_repetition_of_merges_gives_the_same_totals_ladder_and_games_everywhere(steps, random):
    with TemporaryDirectory() as scratch, ExitStack() as opened:
        root, paper, ticks = Path(scratch), PaperTally(WORTH), numbers(1_800_000_000)
        sticks = [(root / "stick-0", set()), (root / "stick-1", set())]
        desks = []

        def next_desk(copy_of=None):
            n = len(desks)
            event, laptop = root / f"event-{n}", Laptop.this(f"Desk {n}", root / f"home-{n % 2}")  # ids are shared

            def clock():
                return next(ticks) + CLOCK_ERRORS[n % 4]

            if not copy_of:
                sync(event, laptop, sticks[0][0])
            desks.append(copy_of.copied_to(event, laptop, clock) if copy_of else Staffed(event, laptop, clock, paper))
            opened.enter_context(desks[-1].booth)

        passes, duels, games = found(root / "event-0", Laptop.this("Desk 0", root / "home-0")), [], []
        for _ in range(3):
            next_desk()
        for verb, who, which, team, cards in steps:
            desk = desks[who % len(desks)]
            visits = desk.live_visits
            match verb:
                case "count":
                    desk.count(team, cards, [*passes, None][which % 4])
                case "duel":
                    duels.append(desk.duel(*random.sample(passes, 2), (which % 3, 1)))
                case "reopen duel" if duels:  # it may arrive before its duel
                    desk.reopen_duel(duels[which % len(duels)])
                case "game":
                    games.append(desk.win_game(passes[which % 3]))
                case "reopen game" if games:
                    desk.reopen_game(games[which % len(games)])
                case "hand out":
                    desk.booth.record(HandOut(place=["Panel", "Shop", ""][which % 3], codes=tuple(cards)))
                case "void pass":
                    desk.void_pass(passes[which % 2], void=team is Team.HEROES)
                case "sync":
                    desk.sync(*sticks[which % 2])
                case "undo" if visits:
                    desk.undo(visits[which % len(visits)])
                case "move" if visits:
                    desk.move(visits[which % len(visits)], team)
                case "move some" if visits:
                    desk.move_cards(visits[which % len(visits)], team, every=2)
                case "void" | "strike":
                    desk.void(cards[:1], strike=verb == "strike")
                case "revise" if not desk.booth.ledger.standing(cards[0]).void:
                    desk.revise(cards[0], WORTH[cards[0]] * (which + 2))
                case "copy" if len(desks) < 5:
                    next_desk(copy_of=desk)
            assert desk.score == paper.score(desk.knows)
            assert_ladder_is_the_papers(desk.booth, paper, desk.knows)
            assert set(games_told(desk.booth.log)) == paper.games(desk.knows)
        for _ in range(2):
            for desk in random.sample(desks, len(desks)):
                desk.sync(*sticks[1])
        assert [desk.score for desk in desks] == [paper.score()] * len(desks)
        assert_ladder_is_the_papers(desks[0].booth, paper)
        entries = list(desks[0].booth.log.entries())
        with closing(Log.create(None, [entry for entry in entries if entry.payload.kind == "founding"])) as shuffled:
            for entry in random.sample(entries, len(entries)):
                shuffled.merge([entry])
            assert [desk.booth.passes.ladder() for desk in desks] == [Passes(shuffled).ladder()] * len(desks)
            assert [games_told(desk.booth.log) for desk in desks] == [games_told(shuffled)] * len(desks)
            assert [HandOuts(desk.booth.log).places() for desk in desks] == [HandOuts(shuffled).places()] * len(desks)
            assert set(games_told(shuffled)) == paper.games()
