// TF2: teammates, weapons and maneuvers. Any card can serve either side, so none is red or blue.
#import "../parts.typ": *

#let cream = rgb("#fbf3df")
#let gold = rgb("#ffc93c")
#let kinds = (
  teammate: (deep: rgb("#2b2a26"), main: rgb("#d99a1e"), glow: rgb("#f3c04f")),
  weapon: (deep: rgb("#1f3326"), main: rgb("#5d8a4a"), glow: rgb("#86b068")),
  maneuver: (deep: rgb("#35214a"), main: rgb("#8a5bb5"), glow: rgb("#ad86d1")),
)

#let inked(elements) = "<g stroke='#17171f' stroke-width='3.5' fill='#fbf3df'>" + elements + "</g>"
#let shape(path, fill: "#fbf3df") = "<path d='" + path + "' fill='" + fill + "'/>"
#let lit(path) = shape(path, fill: "#ffc93c")
#let bare(path) = shape(path, fill: "none")
#let disc(x, y, r, fill: "#fbf3df") = (
  "<circle cx='" + str(x) + "' cy='" + str(y) + "' r='" + str(r) + "' fill='" + fill + "'/>"
)
#let star = "M50 6 59 32 84 17 70 42 96 50 70 59 84 84 59 69 50 95 41 69 16 84 30 59 4 50 30 42 16 17 41 32Z"

// A teammate is a pawn, known by its hat.
#let pawn = shape("M16 97Q18 68 50 66 82 68 84 97Z") + disc(50, 46, 21)
#let eyes = disc(42, 49, 1.2) + disc(58, 49, 1.2)
#let classes = (
  scout: pawn + eyes + lit("M29 40Q30 19 50 19 68 19 71 34L91 40Z") + lit("M54 71 41 85H50L46 95 60 81H51Z"),
  soldier: pawn + eyes + lit("M21 41 28 36Q29 15 50 15 71 15 72 36L79 41Z") + bare("M39 83 50 76 61 83M39 92 50 85 61 92"),
  pyro: pawn + lit("M31 36Q24 22 36 11 38 20 44 20 42 9 55 2 54 13 63 19 68 16 68 11 78 24 69 36Z")
    + lit("M33 43H67V54H33Z") + bare("M37 69V97M63 69V97"),
  demoman: pawn + eyes + lit("M29 39Q29 19 50 19 71 19 71 39Z") + bare("M50 19Q50 8 62 9") + disc(67, 9, 4, fill: "#ffc93c")
    + disc(50, 84, 7, fill: "#17171f"),
  heavy: shape("M3 97Q3 58 50 56 97 58 97 97Z") + disc(50, 42, 21) + disc(42, 44, 1.2) + disc(58, 44, 1.2)
    + lit("M31 36V25L38 14H62L69 25V36Z") + lit("M36 72H64V83Q62 92 50 96 38 92 36 83Z"),
  engineer: pawn + eyes + lit("M30 34Q33 20 50 20 67 20 70 34Z") + disc(41, 32, 7) + disc(59, 32, 7)
    + lit("M44 74H56L62 84 56 94H44L38 84Z") + disc(50, 84, 2),
  medic: pawn + eyes + lit("M29 38 25 16H75L71 38Z") + bare("M50 21V33M44 27H56")
    + lit("M50 94 39 83Q36 74 44 74L50 79 56 74Q64 74 61 83Z"),
  sniper: lit("M22 72Q18 28 50 9 82 28 78 72Z") + pawn + disc(42, 48, 1.2) + disc(59, 47, 7, fill: "#ffc93c")
    + bare("M59 40V54M52 47H66") + bare("M30 74 66 97"),
  spy: pawn + lit("M17 36H33L36 10H64L67 36H83V39H17Z") + shape("M34 46H66L62 54 50 50 38 54Z", fill: "#17171f")
    + lit("M38 73 62 85V73L38 85Z"),
)
#let arc = bare("M10 88Q22 18 70 24")
#let pad = shape("M12 78 24 68H76L88 78V90H12Z")
#let effects = (
  stick_grenade_jump: arc + lit("M66 8 94 26 64 40Z") + bare("M30 56V94M11 75H49M17 62 43 88M17 88 43 62") + disc(30, 75, 12),
  rocket_jump: lit("M38 66Q36 84 50 97 64 84 62 66Z") + shape("M36 50 20 74 38 68H62L80 74 64 50Z")
    + shape("M50 4Q72 26 63 68H37Q28 26 50 4Z") + disc(50, 34, 7, fill: "#ffc93c"),
  double_jump: shape("M14 78 50 48 86 78V95L50 67 14 95Z") + lit("M14 38 50 7 86 38V55L50 26 14 55Z"),
  ubercharge: shape("M50 5 88 17V50Q86 80 50 96 14 80 12 50V17Z") + lit("M57 18 32 55H48L42 82 68 43H52Z"),
  cloak: shape("M5 50Q50 4 95 50 50 96 5 50Z") + disc(50, 50, 16, fill: "#ffc93c") + disc(50, 50, 4) + shape("M12 82 82 12 88 18 18 88Z"),
  teleport_entry: pad + lit("M40 8H60V36H76L50 63 24 36H40Z"),
  teleport_exit: pad + lit("M40 62H60V34H76L50 7 24 34H40Z"),
  sentry_gun: shape("M44 52 20 94H31L50 64 69 94H80L56 52Z") + shape("M60 28H95V42H60Z") + lit("M14 22 24 14H58L68 24V54H14Z") + disc(38, 34, 8),
  compression_blast: lit("M5 40H20L42 22V78L20 60H5Z") + shape("M52 28Q70 50 52 72 82 50 52 28Z") + shape("M66 10Q100 50 66 90 118 50 66 10Z"),
  rocket_on_the_feet: lit(star) + shape("M33 24H55V54L74 62V74H33Z"),
)
#let features = (
  healing: shape("M50 90 13 52Q0 22 28 16 43 15 50 32 57 15 72 16 100 22 87 52Z") + lit("M45 40H55V49H64V59H55V68H45V59H36V49H45Z"),
  splash: shape(star) + disc(50, 50, 13, fill: "#ffc93c"),
  burning: shape("M50 95Q14 90 17 58 20 44 30 32 32 44 39 46 36 20 58 4 56 26 72 42 98 82 50 95Z") + lit("M50 88Q30 80 50 56 70 80 50 88Z"),
  backstab: shape("M92 8Q88 42 48 64L36 52Z") + lit("M26 46 54 74 48 80 40 72 20 92 8 80 28 60 20 52Z"),
  plain: disc(50, 50, 36) + disc(50, 50, 18, fill: "#ffc93c") + bare("M50 4V38M50 62V96M4 50H38M62 50H96"),
)

#let strong = (weight: "black", fill: white)
#let caption(words, fill: white) = text(size: 5.2pt, tracking: 0.6pt, weight: "black", fill: fill, upper(words))

// Hazard stripes. Their width follows from the name, so that each design has its own.
#let stripes(kind, name, width, height) = {
  let step = 6 + calc.rem(array(bytes(name)).sum(), 7)
  let path = range(-30, 60, step: step).map(x => "M" + str(x + 100) + " 28l20-28h" + str(step / 2) + "l-20 28Z").join()
  let svg = (
    "<svg xmlns='http://www.w3.org/2000/svg' viewBox='100 0 57 28'><path d='M0 0H200V30H0Z' fill='" + kind.main.to-hex()
      + "'/><path d='" + path + "' fill='" + kind.glow.to-hex() + "'/></svg>"
  )
  image(bytes(svg), width: width, height: height, fit: "cover")
}

// A row of plates, each a (label, value).
#let plates(items, height, size) = {
  let width = calc.min(18.4mm, (57mm - 0.9mm * (items.len() - 1)) / items.len())
  let plate((label, value)) = box(width: width, height: height, radius: 1mm, fill: cream, {
    place(top + center, dy: 0.9mm, caption(label, fill: ink))
    at(0.4mm, 2.7mm, fit(width - 0.8mm, height - 3.3mm, size, value, weight: "black"))
  })
  box(width: 57mm, align(center, stack(dir: ltr, spacing: 0.9mm, ..items.map(plate))))
}

#let by-range(caps) = caps.enumerate(start: 1).map(((n, cap)) => ((if caps.len() < 6 { "Range " } else { "R" }) + str(n), str(cap)))

#let face(design) = {
  let kind = kinds.at(design.kind)
  let (who, picture, window, figures) = if design.kind == "teammate" {
    let figures = (("Speed", design.speed), ("Health", design.health), ("Melee", design.melee))
    (if lower(design.name) == design.role { "Teammate" } else { design.role }, classes.at(design.role), 27mm, figures.map(((label, n)) => (label, str(n))))
  } else if design.kind == "weapon" {
    let window = if design.rule == "" { 27mm } else { 20.5mm }
    (design.roles.join(" · "), features.at(design.features.at(0, default: "plain")), window, by-range(design.damage))
  } else {
    let figures = (("Duration", upper(design.duration)), ("Replaces", upper(design.replaces)))
    if design.damage != () { figures.push(("By range", design.damage.map(str).join(" "))) }
    ("Requires " + design.requires, effects.at(design.effect), 20.5mm, figures)
  }
  at(0mm, 0mm, rect(width: card-width, height: face-height, fill: kind.deep))
  at(3mm, 2.6mm, fit(57mm, 5.6mm, 15pt, design.name, style: "italic", ..strong))
  at(3mm, 8.9mm, fit(57mm, 2.4mm, 6pt, upper(who), weight: "black", tracking: 0.5pt, fill: gold))

  at(3mm, 12.4mm, box(width: 57mm, height: window, radius: 1.6mm, clip: true, stroke: 0.5mm + cream, {
    if design.art != none { artwork(design.art, 57mm, window) } else {
      at(0mm, 0mm, stripes(kind, design.name, 57mm, window))
      if design.kind == "teammate" { place(center + bottom, dy: 1.2mm, drawing(inked(picture), window)) } else {
        place(center + horizon, drawing(inked(picture), window - 3mm))
        // Whose card it is, at a glance across the table.
        let roles = design.at("roles", default: (design.at("role", default: none),))
        if roles.len() == 1 { place(left + bottom, dx: 1.5mm, dy: 0.6mm, drawing(inked(classes.at(roles.first())), 13mm)) }
      }
    }
  }))
  at(3mm, 14mm + window, plates(figures, if design.kind == "maneuver" { 7mm } else { 9mm }, if design.kind == "maneuver" { 8pt } else { 17pt }))
  if window < 27mm {
    let top = if design.kind == "maneuver" { 42.6mm } else { 44.6mm }
    at(3.5mm, top, fit(56mm, 52mm - top, 7.5pt, design.rule, fill: white))
  }

  foot(box(fill: kind.deep, radius: 1mm, width: 25mm, height: 6.2mm, {
    place(top + center, dy: 1mm, caption(design.kind, fill: gold))
    at(1mm, 2.9mm, fit(23mm, 2.6mm, 7pt, if design.deck == "" { "Any deck" } else { design.deck + " deck" }, ..strong))
  }))
  // These cards score no points, so the punch target's place is free.
  if design.text != "" { at(36mm, 62.5mm, fit(24.5mm, 15mm, 7.5pt, design.text, style: "italic")) }
}
