from tests.support.own_codes import import_own_codes
from tests.support.shell import keystroke_cases


def test_count_reads_every_case_of_keystrokes(shell, booth):
    unused = [card.code for card, _ in booth.ledger.cards()]
    cases = [list(keystroke_cases(*unused[2 * n : 2 * n + 2]))[n] for n in range(len(list(keystroke_cases("", ""))))]
    sent = "".join(character for _, keys, _ in cases for character, _ in keys)
    listed = shell.json("count", "--team", "heroes", "-", stdin=sent)["cards"]
    assert listed == [{"code": code, "verdict": "counted"} for _, _, codes in cases for code in codes]


def test_an_own_code_in_doubt_changes_nothing_until_it_is_given_as_an_argument(shell, booth, tmp_path):
    import_own_codes(booth, tmp_path, "YETI7", "ZETI7", "1234")
    listed = shell.json("count", "--team", "heroes", "-", stdin="&é\"'\rZETI7\r")["cards"]
    assert listed == [{"code": "1234", "verdict": "counted"}, {"code": "ZETI7", "verdict": "misread"}]
    assert "may be YETI7 or ZETI7" in shell.run("flag", "-", stdin="ZETI7\r", exits=1).stderr
    assert shell.json("count", "--team", "heroes", "ZETI7")["cards"] == [{"code": "ZETI7", "verdict": "counted"}]


def test_count_reads_no_own_code_through_a_layout_that_nothing_has_shown(shell, booth, tmp_path):
    import_own_codes(booth, tmp_path, "Z1042", "D104", "E104")
    done = shell.json("count", "--team", "heroes", "-", stdin="Y1042\rE104\r")
    assert (done["points"], [card["verdict"] for card in done["cards"]]) == (0, ["misread", "misread"])
