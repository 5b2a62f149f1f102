import pytest

from engine.card_sets import card_set
from engine.cards import Team
from engine.catalog.card_list import starter_list
from engine.collection import Tier
from engine.tally.album import AlbumPlace, Milestones
from engine.tally.entries import Amendment, Award, PassVoid, Visit
from kiosk.core import corrections
from kiosk.features.cards.importing import import_cards
from kiosk.features.passes.making import make_passes


@pytest.fixture
def albums(booth):
    return booth.passes.albums


def visit(booth, player, *cards):
    return booth.record(Visit(team=player.team, codes=tuple(card.code for card in cards), player=player.code)).id


def names(album):
    return [slot.design.name for slot in album.slots if slot.brought]


def second_batch(booth):
    import_cards(booth, starter_list(card_set("heroes")), again=True)
    return list({card.design_id: card for card, _ in booth.ledger.cards_of(booth.ledger.batches()[-1].id)}.values())


def test_an_album_has_each_design_once_whichever_batch_it_came_from(booth, albums, passes, cards):
    assert albums.of(passes[0]).brought == 0
    twin = next(card for card in second_batch(booth) if card.design == cards[0].design)
    visit(booth, passes[0], cards[0], twin, cards[-1])
    album = albums.of(passes[0])
    assert (names(album), len(album.slots)) == ([cards[0].design.name, cards[-1].design.name], 30)
    gaps = {tier: sum(not slot.brought for slot in slots) for tier, slots in album.by_tier().items()}
    assert gaps == {Tier.LEGENDARY: 5, Tier.EPIC: 6, Tier.RARE: 6, Tier.UNCOMMON: 6, Tier.COMMON: 5}
    assert list(albums.sizes().values()) == [2]


def test_an_album_follows_what_scores_for_the_pass(booth, albums, passes, cards):
    first = visit(booth, passes[0], *cards[:3])
    later = visit(booth, passes[1], cards[0])
    assert albums.of(passes[1]).brought == 0
    booth.record(Award(code=cards[0].code, visit=later))
    corrections.void(booth, [cards[1].code], strike=True)
    corrections.move(booth, first, Team.VILLAINS)
    booth.record(Amendment(design=cards[2].design_id, name="Renamed"))
    assert [names(albums.of(player)) for player in passes] == [["Renamed"], [cards[0].design.name]]
    corrections.undo(booth, first)
    assert albums.of(passes[0]).brought == 0


def test_a_withdrawn_design_stays_only_in_the_albums_that_have_it(booth, albums, passes, cards):
    visit(booth, passes[0], cards[0])
    booth.record(Amendment(design=cards[0].design_id, name="First printing"))
    second_batch(booth)
    corrections.void(booth, [card.code for card, _ in booth.ledger.cards_of(cards[0].batch)], strike=False)
    assert [(each.brought, len(each.slots)) for each in map(albums.of, passes)] == [(1, 31), (0, 30)]


def test_only_the_visit_that_first_gets_there_is_a_milestone(booth, albums, passes, cards):
    plain, first, second = (visit(booth, passes[0], card) for card in (cards[0], cards[-1], cards[-2]))
    full = visit(booth, passes[0], *cards[1:-2])
    after = visit(booth, passes[0], *second_batch(booth))
    assert [albums.milestones(each) for each in (plain, first, second, full, after)] == [
        Milestones(),
        Milestones(first_legendary=cards[-1].design),
        Milestones(),
        Milestones(full_set=30),
        Milestones(),
    ]
    corrections.undo(booth, first)
    assert (albums.milestones(first), albums.milestones(full)) == (Milestones(), Milestones())
    booth.record(PassVoid(code=passes[0].code))
    assert albums.milestones(after) == Milestones()


def test_level_albums_share_a_place_and_the_first_to_get_there_is_listed_first(booth, albums, cards):
    last, second, first, void = sorted(make_passes(booth, Team.HEROES, 4), key=lambda player: player.name)
    twin = next(card for card in second_batch(booth) if card.design == cards[1].design)
    for player, *brought in ((second, cards[0]), (first, *cards[1:3]), (second, cards[3]), (last, cards[4])):
        visit(booth, player, *brought)
    visit(booth, first, twin)
    visit(booth, void, *cards[5:])
    booth.record(PassVoid(code=void.code))
    assert albums.fullest(5) == [
        AlbumPlace(place, player.name, Team.HEROES, brought, 30)
        for place, player, brought in ((1, first, 2), (1, second, 2), (3, last, 1))
    ]
    assert [each.name for each in albums.fullest(1)] == [first.name]
