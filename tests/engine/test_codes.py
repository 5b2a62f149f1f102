import subprocess
import sys

from hypothesis import given
from hypothesis import strategies as st

from engine import codes
from engine.words import clean_line
from tests.support.shell import ROOT

PRINTED = "CVDKCPLNDBPVKXHD"  # from a sheet of format 1


def test_a_printed_code_stays_valid_in_any_case_and_grouping():
    assert all(map(codes.checks_out, [PRINTED, PRINTED.lower(), codes.grouped(PRINTED), "CVDK-CPLN-DBPV-KXHD"]))


def test_any_wrong_letter_or_swap_of_neighbours_fails_the_check():
    for code in [PRINTED, *(codes.new_code() for _ in range(50))]:
        wrong = {code[:n] + letter + code[n + 1 :] for n in range(16) for letter in codes.LETTERS}
        swapped = {code[:n] + code[n + 1] + code[n] + code[n + 2 :] for n in range(15)}
        assert {text for text in wrong | swapped if codes.checks_out(text)} == {code}


def test_eleven_letters_of_a_new_code_are_random():
    made = [codes.new_code() for _ in range(2000)]
    assert [len({code[n] for code in made}) for n in range(12)] == [1] + [16] * 11


def test_no_seed_foretells_a_new_code():
    script = "import random; from engine import codes; random.seed(0); print(codes.new_code())"
    assert len({subprocess.check_output([sys.executable, "-c", script], cwd=ROOT) for _ in range(2)}) == 2


@given(st.text())
def test_other_text_is_never_a_code(text):
    assert not codes.checks_out(text)
    assert "\x1b" not in clean_line(text + "\x1b[2J")
