import json
from contextlib import closing

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.cards import Team
from engine.errors import BoothError, NewerFormat
from engine.store import building, schema
from engine.store.audit import audit
from engine.store.log import Author, Log
from engine.store.queries.ledger import Ledger
from engine.tally import entries as e
from engine.tally.standing import Score

CODES = ["a", "b", "c", "d", "e", "f"]  # only a revision makes the last two
AUTHOR = Author("laptop", "Desk")


def entry_id(number):
    return f"{number:032x}"


def batch(points):
    design = {"name": "Card", "team": "heroes", "symbol": "rock"}
    rows = [
        e.BatchRow(design=design | {"points": n}, codes=(code,), own_code=True)
        for code, n in zip(CODES, points, strict=False)
    ]
    return e.Batch(game="heroes", digest="", rows=tuple(rows))


some_codes = st.lists(st.sampled_from(CODES), min_size=1, unique=True).map(tuple)
some_entry = st.integers(0, 7).map(entry_id)
teams = st.sampled_from(Team)
visits = st.builds(e.Visit, team=teams, codes=some_codes)


def revised_row(design, points, amends, codes):
    fields = {"name": "Card", "team": "heroes", "symbol": "rock", "points": points}
    return e.RevisedRow(id=design, design=fields, codes=codes, own_code=True, points=points if amends else None)


def revisions(batch):
    """They may change a design, make one, add a card that another entry has too, and drop any."""
    designs = st.sampled_from([f"{batch}:0", f"{batch}:1", f"{batch}:new"])
    added = st.lists(st.sampled_from(CODES), unique=True, max_size=2).map(tuple)
    rows = st.tuples(st.builds(revised_row, designs, st.integers(0, 9), st.booleans(), added))
    return st.builds(
        e.Revision,
        batch=st.just(batch),
        game=st.just("heroes"),
        digest=st.text("xy", max_size=1),
        rows=rows,
        dropped=added,
        first_sheet=st.sampled_from([None, 2, 3]),
    )


corrections = st.one_of(
    revisions(entry_id(0)),
    revisions(entry_id(1)),
    st.builds(e.Flag, codes=some_codes),
    st.builds(e.Lift, codes=some_codes),
    st.builds(e.Undo, visit=some_entry),
    st.builds(e.Move, visit=some_entry, team=teams),
    st.builds(e.Move, visit=some_entry, team=teams, codes=some_codes),
    st.builds(e.Void, codes=some_codes, strike=st.booleans()),
    st.builds(e.Restore, codes=some_codes),
    st.builds(e.Award, code=st.sampled_from(CODES), visit=some_entry),
    st.builds(
        e.Amendment,
        design=st.sampled_from([f"{entry_id(0)}:0", f"{entry_id(1)}:0", f"{entry_id(1)}:1"]),
        points=st.integers(0, 9),
    ),
)


times = st.integers(1, 20)
place = st.sampled_from([None, 1])  # of format 1, or of format 2


@st.composite
def logs(draw):
    payloads = [batch([1, 10, 100, 1000]), batch([3, 30])]
    payloads += draw(st.lists(visits, min_size=2, max_size=6)) + draw(st.lists(corrections, max_size=12))
    return [
        e.Entry(
            id=entry_id(n),
            stamp=draw(times),
            wall=draw(times),
            laptop="x",
            station="x",
            deed=payload,
            number=draw(place),
        )
        for n, payload in enumerate(payloads)
    ]


def tally(entries):
    """The design's rules, read straight off the whole log."""
    log = [(entry.id, entry.payload) for entry in sorted(entries, key=lambda entry: (entry.stamp, entry.id))]
    new = {entry.id for entry in entries if entry.number}
    first = {entry.id: (entry.wall if entry.number else entry.stamp, entry.id) for entry in entries}
    in_time = sorted(log, key=lambda each: first[each[0]])

    def last(value, default=None):
        return next((v for _, payload in reversed(in_time) if (v := value(payload)) is not None), default)

    rows = [
        (getattr(row, "id", f"{id}:{n}"), row)
        for id, payload in log
        for n, row in enumerate(getattr(payload, "rows", ()))
    ]

    def amended(payload, design):
        if payload.kind == "revision":
            return next((row.points for row in payload.rows if row.id == design), None)
        return payload.points if payload.kind == "amendment" and payload.design == design else None

    def score(code):
        design = next((id for id, row in rows if code in row.codes), None)
        its_codes = {code for id, row in rows if id == design for code in row.codes}
        twins = {id for id, row in rows if its_codes & set(row.codes)}
        points = next((row.design["points"] for id, row in reversed(rows) if id == design), 0)
        for id, payload in in_time:
            for each in twins if id in new else [design]:
                points = points if amended(payload, each) is None else amended(payload, each)
        strikes = last(
            lambda d: d.kind if (d.kind == "restore" or getattr(d, "strike", False)) and code in d.codes else None
        )
        undone = {payload.visit for _, payload in log if payload.kind == "undo"}
        held = {id: d.team for id, d in log if d.kind == "visit" and code in d.codes and id not in undone}
        if strikes == "void" or not held:
            return None, 0, False
        award = last(lambda d: d.visit if d.kind == "award" and d.code == code else None)
        owner = award if award in held else min(held, key=first.get)
        moves = (d for _, d in reversed(in_time) if d.kind == "move" and d.visit == owner)
        team = next((move.team for move in moves if code in move.codes or not move.codes), held[owner])
        return team, points, len(held) > 1 and award not in held

    cards = [score(code) for code in CODES]
    return Score(*(sum(p for t, p, _ in cards if t is team) for team in Team), sum(c for *_, c in cards))


@settings(max_examples=120)
@given(st.data(), logs())
def test_derived_tables_follow_from_the_set_of_entries_alone(data, entries):
    log = Log.create(None, [])
    for entry in data.draw(st.permutations(entries + entries[:3])):
        log.merge([entry])
    ledger = Ledger(log)
    one_by_one = ledger.score(), list(ledger.cards()), ledger.batches()
    assert not audit(log)
    log.rebuild()
    assert (ledger.score(), list(ledger.cards()), ledger.batches()) == one_by_one
    assert len({(card.batch, card.position) for card, _ in ledger.cards()}) == len(one_by_one[1])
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
        Log.create(booth.folder, [AUTHOR.sign(e.EventCreated(name="Other"))])
    assert booth.ledger.name == "Test Con"


@pytest.mark.parametrize("upgrade", ["UPDATE fingerprints SET cache = '4 f0'", "DROP TABLE fingerprints"])
def test_a_newer_database_is_refused(booth, upgrade):
    booth.log.db.run(upgrade)
    booth.log.db.set_format(e.FORMAT + 1)
    with pytest.raises(NewerFormat, match="newer Cardbooth"):
        Log.open(booth.folder)


def test_derived_tables_of_another_shape_are_derived_again(booth, cards, monkeypatch):
    booth.record(e.Visit(team=Team.HEROES, codes=(cards[0].code,)))
    monkeypatch.setattr(schema, "DERIVED", schema.DERIVED + "\nCREATE TABLE raffles (id)")
    monkeypatch.setattr(building, "CACHE", "another")
    with closing(Log.open(booth.folder)) as log:
        assert (log.db.column("SELECT id FROM raffles"), Ledger(log).score(), log.repaired) == ([], Score(1), None)


def test_an_entry_is_passed_on_in_the_text_that_it_was_born_with(booth):
    text = json.dumps({**json.loads(AUTHOR.sign(e.Flag(codes=())).text), "deed": {"kind": "undo", "visit": "é"}})
    booth.log.merge([entry := e.Entry.parse(text)])
    assert Log.create(None, booth.log.entries()).entry(entry.id).text == text != entry.model_dump_json()


def test_a_write_that_is_rolled_back_takes_no_place_in_the_series(booth):
    with pytest.raises(RuntimeError), booth.log.writing():
        booth.record(e.Flag(codes=("a",)))
        raise RuntimeError
    assert booth.record(e.Flag(codes=("a",))).number == booth.log.length()


@pytest.mark.parametrize("repaired", [False, True])
def test_a_commit_waits_for_the_disk(booth, repaired):
    """Every order to punch rests on this. 2 is FULL: in WAL mode, NORMAL can lose the last commits to a power cut."""
    if repaired:
        booth.log.db.damage()
    with closing(Log.open(booth.folder)) as opened:
        for log in (booth.log, opened):
            with log.writing():
                settings = [log.db.value(f"PRAGMA {name}") for name in ("journal_mode", "synchronous", "fullfsync")]
            assert settings == ["wal", 2, 1]
