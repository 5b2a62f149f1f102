import pypdfium2
import pytest
import zxingcpp

from engine.games.tf2.map_text import built_in_maps, parse_map
from kiosk.features.games.tf2.maps import event_maps, read_map
from kiosk.printing.sheets import Paper, print_sheets
from tests.support.tf2 import map_text, printed


def pages(path):
    with pypdfium2.PdfDocument(path) as pdf:
        return [page.get_textpage().get_text_range() for page in pdf]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_map_file_reads_the_same_however_it_was_saved(tmp_path, encoding):
    text = "name: Café Yard\n" + map_text("payload")
    (tmp_path / "map.txt").write_bytes(text.replace("\n", " \r\n\r\n").encode(encoding))
    assert read_map(tmp_path / "map.txt") == parse_map(text)


def test_one_bad_map_hides_no_good_one(tmp_path):
    (folder := tmp_path / "tf2-maps").mkdir()
    files = {
        "a.txt": b"\xff\x00\x89PNG" * 9,
        "b.txt": b"." * 30_000,
        "c.rtf": b"",
        "d.txt": f"name: {built_in_maps()[0].name.upper()}\n{map_text('arena')}".encode(),
        "e.txt": b"format: 7",
        "Yard.TXT": map_text("arena").encode(),
        ".DS_Store": b"",
    }
    for name, data in files.items():
        (folder / name).write_bytes(data)
    found = event_maps(tmp_path)
    assert found.boards[-1].name == "Yard" and len(found.boards) == len(built_in_maps()) + 1
    reasons = ["Line 1", "too large", "ends in .txt", "Another map", "newer Cardbooth"]
    assert all(reason in said for reason, said in zip(reasons, found.refused.values(), strict=True))


def test_an_organiser_copies_checks_lists_and_prints_a_map(shell, tmp_path):
    name = built_in_maps()[0].name
    (folder := shell.event / "tf2-maps").mkdir(parents=True)
    text = shell.run("tf2", "show", name.lower()).stdout.replace(name, "#panic() *Yard*")
    (folder / "good.txt").write_text(text)
    (folder / "bad.txt").write_text(text.replace("RR", "..").replace("\nR", "\n."))
    assert "bad.txt: Line 4: RED has no base" in shell.run("tf2", "check", *folder.iterdir(), exits=1).stderr
    listed = shell.json("tf2", "maps")
    assert listed["maps"][-1]["file"] == str(folder / "good.txt") and "no base" in listed["refused"][0]["reason"]
    assert shell.json("tf2", "print", tmp_path / "maps.pdf", "--paper", "letter")["sheets"] == len(listed["maps"]) + 1
    *maps, tokens = pages(tmp_path / "maps.pdf")
    assert all(each["name"] in page for each, page in zip(listed["maps"], maps, strict=True))
    assert [tokens.count(word) for word in ("SCOUT", "SPY", "SENTRY GUN", "INTEL", "POINT")] == [2, 2, 2, 2, 10]


def test_the_largest_map_prints_with_tokens_for_its_own_mode_alone(shell, tmp_path):
    (tmp_path / "big.txt").write_text("mode: payload\nR==========CB\n" + "R...........B\n" * 13)
    shell.run("tf2", "print", tmp_path / "map.pdf", tmp_path / "big.txt")
    board, tokens = pages(tmp_path / "map.pdf")
    assert "GOAL" in board and "CART" in tokens and "INTEL" not in tokens and "POINT" not in tokens


def test_simulate_plays_whole_matches_with_no_event(shell):
    played = shell.json("simulate", "tf2", "--mode", "payload", "--games", 12)
    assert set(played["endings"]) == {"payload", "defended"}
    assert played["wins"] == {"1": played["endings"]["defended"], "2": played["endings"]["payload"]}


def test_simulate_plays_a_short_form_and_counts_its_orders(shell):
    played = shell.json("simulate", "tf2", "--mode", "short-control-point", "--games", 12)
    [orders] = played["findings"][-1]
    assert played["endings"]["ahead"] and 30 < orders["Orders a match"] < orders["95% within"] <= orders["Most"] < 90


def test_the_starter_cards_print_with_their_figures_and_scan(empty_booth, tmp_path):
    red = printed(empty_booth)
    assert print_sheets(empty_booth.ledger, tmp_path / "cards.pdf", Paper.A4) == 8
    text = " ".join(" ".join(pages(tmp_path / "cards.pdf")).split())
    assert all(words in text for words in ("Raiders deck", "Wardens deck", "Roll a [4] die", "also deals 1", *red))
    with pypdfium2.PdfDocument(tmp_path / "cards.pdf") as pdf:
        read = {code.text for code in zxingcpp.read_barcodes(pdf[0].render(scale=2).to_pil())}
    assert read == {codes[0] for codes in list(red.values())[:9]}


def test_simulate_plays_on_a_named_map_or_a_file_in_that_maps_modes(shell, tmp_path):
    (tmp_path / "yard.txt").write_text(map_text("payload"))
    for given, name, mode in (
        ("canal street", "Canal Street", "intelligence"),
        (tmp_path / "yard.txt", "yard", "payload"),
    ):
        played = shell.json("simulate", "tf2", "--map", given, "--games", 2)
        assert (played["mode"], [row["Map"] for row in played["findings"][0]]) == (mode, [name])
    assert "short-payload" in shell.run("simulate", "tf2", "--map", "Ore Line", "--mode", "arena", exits=2).stderr
    assert "no map or file" in shell.run("simulate", "tf2", "--map", "Atlantis", exits=1).stderr


def test_teammates_have_one_back_and_loadout_cards_another(empty_booth, tmp_path):
    printed(empty_booth)
    print_sheets(empty_booth.ledger, tmp_path / "cards.pdf", Paper.A4, backs=True)
    backs = [(page.count("TF2 teammates"), page.count("TF2")) for page in pages(tmp_path / "cards.pdf")[1::2]]
    assert backs == [(9, 9), (0, 9), (0, 9), (0, 9)] * 2


@pytest.mark.parametrize("paper", Paper)
def test_the_rule_book_is_four_pages_and_an_aid_for_each_player(shell, tmp_path, paper):
    pdf = tmp_path / "rules.pdf"
    assert shell.json("print", "tf2-rules", pdf, "--paper", paper) == {"file": str(pdf)}
    *book, aids = (" ".join(page.split()) for page in pages(pdf))
    assert len(book) == 4 and aids.count("Nothing goes diagonally") == 2
    assert "Draw 3 loadout cards" in book[0] and all(mode in book[2] for mode in ("Arena", "Intelligence", "Payload"))
