// The cards that score, and duel.
#import "../card_frame.typ": *
#import "../crests.typ": crest
#import "../figures.typ": dice, figure, landscape
#import "../teams.typ": emblem, teams, versus

#let symbols = (
  rock: "<g stroke='#17171f' stroke-width='3.5'><path d='M8 62 18 30 44 13 74 20 93 50 86 78 58 89 23 84Z' fill='#aab0bd'/>"
    + "<path d='M18 30 44 13 74 20 62 44 33 50Z' fill='#eef0f5' stroke-width='2'/>"
    + "<path d='M62 44 74 20 93 50 86 78 58 89Z' fill='#737a8c' stroke-width='2'/>"
    + "<path d='M33 50 23 84M8 62 33 50M44 62 49 68 45 75' fill='none' stroke-width='2'/>"
    + "<path d='M8 62 18 30 44 13 74 20 93 50 86 78 58 89 23 84Z' fill='none'/></g>",
  paper: "<g stroke='#17171f' stroke-width='3.5' transform='rotate(8 50 50)'><path d='M20 9H62L81 28V91H20Z' fill='#fffdf3'/>"
    + "<path d='M62 9V28H81Z' fill='#ffd23f'/><path d='M31 29H51M31 43H70M31 55H70M31 67H70M31 79H55' stroke-width='2.6'/></g>",
  scissors: "<g stroke='#17171f' stroke-width='3.5'><path d='M76 5Q80 28 55 58L40 70 36 64Z' fill='#c9cedb'/>"
    + "<path d='M24 5Q20 28 45 58L60 70 64 64Z' fill='#f4f6fa'/><g fill='#ffd23f' fill-rule='evenodd'>"
    + "<path d='M13 78a17 17 0 1 0 34 0 17 17 0 1 0-34 0ZM22 78a8 8 0 1 0 16 0 8 8 0 1 0-16 0Z'/>"
    + "<path d='M53 78a17 17 0 1 0 34 0 17 17 0 1 0-34 0ZM62 78a8 8 0 1 0 16 0 8 8 0 1 0-16 0Z'/></g>"
    + "<circle cx='50' cy='49' r='1.6'/></g>",
)
#let beats = (rock: "scissors", paper: "rock", scissors: "paper")

// Who or what a design stands for.
#let subject(name, side, symbol, tier) = {
  let (team, roll) = (teams.at(side), dice(name))
  if team.costumed { figure(roll, team, symbols.at(symbol), wicked: side == "villains", tier: tier) } else {
    crest(roll, team, team.emblem, symbols.at(symbol), tier: tier)
  }
}

// The picture of a design with no art.
#let scene(design) = {
  landscape(dice(design.name), teams.at(design.team), design.tier)
  subject(design.name, design.team, design.symbol, design.tier)
}

#let logo-at = none // the face places it

#let face(design) = {
  let team = teams.at(design.team)
  let symbol = symbols.at(design.symbol)
  framed(
    design,
    team,
    badges: (
      number-badge(str(design.points), if design.points == 1 { "point" } else { "points" }),
      icon-badge("<circle cx='50' cy='50' r='50' fill='#fff'/><g transform='translate(11 11) scale(.78)'>" + symbol + "</g>", design.symbol),
      badge((_, height) => emblem(team, height), team.word),
    ),
    picture: () => scene(design),
    otherwise: "In a duel, " + design.symbol + " beats " + beats.at(design.symbol) + ".",
    purpose: "Scan to score",
  )
  let place = if house.bring == "" { "the card booth" } else { house.bring }
  beside-code(if place.len() > 26 { "Bring to " } else { "Bring this card to\n" } + place)
  round-target("Punched here", "once scored")
  credits(design, if versus.len() > 28 { team.name } else { versus }) // two long names would be cut
}
