from scanner.camera.presence import MAX_CODES, Presence
from tests.support.kiosk import look


def watch(presence, start, seconds, *texts):
    """The codes that were fresh in any frame."""
    frames = [look(start + n / 10, *texts) for n in range(round(seconds * 10))]
    return {sighting.text for frame in frames for sighting in presence.observe(frame)}


def test_a_card_set_aside_is_ignored_until_three_seconds_out_of_view():
    presence = Presence()
    presence.set_aside(["a"])
    assert watch(presence, 0, 60, "A", "B") == {"B"}
    watch(presence, 60, 2.8)
    assert watch(presence, 62.8, 1, "A") == set()
    watch(presence, 63.8, 3.2)
    assert watch(presence, 67, 1, "A") == {"A"}


def test_time_without_frames_is_not_time_out_of_view():
    presence = Presence()
    presence.set_aside(["A"])
    watch(presence, 0, 1, "A")
    watch(presence, 100, 0.2)
    assert watch(presence, 100.2, 1, "A") == set()


def test_a_new_screen_is_offered_what_was_taken_but_not_what_was_set_aside():
    presence = Presence()
    presence.take("A")
    presence.set_aside(["B"])
    presence.offer_to("the duel")
    assert watch(presence, 0, 1, "A", "B") == {"A"}


def test_with_no_camera_only_the_latest_codes_are_remembered():
    presence = Presence()
    presence.set_aside(map(str, range(MAX_CODES + 5)))
    assert [n for n in range(MAX_CODES + 5) if not presence.is_set_aside(str(n))] == [0, 1, 2, 3, 4]
