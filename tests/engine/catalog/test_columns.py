"""Which column is which, in what encoding, and whether a code could be guessed."""

import random
import uuid

import pytest

from engine import codes
from engine.card_sets import card_set
from engine.catalog.card_list import ListFile, ListRefused, read_rows
from engine.catalog.guessable import guessable_code
from engine.errors import BoothError
from tests.support.shell import INPUTS

TRAPS = INPUTS / "card-lists" / "traps"
HEROES = card_set("heroes")
FOUR = "name,team,symbol,points"


@pytest.fixture
def read(tmp_path):
    def read(text, encoding=None, game="heroes", **columns):
        path = TRAPS / text if "\n" not in text else tmp_path / "list.csv"
        if "\n" in text:
            path.write_text(text, encoding="utf-8")
        return read_rows(ListFile(path, card_set(game), None, encoding, columns).header(), tmp_path)

    return read


def test_the_usual_other_names_are_understood_and_a_column_of_symbols_is_offered(read):
    with pytest.raises(ListRefused, match=r"'Suit' holds rock.*--column symbol=Suit") as refused:
        read("other-names.csv")
    assert refused.value.count == 1
    (row,) = read("other-names.csv", symbol="suit").rows
    assert (row.design.name, row.design.team, row.design.points, row.copies) == ("Ant", "heroes", 5, 20)


def test_a_usual_name_gives_way_to_the_fields_own(read):
    cards = read(f"Title,{FOUR},Value,Description,Flavor Text\nThe Brave,Ant,hero,rock,5,9,Long,Short")
    design = cards.rows[0].design
    assert (design.name, design.points, design.text) == ("Ant", 5, "Short")
    assert "The column 'Description' was not used." in cards.notes


def test_quantities_under_another_name_are_a_question(read):
    with pytest.raises(ListRefused, match="'Duplication' holds 10, 6"):
        read("copies-under-another-name.csv")
    assert read("copies-under-another-name.csv", copies="Duplication").cards == 16
    assert read("copies-under-another-name.csv", copies="").cards == 2


@pytest.mark.parametrize(("heading", "values"), [("", "3 4"), ("Print", "x2 x3"), ("Number", "2 2 TBD")])
def test_so_are_quantities_however_they_are_written(read, heading, values):
    with pytest.raises(ListRefused, match="Are those the copies"):
        read(f"{heading},{FOUR}\n" + "".join(f"{value},A,hero,rock,1\n" for value in values.split()))


@pytest.mark.parametrize(("heading", "values"), [("#", "7 9"), ("Order", "1 2 3 4"), ("Notes", "a b"), ("Done", "1 1")])
def test_row_numbers_and_words_are_no_quantities(read, heading, values):
    cards = read(f"{heading},{FOUR}\n" + "".join(f"{value},A,hero,rock,1\n" for value in values.split()))
    assert cards.notes == [f"The column '{heading}' was not used."]


def test_a_location_for_each_card_is_a_question_and_batches_have_a_limit(read):
    rows = "".join(f"A,hero,rock,1,Planet {n}\n" for n in range(501))
    with pytest.raises(ListRefused, match="Is that where the cards go"):
        read(f"{FOUR},Location\n{rows}")
    with pytest.raises(BoothError, match="limit of 500 batches"):
        read(f"{FOUR},Location\n{rows}", batch="Location")


def test_a_header_error_names_the_columns_and_comes_with_the_rows_errors(read):
    with pytest.raises(ListRefused) as refused:
        read("name,symbol,points\nA,rock,2.5\nB,lizard,1")
    assert refused.value.causes[:2] == ["Row 1 has the columns: name, symbol, points.", "The column 'team' is missing."]
    assert [(problem.row, problem.column) for problem in refused.value.problems] == [(2, "points"), (3, "symbol")]


def test_a_header_in_another_language_is_found_under_its_title(read):
    text = "Nos cartes;;;\nNom;Camp;Signe;Valeur\nFourmi;hero;rock;5"
    with pytest.raises(ListRefused, match="Row 2 has the columns: Nom, Camp, Signe, Valeur") as refused:
        read(text)
    assert all(f"--column {offer}" in str(refused.value) for offer in ("name=Nom", "team=Camp", "points=Valeur"))
    assert read(text, name="Nom", team="Camp", symbol="Signe", points="column D").rows[0].design.points == 5


@pytest.mark.parametrize(
    ("columns", "cause"),
    [({"colour": "x"}, "no field 'colour'"), ({"copies": "Many"}, "no column 'Many'"), ({"team": ""}, "'team'")],
)
def test_a_column_that_cannot_be_as_it_was_said_is_refused(read, columns, cause):
    with pytest.raises(BoothError, match=cause):
        read(f"{FOUR}\nA,hero,rock,1", **columns)


def test_an_error_that_a_spreadsheet_saved_as_text_is_refused(read):
    with pytest.raises(ListRefused, match="Row 2, column name: the cell shows the error #REF!"):
        read(f"{FOUR}\n#REF!,hero,rock,1")


@pytest.mark.parametrize(
    ("game", "head", "row"),
    [
        ("heroes", FOUR, "A,hero,rock,1"),
        ("powerverse", "name,class,attribute,attack bonus,ability", "A,defender,wits,1,"),
        ("tf2", "name,kind,class,speed,health,melee", "A,teammate,scout,5,5,2"),
    ],
)
def test_every_game_takes_the_columns_for_a_cards_look(read, game, head, row):
    design = read(f"{head},Rarity,Illustrator,Cut\n{row},Rare,Ada,top", game=game, crop="Cut").rows[0].design
    assert (design.rarity, design.artist, design.crop) == ("Rare", "Ada", "top")


def test_text_keeps_its_lines_and_the_digest_that_the_first_release_gave_it(read):
    cards = read("multi-line.csv")
    assert cards.rows[0].design.text == "12 HP\n2 ATK\nDraw a card"
    assert cards.digest == "2d3b637aadab9c8fe1a28577aac882f4cbb671100c005056b90061508842ee46"


@pytest.mark.parametrize(("name", "second"), [("windows-1252", "Señor Çà"), ("mac-roman", "La Fée Noire")])
def test_the_encoding_is_named_and_another_can_be_chosen(read, name, second):
    assert read(f"{name}.csv").notes[0].startswith("The file was read as ")
    chosen = read(f"{name}.csv", encoding=name)
    assert chosen.rows[1].design.name == second and name in chosen.notes[0]


@pytest.mark.parametrize(("encoding", "cause"), [("utf-8", "not readable text in utf-8"), ("zip", "no encoding")])
def test_an_encoding_that_does_not_fit_is_refused(read, encoding, cause):
    with pytest.raises(BoothError, match=cause):
        read("windows-1252.csv", encoding=encoding)


NAMES = ["Captain Comet", "Doctor Dusk", "Origami Scout", "Cobble Kid"]


@pytest.mark.parametrize(
    "own",
    [
        ["HV-001"],
        [f"HV-{n:03}" for n in range(60)],
        [f"https://cards.example/2026/k8Zq31xPw/{n}?from=card" for n in range(500)],
        [str(4006381333900 + 7 * n) for n in range(60)],
        [f"{n:03}-{name.replace(' ', '')}" for n, name in enumerate(NAMES)],
        ["apple", "banana", "tomato", "lemonade"],
        [*(uuid.UUID(int=random.Random(n).getrandbits(128)).hex for n in range(20)), "42"],
    ],
)
def test_catalogue_numbers_are_guessable_however_long(own):
    assert guessable_code((code, NAMES[n % 4]) for n, code in enumerate(own)) in own


@pytest.mark.parametrize("cards", [1, 9, 15_000])
def test_random_codes_are_not(cards):
    draw = random.Random(cards)
    for make in (
        codes.new_code,
        lambda: "".join(draw.choices("ABCDEFGHJKLMNPQRSTUVWXYZ23456789", k=10)),
        lambda: f"https://cards.example/{uuid.UUID(int=draw.getrandbits(128))}",
    ):
        assert guessable_code((make(), "Ant") for _ in range(cards)) is None
