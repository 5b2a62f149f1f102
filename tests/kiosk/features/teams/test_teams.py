import colorsys
from contextlib import ExitStack, suppress

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from engine.card_sets import card_set, card_set_for
from engine.cards import Team
from engine.catalog.card_list import starter_list
from engine.colours import channels
from engine.emblems import Emblem
from engine.errors import BoothError
from engine.store.log import Author, Log
from engine.tally.entries import EventCreated, Setting
from engine.tally.series import Head
from engine.teams import STANDARD_TEAMS, TeamStyle
from kiosk.app.linux_console import in_console_colours, load_palette
from kiosk.core.booth import Booth
from kiosk.core.laptop import Laptop
from kiosk.features.cards.styling import restyle
from kiosk.features.closing import closing
from kiosk.features.events.starting import inherit, inheritance_from
from kiosk.features.teams.changing import change_teams
from kiosk.features.teams.ui.screen import TeamsScreen
from kiosk.printing.look import PrintStyle, colours_in_print, look_of
from kiosk.ui.palette import INK, PANEL, PAPER, THEME
from tests.support.card_lists import read_card_list
from tests.support.laptops import exchange, joined
from tests.support.legibility import contrast, distance, unsafe_glyphs

FIRST, SECOND = Team


def both(first, second):
    return {FIRST: first, SECOND: second}


@pytest.mark.parametrize(
    ("names", "first", "second"),
    [
        (("Pirates", "Ninjas"), ["pirate", " PIRATES ", "hero", "Heroes", "blue"], ["Ninja", "villian", "red"]),
        (("The Wolves", "Team Fairies"), ["wolf", "the wolves"], ["fairy", "Fairies"]),
        (("Fox", "Mice"), ["foxes"], ["mouse"]),
        (("Red", "Blue"), ["red", "Reds", "hero"], ["blue"]),
        (("C++", "C#"), ["c++"], ["C#"]),
        (("海賊", "Ниндзя"), ["海賊"], ["НИНДЗЯ"]),
        (("🐱", "🐶"), ["🐱"], ["🐶"]),
    ],
)
def test_a_team_is_known_by_its_name_singular_or_plural_and_by_its_old_one(empty_booth, names, first, second):
    teams = change_teams(empty_booth, both(*names))
    assert [*map(teams.parse, first + second)] == [FIRST] * len(first) + [SECOND] * len(second)
    for other in ("", "c", "s", "Vikings"):
        with pytest.raises(ValueError, match="is not one of"):
            teams.parse(other)


def test_red_no_longer_means_the_second_team_once_the_first_is_red(empty_booth):
    teams = change_teams(empty_booth, colours=both("red", "blue"))
    with pytest.raises(ValueError, match="'red' is not one of"):
        teams.parse("red")


@pytest.mark.parametrize(
    ("names", "reason"),
    [
        (both("Ninjas", "Pirates"), "never changes sides"),
        ({SECOND: "pirate"}, "never changes sides"),
        ({SECOND: "Sailors"}, "never changes sides"),
        ({FIRST: "Villain"}, "never changes sides"),
        (both("Cat", "CATS"), "too alike"),
        ({FIRST: " \u200d"}, "Give each team a name"),
        ({FIRST: "x" * 17}, "too long"),
        ({FIRST: "海" * 9}, "too long"),
    ],
)
def test_a_name_that_could_send_points_to_the_wrong_team_or_does_not_fit_is_refused(empty_booth, names, reason):
    change_teams(empty_booth, {FIRST: "Sailors"})
    before = change_teams(empty_booth, both("Pirates", "Ninjas"))
    with pytest.raises(BoothError, match=reason):
        change_teams(empty_booth, names)
    assert empty_booth.ledger.teams == before and before.parse("sailor") is FIRST


@pytest.mark.parametrize("colours", [("red", "green"), ("orange", "green"), ("brown", "green"), ("teal", "black")])
def test_colours_that_colour_blind_people_confuse_are_refused(empty_booth, colours):
    with pytest.raises(BoothError, match="look alike"):
        change_teams(empty_booth, both("Cats", "Dogs"), both(*colours))
    with pytest.raises(BoothError, match="look alike"):
        restyle(empty_booth, colours=both(*colours))
    assert empty_booth.ledger.teams == STANDARD_TEAMS


@pytest.mark.parametrize("colours", [("blue", "orange"), ("purple", "green"), ("red", "black"), ("dark blue", "gold")])
def test_colours_that_everybody_tells_apart_are_kept(empty_booth, colours):
    assert all(map(change_teams(empty_booth, colours=both(*colours)).recoloured, Team))


def test_the_teams_need_different_emblems_and_every_emblem_has_a_sign_of_its_own(empty_booth):
    with pytest.raises(BoothError, match="its own emblem"):
        change_teams(empty_booth, emblems={FIRST: Emblem.MASK})
    signs = "".join(emblem.sign for emblem in Emblem)
    assert len(set(signs)) == len(Emblem) and not unsafe_glyphs(signs)


def test_any_colour_is_legible_among_256():
    for hue in range(24):
        for lightness, saturation in ((0, 0), (1, 0), (0.15, 1), (0.5, 1), (0.5, 0.3), (0.85, 1)):
            colour = bytes(round(255 * v) for v in colorsys.hls_to_rgb(hue / 24, lightness, saturation)).hex()
            style = TeamStyle(name="Any", colour=f"#{colour}", emblem=Emblem.CAT)
            assert contrast("#ffffff", style.fill) >= 4.5 and contrast(PAPER, style.fill) >= 3, colour
            assert min(contrast(style.text, ground) for ground in (INK, PANEL)) >= 4.5, colour
            assert distance(style.fill, THEME.surface) > 15, colour


def test_the_linux_console_loads_the_teams_colours_and_draws_with_them(empty_booth):
    teams = change_teams(empty_booth, colours=both("orange", "purple"))
    for team, place in ((teams.heroes, 1), (teams.villains, 4)):
        assert f"\x1b]P{place}{team.fill[1:]}" in load_palette(teams)
        assert in_console_colours("\x1b[48;2;{};{};{}m".format(*channels(team.fill)), teams) == f"\x1b[4{place}m"


def test_colours_that_a_release_kept_in_the_look_are_the_teams_until_they_are_set(empty_booth):
    ledger = empty_booth.ledger
    empty_booth.record(Setting(name="look", value=PrintStyle(colours={"heroes": "#008080"}).model_dump_json()))
    assert change_teams(empty_booth, {FIRST: "Cats"}).heroes.colour == "#008080"
    assert colours_in_print(ledger, look_of(ledger)) == {"heroes": "#008080"}
    change_teams(empty_booth, colours={FIRST: ""})
    assert colours_in_print(ledger, look_of(ledger)) == {}


def test_a_list_takes_the_names_and_gives_the_same_designs(empty_booth, tmp_path):
    cards = card_set_for("heroes", change_teams(empty_booth, both("=Pirates, Inc", "忍者")))
    assert "hero" not in cards.starter() and "villain" not in cards.starter()
    assert starter_list(cards).copies == starter_list(card_set("heroes")).copies
    (path := tmp_path / "list.csv").write_text("name,team,symbol,points\nA,Vikings,rock,1\n", encoding="utf-8")
    with pytest.raises(BoothError, match="Row 2, column team: 'Vikings' is not one of: =Pirates, Inc, 忍者"):
        read_card_list(path, cards)


def test_the_teams_reach_other_laptops_and_next_years_event(booth, tmp_path):
    teams = change_teams(booth, both("Cats", "Dogs"), both("purple", "green"), both(Emblem.CAT, Emblem.PAW))
    with joined(booth, "Desk 2") as other:
        exchange(booth, other)
        assert other.ledger.teams == teams
    with Booth.found(tmp_path / "next", booth.laptop, "Next Con") as new:
        inherit(new.folder, booth.laptop, inheritance_from(booth.folder, booth.laptop))
        assert new.ledger.teams == teams.without_former_names()


def test_only_the_one_holder_of_the_seal_changes_the_teams_once_it_has_every_earlier_change(booth):
    with joined(booth, "Desk 2") as other:
        change_teams(booth, both("Cats", "Dogs"))
        with pytest.raises(BoothError, match="Change the teams on Desk 1"):
            change_teams(other, both("Dogs", "Cats"))
        with pytest.raises(BoothError, match="Change the teams on Desk 1"):
            restyle(other, colours={FIRST: "teal"})
        restyle(other, reset=True)  # which leaves the teams as they are
        closing.take_seal(other)
        with pytest.raises(BoothError, match="Sync with Desk 1 and back"):
            change_teams(other, both("Dogs", "Cats"))
        booth.log.merge(list(other.log.entries()))
        booth.announce()
        other.log.merge([entry for entry in booth.log.entries() if entry.payload.kind != "setting"])
        with pytest.raises(BoothError, match="have not arrived"):
            change_teams(other, both("Dogs", "Cats"))
        exchange(booth, other)
        assert change_teams(other, {SECOND: "Hounds"}).title == "Cats vs Hounds"


LAPTOP = st.integers(0, 2)
STEPS = st.lists(st.tuples(st.sampled_from(["name", "take", "give", "hear"]), LAPTOP, LAPTOP), max_size=14)


@settings(max_examples=40)
@given(STEPS)
@example(
    [("take", 1, 0), ("take", 2, 0), ("hear", 0, 1), ("hear", 1, 0), ("name", 1, 0), ("hear", 2, 0), ("name", 2, 1)]
)
@example([("name", 0, 0), ("take", 1, 0), ("name", 1, 1)])
def test_no_name_is_ever_shown_for_both_teams_however_laptops_meet(laptop, tmp_path, steps):
    log = Log.create(None, [Author("Desk 0", "Desk 0").sign(EventCreated(name="Con"), head=Head())])
    log.db.run("UPDATE entries SET born_here = 1")
    with ExitStack() as stack:
        first = Booth(tmp_path, Laptop(laptop.home, "Desk 0", "Desk 0"), log)
        laptops = [stack.enter_context(each) for each in (first, joined(first, "Desk 1"), joined(first, "Desk 2"))]
        shown = set()
        for step, here, there in steps:
            booth = laptops[here]
            with suppress(BoothError):
                if step == "name":
                    shown.add(change_teams(booth, both(*("Cats", "Dogs")[:: -1 if there % 2 else 1])).title)
                elif step == "take":
                    closing.take_seal(booth)
                elif step == "give":
                    closing.give_seal(booth, closing.find_laptop(booth, f"Desk {there}"))
                else:
                    booth.log.merge(list(laptops[there].log.entries()))
                    booth.announce()
        assert len(shown) <= 1, shown


def test_the_starter_list_in_a_shell_has_any_names_and_imports(booth, shell, tmp_path):
    assert shell.run("cards", "starter", "heroes").stdout.startswith("name,")
    change_teams(booth, both("Féline", "犬"))
    text = shell.run("cards", "starter", "heroes").stdout
    assert text.startswith("\ufeffname,") and ",犬," in text and "hero" not in text
    (path := tmp_path / "cards.csv").write_text(text, encoding="utf-8")
    assert shell.json("cards", "import", path, "--again")["cards"] == 90


def test_a_pass_and_a_count_from_before_a_renaming_stay_with_their_team(booth, shell, cards, passes):
    shell.run("count", "--team", "heroes", cards[0].code)
    assert shell.json("teams", "--heroes", "Pirates", "--villains", "Ninjas", "--villains-colour", "orange") == {
        "heroes": "Pirates",
        "villains": "Ninjas",
        "colours": {"heroes": "#1f5fd6", "villains": "#ffa500"},
        "emblems": {"heroes": "shield", "villains": "mask"},
    }
    assert shell.json("count", "--pass", passes[0].code, cards[1].code)["team"] == "heroes"
    assert shell.json("count", "--team", "ninja", cards[2].code)["team"] == "villains"
    assert "Pirates or Ninjas" in shell.run("count", "--team", "vikings", cards[3].code, exits=2).stderr
    assert (booth.score().heroes, booth.score().villains) == (2, 1)


async def test_the_form_changes_the_teams_and_the_desk_follows(kiosk, booth, cards):
    async with kiosk() as driver:
        await driver.app.go(TeamsScreen())
        await driver.press("f5")
        await driver.shows("Its emblem")
        name, colour, *_ = driver.app.screen.query("Input")
        name.value, colour.value = "Pirates", "green"
        await driver.press("f5")
        await driver.shows("colour-blind")
        assert "Keep these" in driver.text
        colour.value = "teal"
        await driver.press("f5")
        await driver.shows("Heroes are now Pirates")
        await driver.press("escape")
        await driver.shows("F2 ☼ Pirates")
        await driver.press("f2")
        await driver.scan(cards[0].code)
        await driver.press("f5")
        await driver.shows("1 point for Pirates")
        assert driver.app.screen.query_one("#punch").styles.background.hex.lower() == booth.ledger.teams.heroes.fill
