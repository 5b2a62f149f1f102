import pypdfium2
import pytest
import zxingcpp

from tests.support.pictures import render
from tests.support.printing import page_count


def text_of(pdf):
    with pypdfium2.PdfDocument(pdf) as document:
        return " ".join(word for page in document for word in page.get_textpage().get_text_range().split())


def test_simulate_shows_endings_length_edge_and_cards_and_repeats_with_its_seed(shell):
    call = "simulate", "powerverse", "--games", 40, "--mode", "hard"
    result = shell.json(*call)
    assert sum(result["endings"].values()) == sum(result["wins"].values()) == 40
    titles = [next(iter(rows[0])) for rows in result["findings"]]
    assert titles == ["Game length", "First-player edge", "Strongest cards", "Weakest cards"]
    assert shell.json(*call) == result != shell.json(*call, "--seed", 1)


def test_the_starter_deck_prints_with_its_abilities_and_every_code_reads(shell, empty_booth, tmp_path):
    (tmp_path / "deck.csv").write_text(shell.run("cards", "starter", "powerverse").stdout)
    assert shell.json("cards", "import", tmp_path / "deck.csv", "--game", "powerverse")["cards"] == 60
    shell.run("cards", "print", pdf := tmp_path / "deck.pdf")
    read = {code.text for page in range(7) for code in zxingcpp.read_barcodes(render(pdf, page))}
    assert read == {card.code for card, _ in empty_booth.ledger.cards()}
    for words in ("Inspector Drizzle", "+3 against Tech.", "DIRECTOR BONUS", "Opponent draws 2."):
        assert words in text_of(pdf)


def test_long_rules_print_whole_beside_the_longest_text(shell, empty_booth, tmp_path):
    cell = "opponent minus 2 against hero or speed while behind; when it loses: opponent discards 2 at random"
    row = f"Long,tech,wits,1,{cell}; players: {'Sing a song. ' * 9},{cell},{'Flavour. ' * 33}"
    (tmp_path / "deck.csv").write_text(f"name,class,attribute,attack bonus,ability,director bonus,text\n{row}\n")
    shell.run("cards", "import", tmp_path / "deck.csv", "--game", "powerverse")
    shell.run("cards", "print", pdf := tmp_path / "deck.pdf")
    [(card, _)], printed = empty_booth.ledger.cards(), "".join(text_of(pdf).split())
    assert all("".join(rule.split()) in printed for rule in (card.design.ability_text, card.design.director_text))


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_the_map_prints_every_place_and_its_tokens_without_an_event(shell, tmp_path, paper):
    shell.run("powerverse", "map", pdf := tmp_path / "map.pdf", "--paper", paper)
    for place in ("BATTLE ARENA", "DIRECTOR SEAT", "LOCKDOWN", "ACTION DECK", "KNOCKOUT BAR", "I LEAD"):
        assert place in text_of(pdf)


def test_the_map_never_overwrites_another_kind_of_file(shell, tmp_path):
    (tmp_path / "cards.csv").write_text("mine")
    shell.run("powerverse", "map", tmp_path / "cards.csv", exits=2)
    assert (tmp_path / "cards.csv").read_text() == "mine"


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_the_rule_book_has_three_pages_and_two_aids_and_needs_no_event(shell, tmp_path, paper):
    pdf = tmp_path / "rules.pdf"
    assert shell.json("print", "powerverse-rules", pdf, "--paper", paper) == {"file": str(pdf)}
    text = text_of(pdf)
    assert page_count(pdf) == 4 and text.count("PLAYER’S AID") == 2
    assert "the loser draws 4 cards" in text and "Opponent skips a turn." in text
    assert not zxingcpp.read_barcodes(render(pdf, 0))
