// Heroes vs Villains. The team shows as colour, word and emblem, so it survives a mono printer.
#import "../frame.typ": *
#import "../figures.typ": dice, figure, landscape

#let teams = (
  heroes: (
    word: "HERO",
    ..shades("heroes", (deep: rgb("#12307a"), main: rgb("#1f5fd6"), glow: rgb("#6db3ff"))),
    // A star on a shield.
    emblem: "<path d='M50 4 90 16V50C90 74 72 89 50 97 28 89 10 74 10 50V16Z' fill='#fff'/>"
      + "<path d='M50 20 58 40 79 41 63 55 68 76 50 64 32 76 37 55 21 41 42 40Z' fill='DEEP'/>",
  ),
  villains: (
    word: "VILLAIN",
    ..shades("villains", (deep: rgb("#4d0b16"), main: rgb("#c2182f"), glow: rgb("#ff7a5c"))),
    // A horned mask.
    emblem: "<path d='M8 3 32 26Q50 19 68 26L92 3Q98 36 85 56 76 84 50 98 24 84 15 56 2 36 8 3Z' fill='#fff'/>"
      + "<path d='M22 42 45 55 30 61ZM78 42 55 55 70 61ZM34 72 50 77 66 72 50 87Z' fill='DEEP'/>",
  ),
)
#let emblem(team, size) = drawing(team.emblem.replace("DEEP", team.deep.to-hex()), size)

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

// The picture of a design with no art.
#let scene(design) = {
  let (team, roll) = (teams.at(design.team), dice(design.name))
  landscape(roll, team, design.tier)
  figure(roll, team, symbols.at(design.symbol), wicked: design.team == "villains", tier: design.tier)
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
  )
  let place = if house.bring == "" { "the card booth" } else { house.bring }
  beside-code("Bring this card to\n" + place, team.deep)
  credits(design)
}
