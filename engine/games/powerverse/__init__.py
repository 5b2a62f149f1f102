"""PowerVerse Cross Play: match a card by class or attribute, and the two fight."""
