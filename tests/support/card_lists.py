from engine.catalog.card_list import ListFile, read_rows


def read_card_list(path, cards, sheet=None):
    return read_rows(ListFile(path, cards, sheet).header(), path.parent)
