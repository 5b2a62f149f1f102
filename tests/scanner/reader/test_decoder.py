"""The decoder is held to the cards that were shown. Where libxkbcommon is installed, it types the layouts."""

import random
import string
from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine import codes
from harness import xkb
from harness.make_layouts import table
from scanner.reader.decoder import Decoder, EmptyLine, Retracted, Typed, TypedLine, read_text, split_lines
from scanner.reader.layouts import COMMON, KEYS, TABLE, layouts
from scanner.reader.noise import MAX_SCAN, StrayKeys
from scanner.scans import Ambiguous, Fault, Garbled, Scan, Source
from tests.support.shell import keystroke_cases


def some_codes(number, seed):
    chance = random.Random(seed)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("secrets.randbits", chance.getrandbits)
        return [codes.new_code() for _ in range(number)]


CARDS = some_codes(200, 0)
A, B = CARDS[:2]
FOREIGN = some_codes(1, 1)[0]
COMMAND = "KTXBBPLNGRSDVHF"
QUICK, SLOW = 0.002, 0.09
needs_xkb = pytest.mark.skipif(not xkb.is_installed(), reason="needs xkb-data and libxkbcommon")
typed_under = cache(xkb.typed_under)


class Known:
    letters, length, commands = codes.LETTERS, codes.LENGTH, [COMMAND]

    def __init__(self, *own):
        self._own = {code.casefold(): code for code in own}
        self.any_own = bool(own)

    def checks_out(self, code):
        return code[0] == "C" and codes.checks_out(code)

    def has(self, code):
        return code in CARDS

    def own(self, text):
        return self._own.get(text.casefold())

    def own_starting(self, text):
        return [code for key, code in self._own.items() if key.startswith(text.casefold())]


def play(*steps, own=(), gap=QUICK, in_field=False, serial=False, us=False):
    """A step is text, or a pause in seconds. With `us`, earlier scans have shown a US keyboard."""
    decoder = Decoder(Known(*own), Source.SERIAL if serial else Source.WEDGE, layouts=not serial, people=not serial)
    decoder.focus(in_field=in_field)
    for code in own if us else ():
        decoder.own.confirm(code, code)
    decoded, now = [], 0.0
    for step in (*steps, 2.0):
        for character in step if isinstance(step, str) else "":
            decoded += decoder.feed(character, now)
            now += gap
        until = now + (0 if isinstance(step, str) else step)
        while now < until:
            now = min(until, now + 0.1)
            decoded += decoder.idle(now)
    return decoded


def scans(decoded):
    return [each.text for each in decoded if isinstance(each, Scan)]


def under(layout, text, caps=False):
    return "".join(typed_under(layout)[caps].get(character, character) for character in text)


def from_table(layout, text):
    return "".join(
        layout.typed[KEYS.index(character)].strip() if character in KEYS else character for character in text
    )


class Staff:
    """They scan at one laptop, and answer each question by the card in their hand."""

    def __init__(self, own):
        self.decoder = Decoder(Known(*own), Source.WEDGE, layouts=True, people=True)
        self.questions, self.now = 0, 0

    def scan(self, text, card):
        """Return what was taken for the card, which arrived as `text`."""
        self.now += 5
        [reading] = self.decoder.feed(text + "\r", self.now)
        if not isinstance(reading, Ambiguous):
            return reading.text
        self.questions += 1
        if card not in reading.codes:
            return None
        self.decoder.own.confirm(reading.text, card)
        return card


def layout_called(name):
    return next(layout for layout in layouts() if layout.name == name)


def by_hand(text):
    chance = random.Random(0)
    return [step for character in text for step in (character, chance.uniform(0.1, 0.35))]


# Checked codes

WHOLE_LAYOUTS = [layout for layout in layouts() if " " not in layout.alphabet(codes.LETTERS)]
junk = st.text(string.punctuation + string.digits + "aeQ\x1d", max_size=10) | st.sampled_from(["]Q1", "]Q2\\000026"])
suffixes = st.text(string.punctuation + string.digits, max_size=3)
endings = st.sampled_from(["", "\r", "\n", "\t", "\r\n", "\r\r", "\x03\r"])
stalls = st.lists(st.tuples(st.integers(0, 40), st.sampled_from([0.06, 0.3, 0.6, 1.5, 8.0])), max_size=3)


def stalled(text, pauses):
    steps = list(text)
    for place, seconds in pauses:
        steps.insert(place % (len(steps) + 1), seconds)
    return steps


@settings(max_examples=400)
@given(
    st.lists(
        st.tuples(st.sampled_from([*CARDS, COMMAND]), st.sampled_from(WHOLE_LAYOUTS), junk, suffixes, endings, stalls),
        min_size=1,
        max_size=4,
    ),
    st.sampled_from([0, QUICK, 0.04, 0.07, 0.2, 0.7]),
    st.sampled_from([{}, {"in_field": True}, {"serial": True}]),
)
def test_the_cards_read_are_the_cards_shown_under_any_layout_pace_stall_and_junk(shown, gap, where):
    steps = []
    for code, layout, before, after, ending, pauses in shown:
        steps += stalled(from_table(layout, before + code + after + ending), pauses)
    assert scans(play(*steps, gap=gap, **where)) == [code for code, *_ in shown]


@needs_xkb
def test_every_layout_gives_the_card_or_blames_the_keyboard():
    read = 0
    for number, name in enumerate(xkb.layout_names()):
        code = CARDS[number % len(CARDS)]
        for caps in (False, True):
            decoded = play(under(name, code + "\r", caps))
            if all(under(name, letter, caps) for letter in code):
                assert scans(decoded) == [code], name
                read += 1
            else:
                assert not scans(decoded), name
    assert read > 1000


@needs_xkb
def test_the_table_holds_the_common_layouts_as_the_script_makes_them():
    def common(text):
        return [row for row in text.split("\n") if row.split("\t")[0] in COMMON]

    assert common(TABLE.read_text(encoding="utf-8")) == common(table(COMMON))


def test_every_case_of_keystrokes_holds_for_text_that_comes_at_once():
    for name, keys, expected in keystroke_cases(A, B):
        text = "".join(character for character, _ in keys)
        assert scans(read_text(text, Known(), Source.TYPED, layouts=True)) == expected, name


def test_an_arabic_key_may_type_two_letters():
    arabic = next(layout for layout in layouts() if layout.name == "ara")
    code = next(code for code in CARDS if {"B", "G", "T"} <= set(code))
    text = from_table(arabic, code).replace("\ufef5", "لآ").replace("\ufef7", "لأ").replace("\ufef9", "لإ")
    assert len(text) > codes.LENGTH and scans(play(text)) == [code]


@given(st.sampled_from(CARDS), st.integers(0, 15), st.integers(1, 6), st.sampled_from(WHOLE_LAYOUTS[:60]), endings)
def test_a_code_that_lost_letters_blames_the_reader_and_spoils_nothing(code, place, lost, layout, ending):
    decoded = play(from_table(layout, code[:place] + code[place + lost :]) + ending, 3.0, B + "\r")
    assert [type(each) for each in decoded] == [Garbled, Scan] and scans(decoded) == [B]


@pytest.mark.parametrize(
    ("sent", "fault"),
    [("そこしはきくまのりみせすとかひ", Fault.LAYOUT), ("\ufffdq", Fault.NOT_TEXT), (A[:9], Fault.LETTERS_LOST)],
)
def test_what_cannot_be_recovered_names_its_cause(sent, fault):
    assert play(sent + "\r") == [Garbled(sent, Source.WEDGE, fault)]


def test_a_damaged_code_among_stored_ones_is_reported():
    assert [type(each) for each in play(A + CARDS[2][1:] + B)] == [Scan, Scan, Garbled]


@pytest.mark.parametrize("text", ["WIFI:S:Hall B;;", "4006381333931", "https://example.org/a", FOREIGN, A[:-1] + "B"])
def test_what_was_read_well_and_is_no_card_is_passed_on(text):
    assert play("]Q1" + text + "\r\n") == [Scan(text, Source.WEDGE)]


def test_a_scan_over_the_limit_is_dropped_and_the_next_one_works():
    assert scans(play("7" * (MAX_SCAN + 1) + "\rNEXT\r", gap=0)) == ["NEXT"]
    assert scans(play("7" * MAX_SCAN + "\r", gap=0)) == ["7" * MAX_SCAN]
    assert split_lines("x" * (MAX_SCAN + 1) + "\r]Q1NEXT") == ["NEXT"]


@given(st.text(), st.booleans(), st.booleans())
def test_after_any_noise_the_next_scan_is_read(noise, in_field, serial):
    assert scans(play(noise, A, own=["1234"], in_field=in_field, serial=serial))[-1] == A


def test_an_f_key_in_a_scan_is_stray_but_one_in_a_flood_that_stalls_is_a_persons():
    for characters, stray in ((20, True), (2 * MAX_SCAN, False)):
        keys = StrayKeys()
        for number in range(characters):
            keys.character(at := number // 400 * 0.2, ending=False)
        assert keys.is_stray(at, function_key=True, control=False, escape=False) == stray


# Own codes

own_sets = st.lists(st.text("12YZAQ-", min_size=4, max_size=6), min_size=1, max_size=30, unique=True)


@settings(max_examples=400)
@given(own_sets, st.data(), st.sampled_from([QUICK, 0.03, SLOW]), st.sampled_from(["\r", "\r\n", ""]), st.booleans())
def test_an_own_code_never_counts_as_another_card(own, data, gap, ending, serial):
    own = list(dict.fromkeys([*own, *(code[1:] for code in own), *(code[:-1] for code in own)]))
    layout = data.draw(st.sampled_from([each for each in layouts() if each.name in COMMON]))
    code = data.draw(st.sampled_from(own))
    sent = code if serial else from_table(layout, code)
    decoded = play(*stalled(sent + ending, data.draw(stalls)), own=own, gap=gap, serial=serial, us=True)
    assert scans(decoded) in ([], [code])


@needs_xkb
@pytest.mark.parametrize("layout", ["us", "de", "ch", "cz", "hu", "fr", "be", "ru"])
@pytest.mark.parametrize("caps", [False, True])
def test_own_codes_with_digits_and_punctuation_work(layout, caps):
    own = ["YETI7", "HV-7788", "A/1.Z", "https://example.org/c?id=50&x_y", *map(str, range(1000, 1300))]
    staff = Staff(own)
    for code in own[:4] + own[4::7]:
        for prefix in ("", "]Q1"):
            assert staff.scan(under(layout, prefix + code, caps), code) == code
    assert staff.questions <= 4


@pytest.mark.parametrize(("layout", "shown", "other"), [("us", "Y1042", "Z1042"), ("de", "Y1042", "Z1042"),
    ("us(dvorak)", "D104", "E104"), ("us(colemak)", "D104", "S104"), ("us", "B-", "B6")])  # fmt: skip
@pytest.mark.parametrize("first", [None, A, "HV-001"])
@pytest.mark.parametrize("foreign", [True, False])
def test_no_code_counts_as_another_through_a_layout_that_nothing_has_shown(layout, shown, other, first, foreign):
    staff, keyboard = Staff(["HV-001", other] + ([] if foreign else [shown])), layout_called(layout)
    if first:
        assert staff.scan(from_table(keyboard, first), first) == first
    for _ in range(2):
        assert staff.scan(from_table(keyboard, shown), shown) != other


@settings(max_examples=150)
@given(st.sampled_from(layouts()), st.lists(st.text("ADEQSYZ", min_size=2, max_size=2), min_size=6, unique=True))
def test_under_any_layout_a_foreign_card_of_the_same_series_never_counts(layout, letters):
    series = [each + "104" for each in letters]
    own, staff = series[::2], Staff(series[::2])
    for code in series:
        text = from_table(layout, code)
        if len(text) == len(code) and layout.readings(text) == [code.lower()]:
            assert staff.scan(text, code) not in set(own) - {code}


@pytest.mark.parametrize("layout", ["us", "gb", "de", "fr", "us(dvorak)"])
@pytest.mark.parametrize("series", ["HV-{:03}", "{:04}", "https://example.org/c/{}", "random"])
def test_an_ordinary_booth_is_asked_only_a_few_times(layout, series):
    chance, keyboard = random.Random(0), layout_called(layout)
    own = [series.format(number) for number in range(100)]
    if series == "random":
        own = ["".join(chance.choices(string.ascii_uppercase + string.digits, k=8)) for _ in own]
    staff = Staff(own)
    assert [staff.scan(from_table(keyboard, code), code) for code in own] == own
    assert staff.questions <= (5 if series == "random" else 1)


def test_a_laptop_that_is_switched_to_another_layout_is_asked_again_and_then_works():
    own = ["YETI7", "YETI8"]
    staff = Staff(own)
    for layout in map(layout_called, ["us", "de", "us(dvorak)", "us"]):
        before = staff.questions
        assert [staff.scan(from_table(layout, code), code) for code in own] == own
        assert staff.questions == before + 1


@pytest.mark.parametrize(("text", "own"), [("Y1042", ["Z1042"]), ("E104", ["D104", "E104"])])
def test_piped_text_is_not_read_through_a_layout_that_nothing_has_shown(text, own):
    assert read_text(text, Known(*own), Source.TYPED, layouts=True) == [Ambiguous(text, Source.TYPED, tuple(own))]


def test_piped_text_counts_as_it_is_unless_another_card_fits_and_a_checked_code_rules_that_out():
    known = Known("HV-001", "D104", "E104", *map(str, range(1000, 9999)))
    for text in ("HV-001\n3456", f"{A}\nE104"):
        assert scans(read_text(text, known, Source.TYPED, layouts=True)) == text.split()


def test_a_code_that_is_typed_by_hand_needs_no_question_and_shows_no_layout():
    decoded = play(*by_hand("Z1042\r"), 1.0, "Z1042\r", own=["Z1042"])
    assert decoded == [Scan("Z1042", Source.TYPED), Ambiguous("Z1042", Source.WEDGE, ("Z1042",))]


def test_a_dead_key_and_its_letter_arrive_as_one():
    assert Staff(["id=e5"]).scan("idé5", "id=e5") == "id=e5"


@pytest.mark.parametrize(
    ("steps", "own"), [(["1", 0.12, "1234\r"], ("11234", "1234")), (["ZETI7\r"], ("YETI7", "ZETI7"))]
)
def test_two_cards_that_fit_are_asked_about_and_one_alone_counts(steps, own):
    assert [each.codes for each in play(*steps, own=own, us=True)] == [own]
    assert scans(play(*steps, own=own[1:], us=True)) == [own[1]]


def test_a_serial_reader_has_no_layout():
    assert scans(play("ZETI7\r", own=["YETI7", "ZETI7"], serial=True)) == ["ZETI7"]


@pytest.mark.parametrize("gap", [QUICK, SLOW])
@pytest.mark.parametrize("steps", [["YE", 3.0, "TI7\r"], ["YETI7"], ["*YETI7#\r"], ["7", 0.5, "YETI7\r"]])
def test_an_own_code_survives_a_stall_no_ending_signs_and_a_stray_key(steps, gap):
    assert scans(play(*steps, own=["YETI7"], gap=gap, us=True)) == ["YETI7"]


def test_a_likeness_is_asked_about_and_never_counted():
    for sent in ("sYETI7\r", "F>YC7\r"):  # a letter as a prefix, and Dvorak
        assert play(sent, own=["YETI7"]) == [Ambiguous(sent.strip(), Source.WEDGE, ("YETI7",))]
    assert scans(play("12345\r", own=["1234"])) == ["12345"]


def test_a_checked_code_shows_the_layout_of_the_own_codes_after_it():
    dvorak = A.translate(str.maketrans(codes.LETTERS, "XJEUIDHTNBLPOYKQ"))
    assert play(dvorak + "\r", 1.0, "JAY1\r", own=["CAT1", "JAY1"])[-1].codes == ("CAT1", "JAY1")


def test_a_checked_codes_prefix_is_never_a_card():
    assert scans(play("1" + A + "2\r", own=["1", "2"])) == [A]


# People


def test_a_typed_slip_is_no_scan_and_no_part_of_it_counts():
    assert play(*by_hand("91234\r"), own=["1234", "34"])[-1] in (TypedLine("91234", True), TypedLine("91234", False))
    assert play(*by_hand("11234\r"), own=["11234", "1234"]) == [Scan("11234", Source.TYPED)]


def test_a_field_gets_typing_and_an_input_methods_phrase():
    assert play("東京コミコン", 0.1, "\r", in_field=True) == [Typed("東京コミコン"), EmptyLine("\r")]
    assert play("a", 0.2, "the\t", in_field=True) == [Typed("a"), Typed("the"), EmptyLine("\t")]


def test_a_field_gets_the_syllable_that_an_input_method_commits_with_tab_but_no_short_own_code():
    assert play("서", 0.5, "울\t", in_field=True) == [Typed("서"), Typed("울"), EmptyLine("\t")]
    assert play('é"\r', own=["23"], in_field=True) == [Ambiguous('é"', Source.WEDGE, ("23",))]  # on AZERTY


def test_a_field_gets_a_phrase_that_is_pasted_as_keys_but_no_card_that_lacks_an_ending():
    for phrase in ("Wrong representation", "Достопримечательности Москвы"):
        assert play(phrase, in_field=True) == [Typed(phrase)]
    for scan in (A[:-2], f"ID: {A}", f"ID: {FOREIGN}"):
        assert [type(each) for each in play(scan, in_field=True)] in ([Scan], [Garbled])


def test_a_field_gives_back_a_stalled_code():
    assert play(A[:7], 0.6, A[7:] + "\t", in_field=True) == [Typed(A[:7]), Retracted(A[:7]), Scan(A, Source.WEDGE)]


@pytest.mark.parametrize(("after_noise", "stray"), [(1, True), (6, False)])
def test_a_lone_control_key_soon_after_bytes_that_were_no_text_is_stray(after_noise, stray):
    keys = StrayKeys()
    keys.noise(100)
    assert keys.is_stray(100 + after_noise, function_key=False, control=True, escape=False) is stray
