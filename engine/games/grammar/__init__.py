"""The one grammar of cards' abilities: triggers, conditions and effects, in words that fit a spreadsheet's cell."""
