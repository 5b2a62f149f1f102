"""From an organiser's spreadsheet to designs, with every row's errors."""
