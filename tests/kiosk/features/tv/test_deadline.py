from datetime import datetime

import pytest

from kiosk.features.tv.deadline import deadline

THURSDAY = datetime(2027, 3, 4, 9)


@pytest.mark.parametrize(
    ("words", "day", "hour", "minute"),
    [
        ("Sunday 3 pm", 7, 15, 0),
        ("3:30PM on Sun.", 7, 15, 30),
        ("Sunday 7 March, 11.15 a.m.", 7, 11, 15),
        ("sunday 12:30 pm", 7, 12, 30),
        ("Sat 15:00", 6, 15, 0),
        ("Monday noon", 8, 12, 0),
        ("Sunday 12:00 noon", 7, 12, 0),
        ("Saturday at midnight", 7, 0, 0),
        ("Thursday 08:00", 4, 8, 0),
        ("Wednesday 6 pm", 3, 18, 0),
        ("Sonntag, 2027-03-21 15:00", 21, 15, 0),
    ],
)
def test_a_day_and_a_time_are_read_as_people_write_them(words, day, hour, minute):
    assert deadline(words, THURSDAY) == datetime(2027, 3, day, hour, minute)


@pytest.mark.parametrize(
    "words",
    ["", "3 pm", "Sunday", "Sunday 3:00", "Sat or Sun 3 pm", "Sunday 3 pm, or 4 pm", "2027-02-31 15:00", "sunset 6 pm"],
)
def test_words_that_leave_a_doubt_give_no_countdown(words):
    assert deadline(words, THURSDAY) is None


def test_a_time_that_has_just_passed_is_not_taken_for_next_weeks():
    assert deadline("Sunday 11 pm", datetime(2027, 3, 8, 1)) == datetime(2027, 3, 7, 23)
