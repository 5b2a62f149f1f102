"""Whatever a sync file or a setting holds, it is taken in soundly or refused, and stops nothing."""

import hashlib
import json
from contextlib import suppress

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from engine import codes
from engine.cards import Team
from engine.errors import BoothError, NewerFormat
from engine.store.entry_file import Broken, EntryFile, Unusable, encode
from engine.store.log import Log
from engine.tally.entries import Setting
from engine.tally.result import RESULT
from engine.words import clean_line
from kiosk.core.booth import Booth
from kiosk.features.access import pin
from kiosk.features.closing import closing
from kiosk.features.lead import charts, lists
from kiosk.features.tv import tv_score
from kiosk.printing.look import SETTING as LOOK
from kiosk.printing.look import look_of
from tests.support.format_1 import fixture_entries
from tests.support.laptops import joined, visit

ENTRIES = fixture_entries()
CREATION = ENTRIES[0]
entries = st.sampled_from(ENTRIES)
leaves = (
    st.none() | st.booleans() | st.integers() | st.floats() | st.text() | st.sampled_from(["", -1, 2**70, "\x1b[2J"])
)
values = leaves | st.lists(leaves, max_size=2) | st.dictionaries(st.sampled_from(["format", "mode", "score"]), leaves)


def places(document):
    for key, value in document.items() if isinstance(document, dict) else enumerate(document[:2]):
        yield document, key
        if isinstance(value, dict | list):
            yield from places(value)


def with_checksum(body):
    return hashlib.sha256(body).hexdigest().encode() + b"\n" + body


@given(entries, st.data())
def test_a_sync_file_reads_back_and_any_change_to_it_is_caught(entry, data):
    whole = encode(CREATION, entry)
    assert EntryFile.decode(whole, "", CREATION.id).entry() == entry
    at = data.draw(st.integers(0, len(whole) - 1))
    spoilt = whole[:at] + data.draw(st.binary(max_size=4)) + whole[at + data.draw(st.integers(0, len(whole))) :]
    if spoilt != whole:
        with pytest.raises(Broken):
            EntryFile.decode(spoilt, "", CREATION.id)


@given(st.binary() | values.map(json.dumps).map(str.encode) | st.just(b"[" * 100_000))
def test_any_body_under_a_true_checksum_is_refused(body):
    with pytest.raises((Unusable, NewerFormat)):
        EntryFile.decode(with_checksum(body), "", CREATION.id).entry()


def with_each_field_changed(entry, value):
    """As this release would take each from a file. Those that it keeps out are left out."""
    fields, header = entry.model_dump(mode="json"), encode(CREATION, entry).splitlines()[1:3]
    for holder, key in [*places(fields if entry.payload.kind == "visit" else fields["deed"])]:
        was, holder[key] = holder[key], value
        with suppress(Unusable):
            yield EntryFile.decode(
                with_checksum(b"\n".join([*header, json.dumps(fields).encode()])), "", CREATION.id
            ).entry()
        holder[key] = was


@settings(max_examples=8)
@given(values)
@example("")
@example("\x1b[2J\0")
@example(2**70)
@example([])
def test_an_entry_with_any_value_in_any_field_is_kept_out_or_harms_nothing(tmp_path, laptop, value):
    one_of_each = {entry.payload.kind: entry for entry in reversed(ENTRIES)}.values()
    for taken in [changed for entry in one_of_each for changed in with_each_field_changed(entry, value)]:
        with Booth(tmp_path, laptop, Log.create(None, [taken, *ENTRIES])) as booth:
            booth.log.check()
            assert "\x1b" not in tv_score.score_on_tv(booth).event and closing.stage(booth).laptops
            assert all(card.code == clean_line(card.code) for card, _ in booth.ledger.cards())
            for make in (lists.visits, lists.conflicts, lists.designs, charts.sources, charts.hours, charts.batches):
                report = make(booth)
                assert all(report.row(booth, item) for item in report.items)


@given(st.text() | values.map(json.dumps) | st.from_regex(r"[012]\$-?\d{0,12}\$.{0,4}\$.{0,4}", fullmatch=True))
def test_a_malformed_setting_stops_nothing_and_can_be_replaced(booth, cards, text):
    other = joined(booth, "Desk 2")
    visit(other, Team.HEROES, cards[0])
    for name in (tv_score.SETTING, pin.SETTING, LOOK):
        other.record(Setting(name=name, value=text))
    with suppress(NewerFormat):
        tv_score.score_on_tv(other)
    with suppress(BoothError):
        look_of(other.ledger)
    tv_score.show(other, tv_score.TvMode.EXACT)
    assert tv_score.score_on_tv(other).view.totals[Team.HEROES] == 1
    if not text.startswith("1$") or len(text) < 9 or len(text) > 16:  # the rest may be sound, and so slow
        with pytest.raises(BoothError):
            pin.PinLock(other.laptop).open("2468", text)
    pin.set_pin(other, "new", replacing=pin.stored_pin(other))
    closing.seal(other, anyway=True)
    other.record(Setting(name=RESULT + other.closing.seal(), value=text))
    with suppress(NewerFormat):
        assert other.score().heroes == 1


def test_totals_are_hidden_while_the_leads_choice_for_the_tv_cannot_be_read(booth):
    booth.record(Setting(name=tv_score.SETTING, value='{"format": 1, "mode": "fro'))
    assert tv_score.score_on_tv(booth).view.totals is None


@given(st.text() | st.from_regex("[A-Za-z0-9]+", fullmatch=True))
def test_a_codes_key_is_its_plain_text_in_one_case(text):
    assert codes.key(text) == clean_line(text).casefold()
