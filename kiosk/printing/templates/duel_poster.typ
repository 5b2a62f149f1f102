// The duel's rules, to be read from the queue.
#import "handout.typ": *
#import "faces/heroes.typ": beats, symbols
#import "teams.typ": emblem, teams
#show: handout.with("How to duel")
#set text(size: 14pt)

#let step(n, name, rule, picture) = block(width: 100%, fill: pale, radius: 3mm, inset: 4.5mm, spacing: 3.5mm, grid(
  columns: (16mm, 1fr, auto), align: horizon, column-gutter: 2mm,
  numbered(n, 6mm), stack(spacing: 3mm, loud(24pt, upper(name)), rule), picture,
))
#let badge(team) = box(fill: team.deep, radius: 3mm, inset: 3mm, emblem(team, 17mm))

#v(2mm)
Agree on your teams, the number of cards and the stakes. Shuffle, then both show your top card. *The first step that separates the two cards wins the hand.*
#v(2mm)

#step(1, "Symbol", [Each symbol beats one other.], grid(
  columns: 3, align: center + horizon, column-gutter: 3mm, row-gutter: 1mm,
  ..for (winner, loser) in beats {
    (drawing(symbols.at(winner), 15mm), loud(11pt, upper(winner + (if winner == "scissors" { " beat " } else { " beats " }) + loser)), drawing(symbols.at(loser), 15mm))
  },
))
#step(2, "Team", [Same symbol? If just one card is of its own player's team, it wins.], stack(dir: ltr, spacing: 3mm, ..teams.values().map(badge)))
#step(3, "Points", [Still level? The higher card wins.], pad(y: 5mm, loud(40pt)[10 > 5]))

Cards that are level on all three survive, and go home. *More hands wins the duel.* Equal hands is a draw.
#v(2mm)

#grid(
  columns: (1fr,) * 3, column-gutter: 3.5mm,
  ..(
    ("For keeps", [Each hand's winner takes both cards.]),
    ("High stakes", [The duel's winner takes all but the survivors. In a draw, every card goes home.]),
    ("For fun", [Every card goes home.]),
  ).map(((name, rule)) => block(width: 100%, height: 31mm, radius: 3mm, inset: 4mm, stroke: 0.6mm + deep, stack(
    spacing: 3mm, loud(16pt, upper(name)), text(size: 11.5pt, rule),
  ))),
)
#align(center, text(size: 11.5pt)[A duel changes no team's score, and a punched card can still duel.])
