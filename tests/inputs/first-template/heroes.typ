// Heroes vs Villains. The team shows as colour, word and emblem, so it survives a mono printer.
#import "../parts.typ": *

#let teams = (
  heroes: (
    word: "HERO",
    ..shades("heroes", (deep: rgb("#12307a"), main: rgb("#1f5fd6"), glow: rgb("#6db3ff"))), accent: rgb("#ffd23f"),
    // A star on a shield.
    emblem: "<path d='M50 4 90 16V50C90 74 72 89 50 97 28 89 10 74 10 50V16Z' fill='#fff'/>"
      + "<path d='M50 20 58 40 79 41 63 55 68 76 50 64 32 76 37 55 21 41 42 40Z' fill='DEEP'/>",
  ),
  villains: (
    word: "VILLAIN",
    ..shades("villains", (deep: rgb("#4d0b16"), main: rgb("#c2182f"), glow: rgb("#ff7a5c"))), accent: rgb("#ffd23f"),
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

// Rays behind the symbol. Their number follows from the name, so that each design has its own.
#let burst(team, name, width, height) = {
  let rays = 9 + calc.rem(array(bytes(name)).sum(), 9)
  let edge(turn) = (calc.cos(turn * 360deg / rays), calc.sin(turn * 360deg / rays)).map(n => str(calc.round(n * 60 + 99)))
  let path = range(rays).map(n => "M99 99L" + edge(n).join(" ") + "L" + edge(n + 0.5).join(" ") + "Z").join()
  let svg = (
    "<svg xmlns='http://www.w3.org/2000/svg' viewBox='69 85 60 28'><path d='M0 0H200V200H0Z' fill='" + team.main.to-hex()
      + "'/><path d='" + path + "' fill='" + team.glow.to-hex() + "'/></svg>"
  )
  image(bytes(svg), width: width, height: height, fit: "cover")
}

#let face(design) = {
  let team = teams.at(design.team)
  let symbol = symbols.at(design.symbol)
  let strong = (weight: "black", fill: white)
  let window = if design.text == "" { 27.5mm } else if design.text.len() <= 110 { 22.5mm } else { 15.5mm }
  at(0mm, 0mm, rect(width: card-width, height: face-height, fill: team.deep))

  at(3mm, 2.6mm, fit(19mm, 8.6mm, 34pt, str(design.points), weight: "black", style: "italic", fill: team.accent))
  at(3mm, 11.9mm, box(width: 19mm, align(center, text(
    size: 5.5pt, tracking: 1pt, ..strong, if design.points == 1 { "POINT" } else { "POINTS" },
  ))))
  at(26.8mm, 2.2mm, circle(radius: 4.7mm, fill: white))
  at(27.8mm, 3.2mm, drawing(symbol, 7.4mm))
  at(22mm, 12.3mm, box(width: 19mm, align(center, text(size: 5.5pt, tracking: 0.7pt, ..strong, upper(design.symbol)))))
  at(46.3mm, 2.4mm, emblem(team, 8.4mm))
  at(41mm, 11.7mm, box(width: 19mm, align(center, text(size: 7.5pt, tracking: 0.8pt, ..strong, team.word))))

  at(3mm, 15.2mm, box(width: 57mm, height: window, radius: 1.6mm, clip: true, stroke: 0.5mm + white, {
    if design.art != none { artwork(design.art, 57mm, window) } else {
      at(0mm, 0mm, burst(team, design.name, 57mm, window))
      place(center + horizon, drawing(symbol, window - 3mm))
    }
  }))
  at(3mm, 16.4mm + window, fit(57mm, 7.4mm, 14pt, design.name, style: "italic", ..strong))
  if design.text != "" { at(3.5mm, 23.8mm + window, fit(56mm, 28.4mm - window, 7pt, design.text, style: "italic", fill: white)) }

  foot(text(size: 6pt, weight: "black", fill: team.deep, upper(design.symbol + " beats " + beats.at(design.symbol))))
}
