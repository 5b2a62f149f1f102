// TF2: teammates, weapons and maneuvers. Any card can serve either side, so none is red or blue.
#import "../card_frame.typ": *
#import "../scenery.typ": choose, dice, landscape, moved

#let kinds = (
  teammate: (deep: rgb("#2b2a26"), main: rgb("#d99a1e"), glow: rgb("#f3c04f")),
  weapon: (deep: rgb("#1f3326"), main: rgb("#5d8a4a"), glow: rgb("#86b068")),
  maneuver: (deep: rgb("#35214a"), main: rgb("#8a5bb5"), glow: rgb("#ad86d1")),
)

#let skins = ("#ffdcbf", "#f2c094", "#d99e6b", "#b0764a", "#8a5636")
#let coats = ("#6f8f4e", "#8a6bb0", "#3f8f86", "#a8743c", "#737a8c", "#e9e2cf")
#let paints = ("#ffc93c", "#ff9838", "#b9dd55", "#5fd6c0", "#f2a0d0")

// The drawings below are in gold and cream, with a pawn's SKIN and COAT left open.
#let inked(elements, line: 3.5, skin: "#fbf3df", coat: "#fbf3df", paint: "#ffc93c") = {
  let coloured = elements.replace("SKIN", skin).replace("COAT", coat).replace("#ffc93c", paint)
  "<g stroke='#17171f' stroke-width='" + str(line) + "'>" + coloured + "</g>"
}
#let shape(path, fill: "#fbf3df") = "<path d='" + path + "' fill='" + fill + "'/>"
#let lit(path) = shape(path, fill: "#ffc93c")
#let bare(path) = shape(path, fill: "none")
#let disc(x, y, r, fill: "#fbf3df") = (
  "<circle cx='" + str(x) + "' cy='" + str(y) + "' r='" + str(r) + "' fill='" + fill + "'/>"
)
#let star = "M50 6 59 32 84 17 70 42 96 50 70 59 84 84 59 69 50 95 41 69 16 84 30 59 4 50 30 42 16 17 41 32Z"

// A teammate is a pawn, known by its hat.
#let pawn = shape("M16 97Q18 68 50 66 82 68 84 97Z", fill: "COAT") + disc(50, 46, 21, fill: "SKIN")
#let eye(x, y) = disc(x, y, 1.4, fill: "#17171f")
#let smile = bare("M44 57Q51 62 57 56")
#let eyes = eye(42, 49) + eye(58, 49) + smile
#let classes = (
  scout: pawn + eyes + lit("M29 40Q30 19 50 19 68 19 71 34L91 40Z") + lit("M54 71 41 85H50L46 95 60 81H51Z"),
  soldier: pawn + eyes + lit("M21 41 28 36Q29 15 50 15 71 15 72 36L79 41Z") + bare("M39 83 50 76 61 83M39 92 50 85 61 92"),
  pyro: pawn + lit("M31 36Q24 22 36 11 38 20 44 20 42 9 55 2 54 13 63 19 68 16 68 11 78 24 69 36Z")
    + lit("M33 43H67V54H33Z") + bare("M37 69V97M63 69V97"),
  demoman: pawn + eyes + lit("M29 39Q29 19 50 19 71 19 71 39Z") + bare("M50 19Q50 8 62 9") + disc(67, 9, 4, fill: "#ffc93c")
    + disc(50, 84, 7, fill: "#17171f"),
  heavy: shape("M3 97Q3 58 50 56 97 58 97 97Z", fill: "COAT") + disc(50, 42, 21, fill: "SKIN") + eye(42, 44) + eye(58, 44) + bare("M44 54H56")
    + lit("M31 36V25L38 14H62L69 25V36Z") + lit("M36 72H64V83Q62 92 50 96 38 92 36 83Z"),
  engineer: pawn + eyes + lit("M30 34Q33 20 50 20 67 20 70 34Z") + disc(41, 32, 7) + disc(59, 32, 7)
    + lit("M44 74H56L62 84 56 94H44L38 84Z"),
  medic: pawn + eyes + lit("M29 38 25 16H75L71 38Z") + bare("M50 21V33M44 27H56")
    + lit("M50 94 39 83Q36 74 44 74L50 79 56 74Q64 74 61 83Z"),
  sniper: lit("M22 72Q18 28 50 9 82 28 78 72Z") + pawn + eye(42, 48) + bare("M44 59H53") + disc(59, 47, 7, fill: "#ffc93c")
    + bare("M59 40V54M52 47H66") + bare("M30 74 66 97"),
  spy: pawn + lit("M17 36H33L36 10H64L67 36H83V39H17Z") + shape("M34 46H66L62 54 50 50 38 54Z", fill: "#17171f")
    + bare("M46 60Q53 62 58 58") + lit("M38 73 62 85V73L38 85Z"),
)
#let arc = bare("M10 88Q22 18 70 24")
#let pad = shape("M12 78 24 68H76L88 78V90H12Z")
#let effects = (
  stick_grenade_jump: arc + lit("M66 8 94 26 64 40Z") + bare("M30 56V94M11 75H49M17 62 43 88M17 88 43 62") + disc(30, 75, 12),
  rocket_jump: lit("M38 66Q36 84 50 97 64 84 62 66Z") + shape("M36 50 20 74 38 68H62L80 74 64 50Z")
    + shape("M50 4Q72 26 63 68H37Q28 26 50 4Z") + disc(50, 34, 7, fill: "#ffc93c"),
  double_jump: shape("M14 78 50 48 86 78V95L50 67 14 95Z") + lit("M14 38 50 7 86 38V55L50 26 14 55Z"),
  ubercharge: shape("M50 5 88 17V50Q86 80 50 96 14 80 12 50V17Z") + lit("M57 18 32 55H48L42 82 68 43H52Z"),
  cloak: shape("M5 50Q50 4 95 50 50 96 5 50Z") + disc(50, 50, 16, fill: "#ffc93c") + shape("M12 82 82 12 88 18 18 88Z"),
  teleport_entry: pad + lit("M40 8H60V36H76L50 63 24 36H40Z"),
  teleport_exit: pad + lit("M40 62H60V34H76L50 7 24 34H40Z"),
  sentry_gun: shape("M44 52 20 94H31L50 64 69 94H80L56 52Z") + shape("M60 28H95V42H60Z") + lit("M14 22 24 14H58L68 24V54H14Z") + disc(38, 34, 8),
  compression_blast: lit("M5 40H20L42 22V78L20 60H5Z") + shape("M52 28Q70 50 52 72 82 50 52 28Z") + shape("M66 10Q100 50 66 90 118 50 66 10Z"),
  rocket_on_the_feet: lit(star) + shape("M33 24H55V54L74 62V74H33Z"),
)
#let features = (
  healing: shape("M50 90 13 52Q0 22 28 16 43 15 50 32 57 15 72 16 100 22 87 52Z") + lit("M45 40H55V49H64V59H55V68H45V59H36V49H45Z"),
  splash: shape(star) + moved(25, 25, 0.5, lit(star)),
  burning: shape("M50 95Q14 90 17 58 20 44 30 32 32 44 39 46 36 20 58 4 56 26 72 42 98 82 50 95Z") + lit("M50 88Q30 80 50 56 70 80 50 88Z"),
  backstab: shape("M92 8Q88 42 48 64L36 52Z") + lit("M26 46 54 74 48 80 40 72 20 92 8 80 28 60 20 52Z"),
  plain: shape("M22 50H42L36 86H14Z") + bare("M40 66H50Q56 64 56 54") + shape("M70 32H96V46H70Z") + lit("M6 36 18 24H66L74 30V54H12Z") + bare("M28 34H56M28 43H56"),
)

// A row of plates, each a (label, value).
#let plates(items, ground, height, size) = {
  let width = (25.3mm - 0.4mm * (items.len() - 1)) / items.len()
  stack(dir: ltr, spacing: 0.4mm, ..items.map(((label, value)) => box(width: width, height: height, radius: 0.9mm, fill: ground, {
    at(0.2mm, 0.7mm, fit(width - 0.4mm, 1.4mm, 5pt, upper(label), weight: "black"))
    at(0.3mm, 2.5mm, fit(width - 0.6mm, height - 3.1mm, size, value, weight: "black"))
  })))
}

#let by-range(caps) = caps.enumerate(start: 1).map(((n, cap)) => ((if caps.len() < 4 { "Range " } else { "R" }) + str(n), str(cap)))

#let roles-of(design) = design.at("roles", default: (design.at("role", default: none),))

// The picture of a design with no art.
#let scene(design) = {
  let (kind, roles) = (kinds.at(design.kind), roles-of(design))
  let subject = if design.kind == "teammate" { classes.at(design.role) } else if design.kind == "weapon" {
    features.at(design.features.at(0, default: "plain"))
  } else { (effects + features).at(design.icon) }
  let roll = dice(design.name)
  let drawn = inked.with(line: 1.8, skin: choose(roll, "skin", skins), coat: choose(roll, "coat", coats), paint: choose(roll, "paint", paints))
  landscape(roll, kind, design.tier, among: ("mesas", "works", "peaks", "pines"))
  if design.kind == "teammate" { moved(-50, 5, 1, drawn(subject)) } else if roles.len() == 1 {
    // Whose card it is, at a glance across the table.
    moved(-74, 28, 0.76, drawn(classes.at(roles.first()))) + moved(-10, 10, 0.76, drawn(subject))
  } else { moved(-40, 10, 0.8, drawn(subject)) }
}

#let logo-at = none // the face places it

#let face(design) = {
  let kind = kinds.at(design.kind)
  let roles = roles-of(design)
  let class-badge = icon-badge(inked(classes.at(roles.first())), if roles.len() == 1 { roles.first() } else if roles.len() == classes.len() { "any class" } else { str(roles.len()) + " classes" })
  let users = if roles.len() not in (1, classes.len()) {
    "For " + roles.map(role => upper(role.first()) + role.slice(1)).join(", ", last: " or ") + ". "
  }
  let (badges, figures, rule) = if design.kind == "teammate" {
    let figures = (("Speed", design.speed), ("Health", design.health), ("Melee", design.melee))
    ((class-badge, number-badge(str(design.health), "health")), figures.map(((label, n)) => (label, str(n))), if design.ability == "" { "" } else { design.rule })
  } else if design.kind == "weapon" {
    let reach = number-badge(str(design.damage.len()), "range")
    ((class-badge, reach), by-range(design.damage), users + design.rule)
  } else {
    let figures = (("Duration", upper(design.duration)), ("Replaces", upper(design.replaces)))
    let needs = if design.needs != "" { "Requires " + design.requires + ". " } else { users }
    ((class-badge,), figures, needs + design.rule)
  }
  // A long rule would be too small to read below, so it changes places with the flavour text.
  let words = design.text
  if rule.len() > (if design.kind == "maneuver" { 125 } else { 100 }) {
    (words, rule) = if words.len() > 100 or "\n" in words { (rule + "\n" + words, "") } else { (rule, words) }
  }
  framed(design + (text: words), kind, badges: badges, kind: design.kind, picture: () => scene(design), otherwise: "A " + design.kind + " card.")
  beside-code(if design.deck == "" { "Any deck" } else { design.deck + " deck" })

  // These cards score no points, so their rules have the punch target's place.
  let (height, size) = if design.kind == "maneuver" { (5.2mm, 6.5pt) } else if rule == "" { (13mm, 22pt) } else { (7mm, 13pt) }
  at(35.7mm, if rule == "" { 62.5mm } else { 59.4mm }, plates(figures, kind.glow.lighten(65%), height, size))
  if rule != "" {
    at(35.7mm, 59.9mm + height, box(radius: 0.9mm, inset: 0.5mm, fill: parchment, legible(
      24.3mm, 18.1mm - height, 7pt, rule, style: if rule == design.text { "italic" } else { "normal" },
    )))
  }
  credits(design, "TF2")
}
