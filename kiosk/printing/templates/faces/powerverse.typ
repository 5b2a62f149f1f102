// PowerVerse. Class and attribute each show as a word and an emblem, so cards match on a mono printer too.
#import "../card_frame.typ": *
#import "../figures.typ": dice, figure, landscape, moved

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

#let filled(shapes, colour) = "<g fill='" + colour.to-hex() + "'>" + shapes + "</g>"
#let emblem(shapes, colour, size) = drawing(filled(shapes, colour), size)

#let reminders = (
  character: "Match its class or attribute.",
  team: "Needs no match. Any fighter can answer it.",
  wildcard: "Cancels a waiting lead, with no battle.",
  challenge: "Needs no match, but you need a Director.",
)

// The picture of a design with no art.
#let scene(design) = {
  let look = classes.at(design.card_class)
  let fighter(name) = {
    let roll = dice(name)
    let wicked = if "alignment" in design { design.alignment == "villain" } else { roll("wicked", 3) == 0 }
    figure(roll, look, filled(attributes.at(design.attribute), look.deep), wicked: wicked, tier: design.tier)
  }
  let roll = dice(design.name)
  landscape(roll, look, if "attack_bonus" in design { design.tier } else { calc.max(design.tier, 2) })
  if design.kind == "character" { fighter(design.name) } else if design.kind == "team" {
    moved(-44, 24, 0.76, fighter("1" + design.name)) + moved(44, 24, 0.76, fighter("2" + design.name))
    moved(0, 10, 0.9, fighter(design.name))
  } else if design.kind == "challenge" {
    moved(-48, 12, 0.88, fighter("1" + design.name)) + moved(48, 12, 0.88, fighter("2" + design.name))
    moved(-21, 20, 0.42, "<g stroke='#17171f' stroke-width='3'>" + filled(look.emblem, yellow) + "</g>")
  } else {
    let side = 2 * roll("wild", 2) - 1
    moved(side * 34, 8, 0.92, fighter(design.name))
    moved(-side * 32 - 34, 10, 0.68, "<g stroke='#17171f' stroke-width='2'>" + filled(look.emblem, yellow) + "</g>")
    moved(-side * 32 - 13, 31, 0.26, filled(attributes.event, look.deep))
  }
}

// Each is (heading, words, ground).
#let rules-of(design) = {
  let parts = ()
  if design.ability != "" { parts.push(("ABILITY", design.ability, parchment)) }
  if design.director_bonus != "" { parts.push(("DIRECTOR BONUS", if design.backs_cards { "Your cards: " } + design.director_bonus, yellow)) }
  if parts == () { parts.push(("ABILITY", "None", parchment)) }
  parts
}

// These cards score no points, so their rules have the punch target's place.
#let rules(parts, look) = {
  let shares = parts.map(((_, words, _)) => words.len() + 120)
  at(35.7mm, 60.4mm, stack(spacing: 0.6mm, ..parts.zip(shares).map((((heading, words, ground), share)) => {
    let height = (19.2mm - 0.6mm * parts.len()) * share / shares.sum()
    box(width: 25.3mm, height: height, radius: 0.8mm, fill: ground, stroke: 0.15mm + look.deep, {
      at(1mm, 0.8mm, fit(23.6mm, 1.4mm, 5pt, heading, weight: "black", tracking: 0.4pt, fill: look.deep))
      at(0.85mm, 2.6mm, legible(23.6mm, height - 3.5mm, 8pt, words.replace(regex(" (\d)"), found => "\u{a0}" + found.captures.first()), weight: "black"))
    })
  })))
}

#let director-tag = box(width: 21mm, height: 3.4mm, fill: yellow, radius: (top-right: corner), stroke: 0.18mm + ink, at(
  0.8mm, 0mm, fit(19.4mm, 3.4mm, 6pt, "DIRECTOR BONUS", where: left + horizon, weight: "black", fill: ink),
))

#let kind(design) = if "alignment" not in design { design.kind } else if design.kind == "team" {
  design.alignment + " team"
} else { design.alignment }

#let logo-at = none // the face places it

#let face(design) = {
  let look = classes.at(design.card_class)
  // A rule that would be too small to read below goes under the picture, before the flavour text.
  let parts = rules-of(design)
  let is-long(words) = words.len() > if parts.len() == 1 { 130 } else { 52 }
  let above = parts.filter(part => is-long(part.at(1))).map(((heading, words, _)) => heading + ": " + words)
  // A text that overflows loses its middle, so the flavour gives way to the rules.
  let lines = (..above, design.text)
  if above != () and lines.map(str.len).sum() > 400 { lines = above }
  framed(
    design + (text: lines.join("\n").trim()),
    look,
    badges: (
      if "attack_bonus" in design { number-badge("+" + str(design.attack_bonus), "attack") } else { number-badge("ANY", "match") },
      icon-badge(filled(look.emblem, white), design.card_class),
      icon-badge(filled(attributes.at(design.attribute), white), design.attribute),
    ),
    kind: kind(design),
    picture: () => scene(design),
    tag: if design.director_bonus != "" { director-tag },
    otherwise: if design.kind == "character" { "A " + design.card_class + " character of " + design.attribute + "." } else { "A " + design.kind + " card." },
  )
  beside-code(reminders.at(design.kind))
  rules(parts.map(((heading, words, ground)) => (heading, if is-long(words) { "See above." } else { words }, ground)), look)
  credits(design, "PowerVerse")
}
