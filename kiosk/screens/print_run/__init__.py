"""From a spreadsheet to printed cards, with no shell."""
