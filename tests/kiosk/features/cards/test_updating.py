from collections import Counter
from itertools import chain

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine import codes
from engine.card_sets import card_set
from engine.cards import Team
from engine.catalog.card_list import ListFile, read_rows
from engine.collection import Collection
from engine.errors import BoothError
from engine.tally.entries import Amendment, Visit
from engine.tally.standing import Score, Status
from kiosk.core import corrections, lookup
from kiosk.core.booth import Booth
from kiosk.core.laptop import Laptop
from kiosk.features.backup.syncing import sync
from kiosk.features.cards import messages
from kiosk.features.cards.card_orders import order_sheets, pick_changed
from kiosk.features.cards.importing import AlreadyImported, import_batches, import_cards
from kiosk.features.cards.renumbering import growth_notes
from kiosk.features.cards.updating import UpdateOutdated, carry_out, plan_update
from kiosk.features.closing.closing import seal
from kiosk.features.passes.making import make_passes

HEADER = "name,team,symbol,points,copies"
ANT, BEE, CAT = "Ant,hero,rock,5,4", "Bee,villain,paper,2,6", "Cat,hero,scissors,9,2"


@pytest.fixture
def listed(tmp_path):
    def listed(*rows, header=HEADER, **columns):
        (tmp_path / "list.csv").write_text("\n".join([header, *rows]), encoding="utf-8")
        return read_rows(ListFile(tmp_path / "list.csv", card_set("heroes"), columns=columns).header(), tmp_path)

    return listed


@pytest.fixture
def booth(empty_booth, listed):
    import_cards(empty_booth, listed(ANT, BEE, CAT), label="Hall")
    return empty_booth


def update(booth, cards, label=""):
    """Any design that is in doubt was replaced."""
    answers = {}
    while (planned := plan_update(booth, cards, booth.ledger.batches()[0].id, label, answers)).doubts:
        answers[planned.doubts[0].design.id] = None
    return carry_out(booth, planned)


def live(booth, name=None):
    cards = [card for card, now in booth.ledger.cards() if now.status is not Status.VOID]
    return [card.code for card in cards if name in (None, card.design.name)]


def count(booth, *counted):
    booth.record(Visit(team=Team.VILLAINS, codes=counted))


def test_any_field_can_change_and_codes_stay(booth, listed):
    before = [(card.code, card.sheet) for card, _ in booth.ledger.cards()]
    count(booth, *live(booth, "Ant")[:2])
    rows = ['Ant,villain,paper,7,4,Rare,Ada,top,"Two\nlines"', f"{BEE},,,,", f"{CAT},,,,"]
    done = update(booth, listed(*rows, header=f"{HEADER},rarity,artist,crop,text"))
    assert messages.tally(done) == {"changed": 1, "added": 0, "removed": 0}
    assert (done.before, done.after, booth.score()) == (Score(0, 10), Score(0, 14), Score(0, 14))
    assert [(card.code, card.sheet) for card, _ in booth.ledger.cards()] == before
    assert booth.ledger.card(before[0][0]).design == done.cards.rows[0].design
    unused = [card for card, now in booth.ledger.cards() if card.design.name == "Ant" and not now.used]
    assert done.batches[0].outdated_sheets == sorted({card.sheet for card in unused})


def test_more_copies_go_on_new_sheets_and_fewer_void_only_uncounted_cards(booth, listed):
    bees, cats = live(booth, "Bee"), live(booth, "Cat")
    count(booth, bees[-1], cats[0])
    done = update(booth, listed("Ant,hero,rock,5,14", "Bee,villain,paper,2,2", "Dog,villain,rock,1,1"))
    assert messages.tally(done) == {"changed": 2, "added": 1, "removed": 1}
    assert (live(booth, "Bee"), live(booth, "Cat"), len(live(booth, "Ant"))) == ([bees[0], bees[-1]], cats[:1], 14)
    cards = [card for card, _ in booth.ledger.cards()]
    assert {card.sheet for card in cards[12:]} == set(done.batches[0].new_sheets) == {3, 4}
    assert (booth.score(), booth.ledger.batches()[0].sheets) == (Score(0, 11), 4)
    length = booth.log.length()
    assert not update(booth, done.cards).matters and booth.log.length() == length


def test_designs_of_one_name_are_told_apart_in_any_order(empty_booth, listed):
    import_cards(empty_booth, listed("Goon,villain,rock,1,2", "Goon,villain,paper,1,3"))
    symbols = {card.code: card.design.symbol for card, _ in empty_booth.ledger.cards()}
    update(empty_booth, listed("Goon,villain,paper,2,3", "Goon,villain,rock,2,2"))
    assert {card.code: card.design.symbol for card, _ in empty_booth.ledger.cards()} == symbols


def test_a_leads_correction_holds_until_the_list_changes_that_value(booth, listed):
    ant = booth.ledger.card(live(booth, "Ant")[0])
    booth.record(Amendment(design=ant.design_id, name="Emmet", points=50))
    done = update(booth, listed("Ant,hero,paper,5,4", BEE, CAT))
    assert booth.ledger.teams.summary(booth.ledger.card(ant.code).design) == "Heroes, paper, 50 points"
    assert "Emmet keeps its correction" in messages.update_notes(done)[0]
    update(booth, listed("Emmet,hero,paper,6,4", BEE, CAT))
    assert booth.ledger.card(ant.code).design.points == 6
    booth.record(Amendment(design=ant.design_id, points=8))
    assert booth.ledger.card(ant.code).design.points == 8


def test_cards_that_a_lead_voided_are_not_replaced_and_go_first(booth, listed):
    ants = live(booth, "Ant")
    corrections.void(booth, ants[:1])
    assert not update(booth, listed(ANT, BEE, CAT)).matters
    update(booth, listed("Ant,hero,rock,5,3", BEE, CAT))
    assert live(booth, "Ant") == ants[1:]


def test_a_lead_can_restore_what_an_update_voided(booth, listed):
    cats = live(booth, "Cat")
    update(booth, listed(ANT, BEE))
    corrections.restore(booth, cats)
    update(booth, listed(ANT, BEE, CAT))
    assert live(booth, "Cat") == cats


def test_a_sealed_result_stays(booth, listed):
    count(booth, live(booth, "Ant")[0])
    seal(booth)
    done = update(booth, listed("Ant,hero,rock,50,4", BEE, CAT))
    assert (done.late, booth.score(), booth.ledger.score()) == (True, Score(0, 5), Score(0, 50))


def test_a_count_after_the_preview_is_never_voided_and_may_outdate_it(booth, listed):
    batch, bees = booth.ledger.batches()[0].id, live(booth, "Bee")
    fewer = plan_update(booth, listed(ANT, "Bee,villain,paper,2,5", CAT), batch)
    count(booth, bees[-1])
    carry_out(booth, fewer)
    assert live(booth, "Bee") == [*bees[:4], bees[-1]]
    dearer = plan_update(booth, listed("Ant,hero,rock,50,4", BEE, CAT), batch)
    count(booth, live(booth, "Ant")[0])
    with pytest.raises(UpdateOutdated):
        carry_out(booth, dearer)


def test_two_laptops_that_revise_apart_agree_and_lose_no_card(booth, listed, tmp_path):
    laptop, stick = Laptop.this("Desk 2", tmp_path / "other-home"), tmp_path / "stick"
    sync(booth.folder, booth.laptop, stick)
    sync(tmp_path / "other", laptop, stick)
    with Booth.open(tmp_path / "other", laptop) as other:
        count(other, live(other, "Cat")[0])
        update(booth, listed("Ant,hero,paper,5,4", "Bee,villain,paper,2,8"))
        update(other, listed("Ant,hero,rock,5,5", "Bee,villain,paper,3,6", CAT))
        count(other, live(other, "Bee")[0])
        printed = {*live(booth, "Ant"), *live(booth, "Bee"), *live(other, "Ant")}
        for each in (booth, other, booth):
            sync(each.folder, each.laptop, stick)
        cards = list(booth.ledger.cards())
        assert cards == list(other.ledger.cards()) and booth.score() == other.score() == Score(0, 12)
        assert printed <= set(live(booth)) and {card.sheet for card, _ in cards[12:]} == {3}
        assert booth.ledger.card(live(booth, "Ant")[-1]).design.symbol == "paper"

    # Both added a sheet 3, and only one of those has an Ant.
    order_sheets(booth, tmp_path / "all.pdf", backs=False)
    ants = [booth.ledger.card(code) for code in live(booth, "Ant")]
    done = update(booth, listed("Ant,hero,scissors,5,5", "Bee,villain,paper,3,8"))
    assert f"{ants[-1].sheet_name}, and destroy" in " ".join(messages.effects(done, booth.ledger.teams))
    assert [each.sheets for each in pick_changed(booth)] == [sorted({card.sheet_index for card in ants})]


def test_cards_with_their_own_codes_follow_their_codes(empty_booth, listed):
    booth, header = empty_booth, "name,team,symbol,points,code"
    rows = ["Ant,hero,rock,5,a1", "Ant,hero,rock,5,a2", "Bee,hero,rock,5,b1"]
    import_cards(booth, listed(*rows, header=header))
    update(booth, listed("Cat,villain,paper,9,A2", "Dog,hero,paper,1,d1", header=header))
    assert (live(booth), booth.ledger.card("a2").design.name) == (["a2", "d1"], "Cat")
    corrections.void(booth, ["b1"], strike=True)
    update(booth, listed(*rows, header=header))
    assert live(booth) == ["a1", "a2"]
    with pytest.raises(BoothError, match="no column 'code'"):
        update(booth, listed(ANT))


def test_a_list_that_is_nearly_a_batch_is_not_imported_as_a_second_set(booth, listed):
    revised = listed("Ant,hero,rock,6,4", BEE, "Dog,hero,rock,1,1")
    with pytest.raises(AlreadyImported, match="cards update"):
        import_cards(booth, revised)
    import_cards(booth, revised, label="Panel")
    import_cards(booth, listed(ANT, "Eel,hero,rock,1,1", "Fox,hero,rock,1,1"))
    assert len(booth.ledger.batches()) == 3


def test_a_new_code_is_never_one_that_the_event_has(booth, listed, monkeypatch):
    taken, new_code = live(booth), codes.new_code
    for add_cards in (
        lambda: import_cards(booth, listed("Dog,hero,rock,1,900"), label="Panel"),
        lambda: update(booth, listed(ANT, BEE, "Cat,hero,scissors,9,902")),
    ):
        before, draws = len(live(booth)), chain(taken * 20, iter(new_code, None))
        monkeypatch.setattr(codes, "new_code", draws.__next__)
        add_cards()
        assert len(set(live(booth))) == before + 900


def test_cards_and_passes_never_share_a_code(booth, listed, monkeypatch):
    def draw_first(taken):
        monkeypatch.setattr(codes, "new_code", chain(taken * 20, iter(new_code, None)).__next__)

    new_code = codes.new_code
    draw_first(live(booth))
    passes = [player.code for player in make_passes(booth, Team.HEROES, 900)]
    draw_first(passes)
    import_cards(booth, listed("Dog,hero,rock,1,900"), label="Panel")
    assert len(set(passes) - set(live(booth))) == 900


def test_a_discarded_batch_is_not_updated_and_stands_in_no_imports_way(booth, listed):
    corrections.withdraw(booth, lookup.codes_in(booth, booth.ledger.batches()[0]))
    with pytest.raises(BoothError, match="discarded"):
        update(booth, listed(ANT))
    import_cards(booth, listed(ANT, BEE, CAT))
    assert len(live(booth)) == 12


def test_a_column_splits_a_list_into_batches_which_are_updated_together_or_alone(empty_booth, listed):
    booth, header = empty_booth, f"{HEADER},Where"
    made = import_batches(booth, listed(f"{ANT},Hall", f"{BEE},", f"{CAT},hall", header=header), label="Stash")
    assert [(batch.label, batch.cards) for batch in made] == [("Hall", 6), ("Stash", 6)]
    revised = listed("Ant,hero,rock,7,4,Hall", "Bee,villain,paper,3,6,", f"{CAT},Panel", header=header)
    assert messages.tally(plan_update(booth, revised, made[1].id)) == {"changed": 1, "added": 0, "removed": 0}
    carry_out(booth, plan_update(booth, revised, None, "Stash"))
    labels = {batch.id: batch.label for batch in booth.ledger.batches()}
    cards = map(booth.ledger.card, live(booth))
    assert Counter((labels[card.batch], card.design.worth) for card in cards) == {
        ("Hall", 7): 4, ("Stash", 3): 6, ("Panel", 9): 2,
    }  # fmt: skip


def test_sheets_are_mixed_and_the_list_keeps_its_order(empty_booth, listed):
    rows = [f"D{n},{'hero' if n < 9 else 'villain'},rock,1,{3 + n % 2 * 2}" for n in range(18)]
    import_cards(empty_booth, listed(*rows))
    cards = [card for card, _ in empty_booth.ledger.cards()]
    assert list(dict.fromkeys(card.design.name for card in cards)) == [f"D{n}" for n in range(18)]
    for sheet in range(1, 9):
        designs = {card.design for card in cards if card.sheet == sheet}
        assert len(designs) == 9 and {design.team for design in designs} == set(Team)


designs = st.tuples(
    st.sampled_from(["Ant", "Ants", "Bee", "Cat"]), st.sampled_from(["rock", "paper"]), st.integers(1, 3)
)
lists = st.lists(st.tuples(designs, st.integers(1, 4)), min_size=1, max_size=5)


@settings(max_examples=25)
@given(revisions=st.lists(lists, min_size=1, max_size=3))
def test_after_any_revisions_the_live_cards_are_those_of_the_last_list(booth, listed, revisions):
    for rows in revisions:
        cards = listed(*(f"{name},hero,{symbol},{points},{copies}" for (name, symbol, points), copies in rows))
        update(booth, cards)
        wanted = Counter(row.design for row in cards.rows for _ in range(row.copies))
        assert Counter(booth.ledger.card(code).design for code in live(booth)) == wanted
        assert not update(booth, cards).matters


def faces(booth):
    """What each card that is still to be handed in shows, and where."""
    collection = Collection(booth.ledger.listed_designs("heroes"))
    cards = [card for card, now in booth.ledger.cards() if not (now.used or now.void)]
    return {card.code: ((card.batch, card.sheet), card.design, collection.facts(card.design)) for card in cards}


ROWS = st.dictionaries(
    st.sampled_from(["Ant", "Bee", "Cougar", "Dove", "Elk"]),
    st.tuples(st.sampled_from([1, 2, 5, 100]), st.sampled_from([0, 1, 11])),
    min_size=1,
).filter(lambda rows: any(copies for _, copies in rows.values()))


@settings(max_examples=25, deadline=None, derandomize=True)
@given(st.lists(ROWS, min_size=3, max_size=3))
def test_the_preview_names_just_the_sheets_whose_faces_change(tmp_path_factory, revisions):
    folder = tmp_path_factory.mktemp("set")

    def read(rows):
        lines = [f"{name},hero,rock,{points},{copies}" for name, (points, copies) in rows.items()]
        (folder / "list.csv").write_text("\n".join([HEADER, *lines]), encoding="utf-8")
        return read_rows(ListFile(folder / "list.csv", card_set("heroes")).header(), folder)

    with Booth.found(folder / "event", Laptop.this("Desk"), "Con") as booth:
        import_cards(booth, read(revisions[0]), label="Hall")
        import_cards(booth, read({"Ant": (2, 10), "Fox": (5, 10)}), label="Panels")
        for rows in revisions[1:]:
            before = faces(booth)
            done = update(booth, read(rows))
            changed = {face[0] for code, face in faces(booth).items() if before.get(code, face) != face}
            named = [(done.batches[0].batch, done.batches[0].outdated_sheets), *done.renumbering.sheets]
            assert sorted(changed) == sorted((batch.id, sheet) for batch, sheets, *_ in named for sheet in sheets)


def test_added_sheets_are_named_as_their_footers_name_them(booth, listed):
    def said(done):
        return " ".join(messages.effects(done, booth.ledger.teams))

    batch, dog = booth.ledger.batches()[0].id, "Dog,hero,rock,{},10"
    planned = plan_update(booth, listed(ANT, BEE, CAT, dog.format(1)), batch)
    assert "new sheets 3-4. The update adds letters" in said(planned)
    done = update(booth, planned.cards)
    names = " to ".join(sorted({booth.ledger.card(code).sheet_name for code in live(booth, "Dog")}))
    assert f"new sheets {names}." in said(done) and f"only sheets {names} of Hall" in messages.to_print(done)
    done = update(booth, listed(ANT, BEE, CAT, dog.format(2)))
    assert f"reprint sheets {names}," in said(done) and f"only sheets {names} of Hall" in messages.to_print(done)
    assert f"{names} of Hall" in said(plan_update(booth, listed(ANT, CAT, dog.format(2)), batch))


def test_an_update_and_an_import_say_what_they_do_to_the_set(booth, listed):
    said = " ".join(
        messages.effects(plan_update(booth, listed(ANT, CAT), booth.ledger.batches()[0].id), booth.ledger.teams)
    )
    assert "new numbers ('of 3' becomes 'of 2') and rarities: sheets 1 to 2 of Hall" in said
    assert growth_notes(booth, listed(ANT)) == []
    assert "'of 4', not 'of 3', and some with a new rarity" in growth_notes(booth, listed("Dog,hero,rock,99,1"))[0]
