// PowerVerse. Class and attribute each show as a word and an emblem, so cards match on a mono printer too.
#import "../parts.typ": *

#let yellow = rgb("#ffd23f")
// Red and blue are left to the teams.
#let classes = (
  defender: (
    deep: rgb("#12351f"), main: rgb("#24753f"), glow: rgb("#63c27d"),
    emblem: "<path d='M14 10H30V22H42V10H58V22H70V10H86V52C86 74 68 88 50 96 32 88 14 74 14 52Z'/>",
  ),
  champion: (
    deep: rgb("#542a04"), main: rgb("#c96f08"), glow: rgb("#ffb94a"),
    emblem: "<path d='M6 24 30 46 50 12 70 46 94 24 84 74H16ZM16 80H84V91H16Z'/>",
  ),
  cosmic: (
    deep: rgb("#2d1152"), main: rgb("#6b32b5"), glow: rgb("#b487f2"),
    emblem: "<path d='M62 8A43 43 0 1 0 92 66 35 35 0 0 1 62 8ZM76 20 80 33 93 37 80 41 76 54 72 41 59 37 72 33Z'/>",
  ),
  tech: (
    deep: rgb("#07353a"), main: rgb("#0d7f80"), glow: rgb("#4fd3c4"),
    emblem: "<path fill-rule='evenodd' d='M50 4 90 27V73L50 96 10 73V27ZM30 50a20 20 0 1 0 40 0 20 20 0 1 0-40 0Z'/>",
  ),
  wildcard: (
    deep: rgb("#46103f"), main: rgb("#a82a92"), glow: rgb("#f287dc"),
    emblem: "<path d='M50 2 62 35 98 36 70 58 80 92 50 72 20 92 30 58 2 36 38 35Z'/>",
  ),
  challenge: (
    deep: rgb("#1b1b20"), main: rgb("#484851"), glow: rgb("#9696a3"),
    emblem: "<path d='M6 6 24 10 72 62 80 54 86 60 78 71 94 87 87 94 71 78 60 86 54 80 62 72 10 24Z'/>"
      + "<path d='M94 6 76 10 28 62 20 54 14 60 22 71 6 87 13 94 29 78 40 86 46 80 38 72 90 24Z'/>",
  ),
)

#let attributes = (
  wits: "<path fill-rule='evenodd' d='M2 50Q50-4 98 50 50 104 2 50ZM31 50a19 19 0 1 0 38 0 19 19 0 1 0-38 0Z'/>"
    + "<circle cx='50' cy='50' r='10'/>",
  power: "<path d='M62 2 16 57H44L36 98 84 40H55Z'/>",
  speed: "<path d='M6 16H28L56 50 28 84H6L34 50ZM44 16H66L94 50 66 84H44L72 50Z'/>",
  armor: "<path d='M14 92V44a36 36 0 0 1 72 0V92L58 82V58L76 52V42H24V52L42 58V82Z'/>",
  might: "<path d='M2 38H10V24H20V16H32V43H68V16H80V24H90V38H98V62H90V76H80V84H68V57H32V84H20V76H10V62H2Z'/>",
  fight: "<path d='M50 2 59 30 84 14 73 40 98 50 72 60 86 86 59 72 50 98 40 72 14 86 28 60 2 50 28 40 16 14 41 30Z'/>",
  halo: "<path fill-rule='evenodd' d='M16 22a34 14 0 1 0 68 0 34 14 0 1 0-68 0ZM28 22a22 6 0 1 0 44 0 22 6 0 1 0-44 0Z'/>"
    + "<path d='M47 90Q8 86 3 44 22 58 40 56 47 70 47 90ZM53 90Q92 86 97 44 78 58 60 56 53 70 53 90Z'/>",
  will: "<path fill-rule='evenodd' d='M52 2Q56 24 72 40 86 54 82 70 76 96 50 97 24 96 18 70 15 52 30 36 32 48 39 50 34 24 52 2Z"
    + "M50 58Q36 72 39 80 42 88 50 88 58 88 61 80 64 72 50 58Z'/>",
  event: "<path d='M38 6H62L57 64H43Z'/><circle cx='50' cy='83' r='12'/>",
  team: "<circle cx='50' cy='27' r='15'/><circle cx='18' cy='40' r='11'/><circle cx='82' cy='40' r='11'/>"
    + "<path d='M30 88V64a20 19 0 0 1 40 0V88ZM2 88V70Q4 52 26 56L24 88ZM98 88V70Q96 52 74 56L76 88Z'/>",
)

#let emblem(shapes, colour, size) = drawing("<g fill='" + colour.to-hex() + "'>" + shapes + "</g>", size)

// Rays, a skyline and stars that follow from the name, so that each design has its own.
#let scene(look, name, width, height) = {
  let seed = array(bytes(name)).fold(7, (sum, byte) => calc.rem(sum * 31 + byte, 9973))
  let pick(n, limit) = calc.rem(calc.rem((seed + n * 131) * (seed + n * n * 17 + 5), 7919), limit)
  let rays = 8 + pick(0, 9)
  let edge(turn) = (calc.cos(turn * 360deg / rays), calc.sin(turn * 360deg / rays)).map(n => str(calc.round(n * 90 + 160)))
  let burst = range(rays).map(n => "M160 160L" + edge(n).join(" ") + "L" + edge(n + 0.5).join(" ") + "Z").join()
  let skyline = "M100 190" + range(20).map(n => "V" + str(180 - pick(n + 1, 7) - calc.abs(n - 9.5) * 1.3) + "h6").join() + "V190Z"
  let stars = range(12).map(n => "M" + str(102 + pick(n + 30, 116)) + " " + str(137 + pick(n + 50, 22)) + "h.01").join()
  let svg = (
    "<svg xmlns='http://www.w3.org/2000/svg' viewBox='100 135 120 50'><path d='M0 0H300V300H0Z' fill='" + look.main.to-hex()
      + "'/><path d='" + burst + "' fill='" + look.glow.mix(look.main).to-hex() + "'/><path d='" + stars
      + "' stroke='#fff' stroke-width='1.1' stroke-linecap='round'/><path d='" + skyline + "' fill='" + look.deep.to-hex() + "'/></svg>"
  )
  image(bytes(svg), width: width, height: height, fit: "cover")
}

#let reminders = (
  character: "Match its class or attribute.",
  team: "Needs no match. Any fighter can answer it.",
  wildcard: "Cancels a waiting lead, with no battle.",
  challenge: "Needs no match, but you need a Director.",
)

#let face(design) = {
  let look = classes.at(design.card_class)
  let strong = (weight: "black", fill: white)
  let fights = "attack_bonus" in design
  let directs = design.director_bonus != ""
  let symbol = if fights { attributes.at(design.attribute) } else { look.emblem }
  let window = if directs { 19mm } else { 25mm }
  at(0mm, 0mm, rect(width: card-width, height: face-height, fill: look.deep))

  let badge(x, shapes, word) = {
    at(x + 5.7mm, 2.4mm, emblem(shapes, white, 6.6mm))
    at(x, 9.9mm, box(width: 18mm, align(center, text(size: 6.5pt, tracking: 0.5pt, ..strong, upper(word)))))
  }
  badge(2.5mm, look.emblem, design.card_class)
  badge(22.5mm, attributes.at(design.attribute), design.attribute)
  let (figure, caption) = if fights { ("+" + str(design.attack_bonus), "ATTACK") } else { ("ANY", "MATCH") }
  at(44mm, 2.7mm, fit(15mm, 6mm, if fights { 23pt } else { 16pt }, figure, weight: "black", style: "italic", fill: look.glow.lighten(55%)))
  at(42.5mm, 9.9mm, box(width: 18mm, align(center, text(size: 6.5pt, tracking: 0.5pt, ..strong, caption))))

  at(3mm, 13mm, box(width: 57mm, height: window, radius: 1.6mm, clip: true, stroke: 0.5mm + white, {
    if design.art != none { artwork(design.art, 57mm, window) } else {
      at(0mm, 0mm, scene(look, design.name, 57mm, window))
      place(center + horizon, circle(radius: window / 2 - 1.6mm, fill: look.deep, stroke: 0.5mm + look.glow))
      place(center + horizon, emblem(symbol, white, window * 0.56))
    }
  }))
  at(3mm, 13.7mm + window, fit(57mm, 5.4mm, 13pt, design.name, style: "italic", ..strong))
  if design.ability != "" {
    at(3mm, 19.6mm + window, box(fill: white, radius: 1.2mm, inset: (x: 1.5mm, y: 0.8mm), fit(
      54mm, if directs { 4.6mm } else { 5.4mm }, 8.5pt, design.ability, weight: "black", fill: look.deep,
    )))
  }
  if directs {
    at(0mm, 45.8mm, box(fill: yellow, width: 60mm, height: 6.2mm, outset: (left: bleed), radius: (right: 1.2mm)))
    at(3mm, 46.4mm, fit(12mm, 5mm, 6pt, "DIRECTOR BONUS", where: left + horizon, weight: "black"))
    at(15.6mm, 46.6mm, line(angle: 90deg, length: 4.6mm, stroke: 0.5pt + ink))
    at(17mm, 46.4mm, fit(42mm, 5mm, 7pt, "Your cards: " + design.director_bonus, where: left + horizon))
  }

  foot(fit(25mm, 6mm, 6pt, upper(reminders.at(design.kind)), weight: "black", fill: look.deep))
  if design.text != "" {
    at(36mm, 62mm, box(stroke: (y: 0.6pt + look.main), inset: (y: 1mm), fit(25mm, 13.5mm, 8pt, design.text, style: "italic")))
  }
}
