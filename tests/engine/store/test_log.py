import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.cards import Team
from engine.errors import BoothError, NewerFormat
from engine.store.log import Author, Log
from engine.store.queries.ledger import Ledger
from engine.tally import entries as e
from engine.tally.standing import Score

CODES = ["a", "b", "c", "d"]
AUTHOR = Author("laptop", "Desk")


def entry_id(number):
    return f"{number:032x}"


def batch(points):
    design = {"name": "Card", "team": "heroes", "symbol": "rock"}
    rows = [e.BatchRow(design=design | {"points": n}, codes=(code,)) for code, n in zip(CODES, points, strict=False)]
    return e.Batch(game="heroes", digest="", rows=tuple(rows))


some_codes = st.lists(st.sampled_from(CODES), min_size=1, unique=True).map(tuple)
some_entry = st.integers(0, 7).map(entry_id)
teams = st.sampled_from(Team)
visits = st.builds(e.Visit, team=teams, codes=some_codes)
corrections = st.one_of(
    st.builds(e.Flag, codes=some_codes),
    st.builds(e.Lift, codes=some_codes),
    st.builds(e.Undo, visit=some_entry),
    st.builds(e.Move, visit=some_entry, team=teams),
    st.builds(e.Void, codes=some_codes, strike=st.booleans()),
    st.builds(e.Restore, codes=some_codes),
    st.builds(e.Award, code=st.sampled_from(CODES), visit=some_entry),
    st.builds(e.Amendment, design=st.sampled_from([f"{entry_id(0)}:0", f"{entry_id(1)}:1"]), points=st.integers(0, 9)),
)


@st.composite
def logs(draw):
    deeds = [batch([1, 10, 100, 1000]), batch([3, 30])]
    deeds += draw(st.lists(visits, min_size=2, max_size=6)) + draw(st.lists(corrections, max_size=12))
    return [
        e.Entry(id=entry_id(n), stamp=draw(st.integers(0, 20)), wall=0, laptop="x", station="x", deed=deed)
        for n, deed in enumerate(deeds)
    ]


def tally(entries):
    """The design's rules, read straight off the whole log."""
    log = [(entry.id, entry.deed) for entry in sorted(entries, key=lambda entry: (entry.stamp, entry.id))]

    def last(value, default=None):
        return next((v for _, deed in reversed(log) if (v := value(deed)) is not None), default)

    def score(code):
        design, points = next(
            (f"{id}:{n}", row.design["points"])
            for id, deed in log if deed.kind == "batch" for n, row in enumerate(deed.rows) if code in row.codes
        )  # fmt: skip
        points = last(lambda d: d.points if d.kind == "amendment" and d.design == design else None, points)
        strikes = last(
            lambda d: d.kind if (d.kind == "restore" or getattr(d, "strike", False)) and code in d.codes else None
        )
        undone = {deed.visit for _, deed in log if deed.kind == "undo"}
        held = {id: d.team for id, d in log if d.kind == "visit" and code in d.codes and id not in undone}
        if strikes == "void" or not held:
            return None, 0, False
        award = last(lambda d: d.visit if d.kind == "award" and d.code == code else None)
        owner = award if award in held else next(iter(held))
        team = last(lambda d: d.team if d.kind == "move" and d.visit == owner else None, held[owner])
        return team, points, len(held) > 1 and award not in held

    cards = [score(code) for code in CODES]
    return Score(*(sum(p for t, p, _ in cards if t is team) for team in Team), sum(c for *_, c in cards))


@settings(max_examples=200)
@given(st.data(), logs())
def test_derived_tables_follow_from_the_set_of_entries_alone(data, entries):
    log = Log.create(None, [])
    for entry in data.draw(st.permutations(entries + entries[:3])):
        log.merge([entry])
    ledger = Ledger(log)
    one_by_one = ledger.score(), list(ledger.cards())
    log.rebuild()
    assert (ledger.score(), list(ledger.cards())) == one_by_one
    assert ledger.score() == tally(entries)


def test_a_clock_that_runs_backwards_does_not_reorder_the_log():
    log = Log.create(None, [])
    first = log.append(Author("x", "x", lambda: 2000.0), e.Flag(codes=("a",)))
    second = log.append(Author("x", "x", lambda: 1000.0), e.Lift(codes=("a",)))
    assert (second.stamp, second.wall) == (first.stamp + 1, 1_000_000)
    assert not Ledger(log).standing("a").flagged


def test_a_failed_transaction_leaves_nothing():
    log = Log.create(None, [AUTHOR.sign(batch([5]))])
    with pytest.raises(RuntimeError), log.writing():
        log.append(AUTHOR, e.Visit(team=Team.HEROES, codes=("a",)))
        raise RuntimeError
    assert (Ledger(log).score(), log.length()) == (Score(), 1)


def test_an_event_is_never_overwritten(booth):
    with pytest.raises(BoothError, match="already holds"):
        Log.create(booth.folder, [AUTHOR.sign(e.Founding(name="Other"))])
    assert booth.ledger.name == "Test Con"


def test_a_newer_database_is_refused(booth):
    booth.log.db.set_format(3)
    with pytest.raises(NewerFormat, match="newer Cardbooth"):
        Log.open(booth.folder)
