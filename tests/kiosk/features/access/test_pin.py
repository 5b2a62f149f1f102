import pytest

from engine.errors import BoothError, NewerFormat
from kiosk.features.access import pin
from kiosk.features.players.mode import leave_to_players, left_to_players
from tests.support.lead import PIN, give_pin


@pytest.fixture(autouse=True)
def quick_hash(monkeypatch):
    monkeypatch.setattr(pin, "ROUNDS", 10)


def fail(lock, stored, times):
    for _ in range(times):
        with pytest.raises(BoothError, match="Wrong PIN"):
            lock.open("0000", stored)


def test_the_pin_is_in_the_log_only_as_a_salted_hash(empty_booth):
    give_pin(empty_booth, "918273645546")
    assert "918273645546" not in "".join(entry.model_dump_json() for entry in empty_booth.log.entries())
    assert pin.hash_pin("918273645546") != pin.stored_pin(empty_booth)


@pytest.mark.parametrize("typed", ["123", "1" * 13, "abcd", "12 34", "１２３４"])
def test_a_pin_is_four_to_twelve_digits(typed):
    with pytest.raises(BoothError, match="4 to 12 digits"):
        pin.hash_pin(typed)


def test_the_wait_grows_survives_a_restart_and_holds_back_the_right_pin_too(laptop):
    now, stored = [1000.0], pin.hash_pin(PIN)

    def restarted():
        return pin.PinLock(laptop, lambda: now[0])

    fail(restarted(), stored, 3)
    waits = []
    for _ in range(8):
        with pytest.raises(BoothError, match="Too many"):
            restarted().open(PIN, stored)
        waits.append(restarted().wait(stored))
        now[0] += waits[-1]
        fail(restarted(), stored, 1)
    assert waits == [5, 10, 20, 40, 80, 160, 300, 300]
    now[0] = 0  # the clock was put back
    assert restarted().wait(stored) == 300
    now[0] += 300
    restarted().open(PIN, stored)
    fail(restarted(), stored, 3)


def test_a_new_pin_ends_the_wait(laptop):
    lock = pin.PinLock(laptop)
    fail(lock, pin.hash_pin(PIN), 3)
    assert lock.wait(pin.hash_pin(PIN)) == 0


def test_a_first_pin_never_overrides_one_that_arrived_meanwhile(empty_booth):
    give_pin(empty_booth)
    with pytest.raises(BoothError, match="elsewhere"):
        pin.set_pin(empty_booth, pin.hash_pin("1111"), replacing=None)


def test_a_newer_hash_is_refused(laptop):
    with pytest.raises(NewerFormat):
        pin.PinLock(laptop).open(PIN, "2$anything")


def test_players_mode_needs_a_pin_first(empty_booth):
    with pytest.raises(BoothError, match="PIN"):
        leave_to_players(empty_booth)
    assert not left_to_players(empty_booth)
