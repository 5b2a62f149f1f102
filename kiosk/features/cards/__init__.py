"""From a spreadsheet to printed cards."""
