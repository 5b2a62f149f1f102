from engine.card_sets import card_set
from engine.catalog.card_list import read_card_list
from kiosk.features.cards.importing import import_cards


def import_own_codes(booth, folder, *codes):
    rows = [f"Card,hero,rock,1,{code}" for code in codes]
    (folder / "own.csv").write_text("\n".join(["name,team,symbol,points,code", *rows]))
    import_cards(booth, read_card_list(folder / "own.csv", card_set("heroes"), None))
