"""Random cells of abilities, from any game's grammar."""


def filled(grammar, phrase, chance):
    return phrase.form.format_map({name: chance.choice(grammar.slots[name].examples()) for name in phrase.slots})


def random_cell(grammar, chance):
    """It reads, though a game may refuse it on some kinds of card."""
    sentences = []
    for _ in range(chance.randint(1, grammar.most)):
        words = [filled(grammar, chance.choice(grammar.effects), chance)]
        if grammar.triggers and chance.random() < 0.5:
            words.insert(0, filled(grammar, chance.choice(grammar.triggers), chance) + ":")
        if chance.random() < 0.4:
            words.append(filled(grammar, chance.choice(grammar.conditions), chance))
        sentences.append(" ".join(words))
    if chance.random() < 0.05:
        sentences[-1] = "players: Take a bow."
    return "; ".join(sentences)


def misread_forms(grammar, chance):
    """The ways of typing a phrase that read as something else, because another phrase or a synonym hides them."""
    effect, wrong = filled(grammar, grammar.effects[0], chance), []
    for phrases, frame in (
        (grammar.triggers, "{}: " + effect),
        (grammar.conditions, effect + " {}"),
        (grammar.effects, "{}"),
    ):
        for phrase in phrases:
            slots = {name: chance.choice(grammar.slots[name].examples()) for name in phrase.slots}
            for form in (phrase.form, *phrase.also):
                try:
                    (read,) = map(str, grammar.parse(frame.format(form.format_map(slots))))
                except ValueError as error:
                    read = str(error)
                if read != frame.format(phrase.form.format_map(slots)):
                    wrong.append((form, read))
    return wrong
