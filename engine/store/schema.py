"""The event database. `entries` is the truth, and the tables in DERIVED are a cache of what follows from it."""

from engine.cards import CARDS_A_SHEET

KEPT = (
    "entries",
    "expected_counts",
    "expected_ids",
    "expected_formats",
    "fingerprints",
)  # the tables that are not derived

# A new database takes the same steps as an old one, so the two end alike.
FORMAT_1 = """
CREATE TABLE entries (
    seq INTEGER PRIMARY KEY,  -- order of arrival on this laptop
    id TEXT NOT NULL UNIQUE,
    stamp INTEGER NOT NULL,
    laptop TEXT NOT NULL,
    kind TEXT NOT NULL,
    json TEXT NOT NULL
)

CREATE INDEX entries_by_stamp ON entries (stamp)

CREATE INDEX entries_by_kind ON entries (kind)
"""

TO_FORMAT_2 = """
ALTER TABLE entries ADD COLUMN checksum TEXT

-- 1 if it was written through this database, and 0 if received. Null in a migrated row: see old_entries.py.
ALTER TABLE entries ADD COLUMN born_here INTEGER

ALTER TABLE entries ADD COLUMN station TEXT

ALTER TABLE entries ADD COLUMN number INTEGER

ALTER TABLE entries ADD COLUMN previous TEXT

CREATE INDEX entries_by_series ON entries (laptop, number, stamp)

CREATE TRIGGER older_release BEFORE INSERT ON entries WHEN new.checksum IS NULL BEGIN
    SELECT RAISE(ABORT, 'a newer Cardbooth has upgraded it: quit this one');
END

CREATE TABLE expected_counts (laptop TEXT PRIMARY KEY, entries INTEGER NOT NULL, station TEXT NOT NULL) WITHOUT ROWID

CREATE TABLE expected_ids (id TEXT PRIMARY KEY) WITHOUT ROWID

CREATE TABLE fingerprints (cache TEXT NOT NULL, schema TEXT NOT NULL)
"""

# The trigger stops a kiosk of an older release that was already running when the event was upgraded.
TO_FORMAT_3 = """
ALTER TABLE entries ADD COLUMN format INTEGER

UPDATE entries SET format = iif(number IS NULL, 1, 2)

CREATE INDEX entries_by_format ON entries (laptop, format)

CREATE TABLE expected_formats (format INTEGER PRIMARY KEY)

DROP TRIGGER older_release

CREATE TRIGGER older_release BEFORE INSERT ON entries WHEN new.format IS NULL BEGIN
    SELECT RAISE(ABORT, 'a newer Cardbooth has upgraded it: quit this one');
END
"""

STEPS = (FORMAT_1, TO_FORMAT_2, TO_FORMAT_3)  # a database of format N has taken the first N

OLD_COLUMNS = {
    "seq id stamp laptop kind json": 1,
    "seq id stamp laptop kind json checksum born_here station number previous": 2,
}

# For reading the entries of any format out of a file whose own schema is lost.
ENTRIES_ALONE = "CREATE TABLE entries (seq INTEGER PRIMARY KEY, id, stamp, laptop, kind, json, checksum, born_here)"

# Change it freely: an event that was derived by another text is derived again when it is opened.
DERIVED = f"""
CREATE TABLE batches (
    id TEXT PRIMARY KEY, rank TEXT NOT NULL, game TEXT NOT NULL, label TEXT NOT NULL, digest TEXT NOT NULL
)

-- A batch's own entry, and each revision of it. `start` is the position of its first card, and `sheet` the number of
-- its first sheet, which is `fixed` if the entry states it.
CREATE TABLE parts (
    id TEXT PRIMARY KEY, batch TEXT NOT NULL, rank TEXT NOT NULL, cards INTEGER NOT NULL, start INTEGER NOT NULL,
    sheet INTEGER NOT NULL, fixed INTEGER NOT NULL
) WITHOUT ROWID

CREATE INDEX parts_by_batch ON parts (batch)

CREATE TABLE designs (
    id TEXT PRIMARY KEY, batch TEXT NOT NULL, json TEXT NOT NULL, points INTEGER, rank TEXT NOT NULL,
    listed INTEGER NOT NULL
) WITHOUT ROWID

-- `position` orders a batch's cards on its sheets, and `serial` as its list has them.
CREATE TABLE cards (
    key TEXT PRIMARY KEY, code TEXT NOT NULL, design TEXT NOT NULL, batch TEXT NOT NULL,
    position INTEGER NOT NULL, own_code INTEGER NOT NULL, serial INTEGER NOT NULL, revision TEXT
) WITHOUT ROWID

CREATE INDEX cards_by_batch ON cards (batch, position)

CREATE INDEX cards_by_design ON cards (design)

-- Every listing of a code that is in several batches, as when two laptops import one list. `cards` has the earliest.
CREATE TABLE twins (
    key TEXT, part TEXT, design TEXT NOT NULL, batch TEXT NOT NULL, position INTEGER NOT NULL,
    own_code INTEGER NOT NULL, PRIMARY KEY (key, part)
) WITHOUT ROWID

CREATE INDEX twins_by_design ON twins (design)

CREATE INDEX twins_by_batch ON twins (batch, position)

CREATE TABLE visits (
    id TEXT PRIMARY KEY, rank TEXT NOT NULL, team TEXT NOT NULL, wall INTEGER NOT NULL, laptop TEXT NOT NULL,
    station TEXT NOT NULL, precedence TEXT NOT NULL, player TEXT
) WITHOUT ROWID

CREATE INDEX visits_by_player ON visits (player, rank) WHERE player IS NOT NULL

-- The joins of laptops whose data folder is a copy.
CREATE TABLE copies (id TEXT PRIMARY KEY) WITHOUT ROWID

CREATE TABLE holds (key TEXT, visit TEXT, PRIMARY KEY (key, visit)) WITHOUT ROWID

CREATE INDEX holds_by_visit ON holds (visit)

-- The latest word on each target, by the entries' precedence. The target need not have arrived yet.
CREATE TABLE rulings (
    target TEXT, topic TEXT, rank TEXT NOT NULL, value, PRIMARY KEY (target, topic)
) WITHOUT ROWID

-- Every correction that names a card, a visit or a design, for its history.
CREATE TABLE mentions (target TEXT, entry TEXT, PRIMARY KEY (target, entry)) WITHOUT ROWID

-- A row for each card that an entry has named. No row means unused.
CREATE TABLE standings (
    key TEXT PRIMARY KEY, owner TEXT, void INTEGER NOT NULL, flagged INTEGER NOT NULL, conflict INTEGER NOT NULL,
    ever_counted INTEGER NOT NULL, team TEXT, points INTEGER NOT NULL
) WITHOUT ROWID

CREATE INDEX standings_in_conflict ON standings (key) WHERE conflict

-- `points` are the cards', and `extra` the rest. `proof` follows the sum of the other three, so a changed one shows.
CREATE TABLE totals (
    team TEXT PRIMARY KEY, points INTEGER NOT NULL, extra INTEGER NOT NULL, conflicts INTEGER NOT NULL,
    proof INTEGER NOT NULL
)

INSERT INTO totals VALUES ('heroes', 0, 0, 0, 0), ('villains', 0, 0, 0, 0)

CREATE TRIGGER standing_added AFTER INSERT ON standings BEGIN
    UPDATE totals SET points = points + new.points, conflicts = conflicts + new.conflict,
        proof = proof + new.points + new.conflict
    WHERE team = new.team;
END

CREATE TRIGGER standing_removed AFTER DELETE ON standings BEGIN
    UPDATE totals SET points = points - old.points, conflicts = conflicts - old.conflict,
        proof = proof - old.points - old.conflict
    WHERE team = old.team;
END

CREATE TABLE passes (
    key TEXT PRIMARY KEY, code TEXT NOT NULL, team TEXT NOT NULL, name TEXT NOT NULL, rank TEXT NOT NULL,
    serial INTEGER NOT NULL
) WITHOUT ROWID

CREATE VIEW passes_now AS
SELECT passes.*, voided.value IS 1 AS void
FROM passes LEFT JOIN rulings AS voided ON voided.target = passes.key AND voided.topic = 'pass void'

-- What each pass's visits score for each team. Both rows come with its first visit, and then follow `standings`.
CREATE TABLE collected (key TEXT, team TEXT, points INTEGER NOT NULL, PRIMARY KEY (key, team)) WITHOUT ROWID

CREATE TRIGGER credit_added AFTER INSERT ON standings WHEN new.points BEGIN
    UPDATE collected SET points = points + new.points
    WHERE key = (SELECT player FROM visits WHERE id = new.owner) AND team = new.team;
END

CREATE TRIGGER credit_removed AFTER DELETE ON standings WHEN old.points BEGIN
    UPDATE collected SET points = points - old.points
    WHERE key = (SELECT player FROM visits WHERE id = old.owner) AND team = old.team;
END

-- Each duel that holds, once from each player's side.
CREATE TABLE duelled (
    key TEXT, opponent TEXT, duel TEXT, won INTEGER NOT NULL, lost INTEGER NOT NULL, stamp INTEGER NOT NULL,
    PRIMARY KEY (key, opponent, duel)
) WITHOUT ROWID

CREATE INDEX duelled_by_duel ON duelled (duel)

CREATE TABLE extras (
    id TEXT PRIMARY KEY, source TEXT NOT NULL, team TEXT NOT NULL, points INTEGER NOT NULL, cards INTEGER NOT NULL,
    reason TEXT NOT NULL, wall INTEGER NOT NULL, station TEXT NOT NULL
) WITHOUT ROWID

CREATE VIEW extras_now AS
SELECT extras.id, source, coalesce(moved.value, team) AS team, points, cards, reason, wall, station,
       undone.value IS NOT NULL AS undone
FROM extras
LEFT JOIN rulings AS moved ON moved.target = extras.id AND moved.topic = 'team'
LEFT JOIN rulings AS undone ON undone.target = extras.id AND undone.topic = 'undone'

CREATE VIEW visits_now AS
SELECT visits.id, visits.rank, precedence, coalesce(moved.value, team) AS team, wall, laptop, station,
       undone.value IS NOT NULL AS undone
FROM visits
LEFT JOIN rulings AS moved ON moved.target = visits.id AND moved.topic = 'team'
LEFT JOIN rulings AS undone ON undone.target = visits.id AND undone.topic = 'undone'

-- Each visit as it stands for one of its cards, which a lead may have moved alone.
CREATE VIEW holds_now AS
SELECT key, visits.id, precedence, wall, laptop, station, undone.value IS NOT NULL AS undone,
       iif(alone.rank > coalesce(moved.rank, ''), alone.value, coalesce(moved.value, team)) AS team
FROM holds JOIN visits ON visits.id = visit
LEFT JOIN rulings AS moved ON moved.target = visit AND moved.topic = 'team'
LEFT JOIN rulings AS alone ON alone.target = visit AND alone.topic = 'team of ' || key
LEFT JOIN rulings AS undone ON undone.target = visit AND undone.topic = 'undone'

CREATE VIEW cards_now AS
SELECT cards.*, batches.game, designs.json, designs.points AS listed_points, renamed.value AS name,
       iif(designs.points IS NULL, NULL, coalesce(revalued.value, designs.points)) AS points,
       parts.sheet + (position - parts.start) / {CARDS_A_SHEET} AS sheet, parts.sheet AS first_sheet
FROM cards
LEFT JOIN parts ON parts.id = coalesce(revision, cards.batch)
JOIN designs ON designs.id = cards.design
JOIN batches ON batches.id = cards.batch
LEFT JOIN rulings AS renamed ON renamed.target = cards.design AND renamed.topic = 'name'
LEFT JOIN rulings AS revalued ON revalued.target = cards.design AND revalued.topic = 'points'
"""
