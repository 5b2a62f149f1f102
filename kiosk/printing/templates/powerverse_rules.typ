// PowerVerse's rule book.
#import "rule_book.typ": *
#import "faces/powerverse.typ": attributes, classes, emblem, face
#let deep = classes.cosmic.deep
#show: rule-book.with("PowerVerse", "Cross Play: the rules, for two players", deep)

#let card(name, across, ..rest) = example(face, data.cards.at(name), across, ..rest)
#let icon(shapes, colour, name, size) = align(center, stack(spacing: 1.2mm, emblem(shapes, colour, size), text(size: 7.5pt, weight: "black", upper(name))))
#let icons(size) = grid(
  columns: (1.35fr,) * 4 + (3mm,) + (1fr,) * 8,
  ..classes.pairs().slice(0, 4).map(((name, look)) => icon(look.emblem, look.main, name, size)), [],
  ..attributes.pairs().slice(0, 8).map(((name, shapes)) => icon(shapes, ink, name, size)),
)

#text(size: 12pt)[*Be the first to get rid of every card.* You play a card, your opponent matches it, and the two fight with dice.
  Some of your cards start locked away, and you free them by winning.]

You need one deck between you and three dice. The kiosk can referee: scan each card as you reveal it, and it says what comes next.

= A character card
#v(2mm)
#grid(
  columns: (auto, 1fr), column-gutter: 8mm, align: horizon,
  card("lead", 50mm, marks: ((-2mm, 6mm), (-2mm, 18mm), (-2mm, 29.5mm), (26mm, 10.5mm), (65mm, 64mm), (65mm, 74mm))),
  steps(
    [*Attack bonus.* Add it to your dice in a battle.],
    [*Class.* One of four. Cards of the same class match.],
    [*Attribute.* One of eight. Cards with the same attribute match too.],
    [*Hero or villain.* It makes no match, but some abilities ask for it.],
    [*Ability.* It counts when this card is played or fights.],
    [*Director Bonus.* A character with the yellow tag has one. It counts only while this card is your Director, and helps the characters and Teams that you play.],
  ),
)
#v(1mm)
#panel(icons(7mm))

= Setting up
#let pile(name, fill: white, ink: deep) = box(width: 15mm, height: 19mm, radius: 1.5mm, fill: fill, stroke: 0.4mm + deep, inset: 0.8mm, align(
  center + horizon, text(size: 7.5pt, weight: "black", fill: ink, name),
))
#let down = pile.with(fill: classes.cosmic.main, ink: white)
#grid(
  columns: (1fr, auto), column-gutter: 7mm, align: horizon,
  steps(
    [Player 1 shuffles, and deals #data.hand cards each. A hand with no character is shuffled back and dealt again.],
    [Each player lays one character face up as their *Director*, Player 1 first.],
    [Deal #data.lockdown more each, face down and unseen. They are that player's *Lockdown*.],
    [The rest are the *Action Deck*. Whenever you must draw from an empty one, shuffle the spent cards into a new one.],
    [Player 2 leads.],
  ),
  box(fill: pale, radius: 2.5mm, inset: 3mm, grid(
    columns: 4, gutter: 2.5mm, align: center,
    grid.cell(colspan: 2, loud(10pt)[Player 1]), grid.cell(colspan: 2, loud(10pt)[Player 2]),
    pile(fill: yellow)[Director], pile[Arena], pile[Arena], pile(fill: yellow)[Director],
    down[Lockdown], down[Action Deck], down[Spent cards], down[Lockdown],
  )),
)

#pagebreak()
= Lead, answer, fight
#steps(
  [*Lead.* The leader plays any card into the arena. A leader with no card to play draws one, and may lead it. Otherwise the other player leads.],
  [*Answer.* The other player plays a character of the same class or attribute, or a card that needs no match. With none, they draw one card and may answer with it. If they still do not answer, the lead wins without dice.],
  [*Fight.* Each rolls two dice, the leader first. Add your card's attack bonus and ability, your Director Bonus, and 1 for each of your Knockouts. The higher total wins. Roll a tie again.],
  [*Unlock.* Both cards are spent. The winner takes one card from their Lockdown into their hand, and leads.],
)

#let sum(dice, parts, total) = stack(
  spacing: 2.2mm, dice.map(die).join(h(1.5mm)), ..parts, line(length: 24mm, stroke: 0.3mm), loud(17pt, total),
)
#panel({
  grid(
    columns: (auto, 1fr, 1fr, auto, 9mm, auto), align: center + horizon, row-gutter: 2.5mm,
    loud(10pt)[The lead], [], [], loud(10pt)[Speed matches], [], loud(10pt)[No match],
    card("lead", 32mm),
    sum((2, 4), ([+1 attack], [+3 ability]), [10]),
    sum((5, 3), ([+2 attack], [no other bonus]), [10]),
    card("answer", 32mm), [], card("misfit", 32mm),
  )
  [Zip Circuit meets a Champion, so its ability adds 3. The totals are level, and would be rolled again, but Parade Runner wins ties.
    Lamp Keeper is neither Tech nor Speed, and could not have answered.]
})

= Cards that need no match
Play one as your own lead or answer. None of them can be a Director.
#let kind(name, title, words) = grid(columns: (auto, 1fr), column-gutter: 2.5mm, card(name, 24mm), [#loud(11pt, title) \ #text(size: 9pt, words)])
#grid(
  columns: (1fr,) * 3, column-gutter: 4mm,
  kind("team", [Team], [It fights like a character. Any character or Team can answer it.]),
  kind("wildcard", [Wildcard], [Do what it says. A waiting lead is spent with no battle, and the other player leads.]),
  kind("challenge", [Challenge], [The Directors fight, and a waiting lead is spent. You need a Director to play it.]),
)

= A Director battle
#steps(
  [Each rolls two dice, and adds their Director's own attack bonus and battle ability. Knockouts do not count. A Director Bonus counts only if it names Director battles.],
  [The winner gains a *Knockout*, and the loser draws #data.penalty cards. Nobody unlocks.],
  [Both Directors are spent. Each player seats a character from their hand, the loser first. Then the winner leads.],
)
If you have no character, your seat stays empty. You can fill it, free, before any lead or answer of yours.

#pagebreak()
= Three ways to win
#terms-table(
  38mm,
  ([Go out], [Your hand and your Lockdown are both empty, once the battle or card under way is finished. If both players are out, that battle's winner wins. With no battle, whoever emptied first wins.]),
  ([Knockout], [You win a Director battle that brings you to #data.knockouts Knockouts.]),
  ([Empty seat], [You play a Challenge while your opponent has no Director.]),
)
After #data.turns turns the kiosk ends the game. The player with fewer cards wins, or else the player who is to move.

= Abilities
A bonus, or a change to the dice, holds while its card fights. Anything else names its moment, such as *When played*, *Arena win*
or *Arena loss*. A lead that nobody answers has won in the arena. After a battle the winner unlocks, then the winner's abilities act,
and then the loser's. A card's own ability acts before its Director Bonus. Do as much as you can, and leave the rest. No ability sets off another.

#terms-table(54mm, ..data.rulings)

"Cards left" are those in a hand and a Lockdown together. "Your roll" is the sum of your dice, without bonuses.

= Easier and harder games
#terms-table(
  38mm,
  ([Easy], [Only Directors roll. A match wins at once and unlocks a card, and is then the card to match. If it is still unmatched after a draw, its player leads afresh and unlocks nothing. A fighter's bonuses, and its abilities for a win or a loss, do nothing.]),
  ([Normal], [The game in this book.]),
  ([Hard], [A character of your own Director's class needs no match. It still fights.]),
)

#players-aids("PowerVerse", {
  grid(
    columns: (1fr, 1fr), column-gutter: 8mm,
    [
      = Each battle
      #steps(
        [*Lead* any card.],
        [*Answer* with the same class or attribute. None? Draw 1, and play it or lose.],
        [*Roll* 2 dice + attack bonus + ability + Director Bonus + Knockouts. Roll ties again.],
        [The winner *unlocks* 1, and leads.],
      )
      = You win when
      - your hand and Lockdown are empty, or
      - you have #data.knockouts Knockouts, or
      - you challenge an empty Director Seat.
    ],
    [
      = No match needed
      - *Team:* fights. Any fighter answers it.
      - *Wildcard:* do what it says. No battle. The other player leads.
      - *Challenge:* the Directors fight.
      = Director battle
      #steps(
        [2 dice + the Director's attack bonus and ability.],
        [Winner: 1 Knockout. Loser: draw #data.penalty.],
        [Both seat a new Director. The winner leads.],
      )
    ],
  )
  place(bottom, icons(7mm))
})
