from engine.card_sets import card_set
from kiosk.features.cards.importing import import_cards
from tests.support.card_lists import read_card_list


def import_own_codes(booth, folder, *codes):
    rows = [f"Card,hero,rock,1,{code}" for code in codes]
    (folder / "own.csv").write_text("\n".join(["name,team,symbol,points,code", *rows]))
    import_cards(booth, read_card_list(folder / "own.csv", card_set("heroes"), None))
