// The frame that all built-in faces share. It goes round the whole card, and the code is one of its windows.
#import "parts.typ": *
#import "frame.typ": between, crops, finish, gems, gold
#import "scenery.typ": backdrop, canvas, rays

// The rim is what the code's quiet zone leaves of the card, at its left and below it.
#let rim = 6mm - 24mm * 4 / 21
#let (seam, corner) = (0.55mm, 1.1mm)
#let inner-width = card-width - 2 * rim
#let (code-top, code-right) = (52mm + rim, 36mm - rim)
#let bar-height = 2.7mm
#let parchment = rgb("#fdf8ea")

#let legible = fit.with(least: 5pt)
#let capitals(width, height, words, ..style) = legible(width, height, 5pt, upper(words), weight: "black", tracking: 0.2pt, ..style)
#let panel(x, y, width, height, fill, body, radius: corner) = at(x, y, box(
  width: width, height: height, radius: radius, clip: true, fill: fill, stroke: 0.18mm + ink, body,
))
#let sheen(shades) = gradient.linear(shades.deep.mix((shades.main, 45%)), shades.deep, shades.deep.darken(20%), angle: 90deg, space: rgb)

// A badge is a picture and a word. `draw` is given the width and height that it may fill.
#let badge(draw, word) = (draw: draw, word: word)
#let icon-badge(elements, word) = badge((width, height) => drawing(elements, height), word)
#let number-badge(figure, word) = badge(
  (width, height) => fit(width - 1.2mm, height, height * 1.15, figure, weight: "black", style: "italic", fill: gold), word,
)
#let badge-picture(badge, width, height) = box(width: width, height: height, align(center + horizon, (badge.draw)(width, height)))

// The badges hang down the left edge, which is all that a fanned hand shows of a card.
#let (pennant-width, pennant-step) = (10.4mm, 11.6mm)
#let pennant(badges, shades, bright, length) = {
  let (width, step) = (pennant-width, pennant-step)
  let height = calc.max(badges.len() * step + 1.2mm, length - 4.4mm)
  let tip(inset) = ((width, height - inset), (width / 2, height + 2.6mm - inset), (0mm, height - inset))
  at(0mm, 0mm, rect(width: width, height: length, fill: shades.main))
  at(0mm, 0mm, polygon(fill: sheen(shades), (0mm, 0mm), (width, 0mm), ..tip(0mm)))
  at(0mm, 0mm, curve(stroke: 0.3mm + bright, curve.move(tip(0mm).first()), ..tip(0mm).slice(1).map(curve.line)))
  for (n, each) in badges.enumerate() {
    at(0mm, 1.2mm + n * step, badge-picture(each, width, 7.4mm))
    // A long word is narrowed, since it may be neither cut nor smaller.
    at(0mm, 9.2mm + n * step, box(width: width, align(center, context {
      let word = box(text(size: 5pt, weight: "black", fill: white, upper(each.word)))
      let wide = measure(word).width
      if wide > 1.5 * (width - 1mm) {
        scale(x: 100% / 1.5, reflow: true, capitals(1.5 * (width - 1mm), 4.6mm, each.word, where: center + top, fill: white))
      } else {
        scale(x: calc.min(1, (width - 1mm) / calc.max(wide, 1pt)) * 100%, reflow: true, box(width: wide + 0.1pt, word))
      }
    })))
  }
}

// The organiser's picture in a window. Unless the design asks for a crop, all of it shows.
#let mounted(design, shades, width, height) = {
  let fills = design.crop in crops
  let across = (if fills { calc.max } else { calc.min })(width, height * design.art_shape)
  let down = across / design.art_shape
  at(0mm, 0mm, if design.art_clear { canvas(backdrop(shades, pale: true), width, height) } else if not fills {
    image(read(design.art_ground, encoding: none), width: width, height: height, fit: "stretch")
  })
  at(0mm, 0mm, box(width: width, height: height, place(
    crops.at(design.crop, default: center + horizon),
    box(width: across, height: down, image(read(design.art, encoding: none), width: across, height: down, fit: "stretch")),
  )))
}

#let name-style = (weight: "black", style: "italic", fill: white)
#let place-in-set(design) = if design.number == none { "" } else { str(design.number) + " of " + str(design.set_size) }
#let rank(design, kind, bright, width, height) = {
  let taken = if design.tier == 0 { 0mm } else { design.tier * 1.5mm + 0.4mm }
  at(0mm, 0mm, box(gems(design.tier, bright)))
  let words = (design.rarity, kind).filter(word => word != "").join(" ", default: "")
  at(taken, 0.15mm, capitals(width - taken, height, words, where: left + top, fill: bright))
}
#let flavour(words, width, height, ..style) = legible(width, height, 6.8pt, words, style: "italic", ..style)

// The room that words need at the smallest size.
#let least-height(words, width, ..style) = measure(
  { set par(leading: if tall in words { 0.16em } else { 0.42em })
    set text(..if tall in words { (top-edge: 0.92em, bottom-edge: -0.22em) })
    text(size: 5.2pt, ..style, breakable(words)) },
  width: width,
).height

// The name above the picture, and the text below it. Only a very long name or text takes room from the picture.
#let wide-layout(design, shades, bright, badges, kind, words, window, bottom) = context {
  let (left-edge, width) = (rim + pennant-width + seam, inner-width - pennant-width - seam)
  let (from, room) = (1.2mm, width - 2.4mm)
  let name = between(least-height(design.name, room, ..name-style), 4.8mm, 11mm)
  let head = name + 3.6mm
  let low-beside(clear) = between(least-height(words, inner-width - 3mm - clear, style: "italic") + 2.1mm, 6mm, 24mm)
  // A text that would cut the pennant short keeps to the right of it.
  let clear = if bottom - low-beside(0mm) - seam < rim + badges.len() * pennant-step + 4mm { left-edge - rim } else { 0mm }
  let low = low-beside(clear)
  let high = bottom - rim - head - low - 2 * seam
  panel(left-edge, rim, width, head, sheen(shades), {
    at(from, 0.6mm, legible(room, name, 12.5pt, design.name, where: left + horizon, ..name-style))
    at(from, name + 1.3mm, box(rank(design, kind, bright, room - 11mm, 1.8mm)))
    at(from + room - 13mm, name + 1.45mm, legible(13mm, 1.8mm, 5pt, place-in-set(design), where: right + top, weight: "black", fill: bright))
  })
  window(left-edge, rim + head + seam, width, high)
  panel(rim + clear, bottom - low, inner-width - clear, low, parchment, at(1.5mm, 0.8mm, flavour(words, inner-width - 3mm - clear, low - 1.8mm)))
  let length = bottom - rim - if clear == 0mm { low + seam } else { 0mm }
  panel(rim, rim, pennant-width, length, none, pennant(badges, shades, bright, length))
}

#let fits-column(name, words) = (
  least-height(name, 20mm, ..name-style) <= 7.7mm and least-height(words, 20mm, style: "italic") <= 9.5mm
)

// For a set of portraits: a column of badges, name and text, beside a picture of the full height.
#let tall-layout(design, shades, bright, badges, kind, words, window, bottom) = {
  let (column, high, step) = (22mm, bottom - rim, 7.4mm)
  let room = column - 2mm
  panel(rim, rim, column, high, sheen(shades), {
    for (n, each) in badges.enumerate() {
      at(0.3mm, 1mm + n * step, badge-picture(each, 9.4mm, 6.3mm))
      at(9.8mm, 1mm + n * step, legible(11.7mm, 6.3mm, 6pt, upper(each.word), where: left + horizon, weight: "black", fill: white))
    }
    at(1mm, 23.2mm, line(length: room, stroke: 0.2mm + bright))
    at(1mm, 24mm, legible(room, 7.4mm, 10.5pt, design.name, where: left + horizon, ..name-style))
    at(1mm, 32.7mm, box(rank(design, kind, bright, room, 3.4mm)))
    at(0mm, 36.4mm, box(width: column, height: high - 36.4mm, fill: parchment, {
      at(1mm, 0.5mm, flavour(words, room, high - 39.6mm))
      at(1mm, high - 38.5mm, legible(room, 1.6mm, 5pt, place-in-set(design), weight: "black", fill: shades.deep))
    }))
  })
  window(rim + column + seam, rim, inner-width - column - seam, high)
}

// A bar that names the event and points at the code, and a panel beside the code. card.typ prints over them.
#let lower-part(shades, bright, purpose) = {
  let (y, x) = (code-top - bar-height, code-right + seam)
  let (width, height) = (card-width - rim - x, card-height - rim - code-top)
  at(rim, code-top, rect(width: code-right - rim, height: height, fill: white, outset: 0.09mm, stroke: 0.18mm + ink))
  panel(x, code-top, width, height, shades.deep.mix((shades.main, 40%)), radius: (bottom: corner), {
    at(0mm, 0mm, canvas(rays(16, 0.1), width, height))
    at(0mm, height - 2.9mm, box(width: width, height: 2.9mm, fill: shades.deep))
  })
  panel(rim, y, inner-width, bar-height - 0.09mm, shades.deep, radius: (top: corner), {
    at(1.2mm, 0.75mm, polygon(fill: white, (0mm, 0mm), (1.7mm, 0mm), (0.85mm, 1.25mm)))
    at(3.5mm, 0mm, capitals(16mm, 2.6mm, purpose, where: left + horizon, fill: white))
    at(19.5mm, 0mm, legible(inner-width - 20.7mm, 2.6mm, 5.5pt, house.event, where: right + horizon, weight: "black", fill: bright))
  })
}

// A whole face. `badges` are up to three, the most important first. `kind` follows the rarity, under the name.
// `picture` makes the SVG for a design with no art (see scenery.typ), and `otherwise` stands in for a missing text.
// `purpose` says what the code is for, and `tag` lies at the lower left of the picture.
#let framed(design, shades, badges: (), kind: "", picture: () => "", otherwise: "", purpose: "Scan to play", tag: none) = {
  let (border, bright) = finish(shades, design.tier)
  if design.tier == 0 {
    border = gradient.linear(shades.main.mix(shades.glow), shades.main, shades.main.darken(15%), shades.main.mix(shades.glow), angle: 38deg, space: rgb)
  }
  let window(x, y, width, height) = panel(x, y, width, height, shades.deep, {
    if design.art == none { canvas(picture(), width, height) } else { mounted(design, shades, width, height) }
    place(left + bottom, tag)
  })
  at(0mm, 0mm, rect(width: card-width, height: card-height, fill: border))
  // A screen shows only what lies above the code, so there the frame closes under the text.
  let on-screen = design.at("on_screen", default: false)
  let bottom = if on-screen { face-height - rim } else { code-top - bar-height - seam }
  let words = if design.text == "" { otherwise } else { design.text }
  context {
    // A card whose words outgrew the column in an update differs from its batch, so that it loses none.
    let is-tall = design.layout == "tall" and fits-column(design.name, words)
    (if is-tall { tall-layout } else { wide-layout })(design, shades, bright, badges, kind, words, window, bottom)
  }
  if not on-screen { lower-part(shades, bright, purpose) }
}

// Right of the code and above the target: a few words, and the organiser's logo.
#let beside-code(words) = {
  let taken = if house.logo == none { 0mm } else { between(4.8mm * house.logo_shape, 4mm, if words.len() > 50 { 4.6mm } else { 9mm }) + 1.4mm }
  at(35.7mm, 53.9mm, legible(25.3mm - taken, 5.5mm, 6.2pt, words, weight: "black", fill: white))
  if house.logo != none { at(61.4mm - taken, 54.1mm, logo(taken - 0.4mm, 5.6mm)) }
}

// Words that curve round the punch target, like those of a seal. They keep off the paper that the camera looks at.
#let round-target(left-words, right-words) = context {
  let radius = 11.2mm
  at(38.9mm, 59.9mm, circle(radius: 10.1mm, fill: white))
  for (words, middle) in ((left-words, -90deg), (right-words, 90deg)) {
    let letters = upper(words).clusters().map(letter => text(size: 5.2pt, weight: "black", fill: white, letter))
    let turns = letters.map(letter => (calc.max(measure(letter).width, 0.5mm) + 0.2mm) / radius * 1rad)
    for (n, letter) in letters.enumerate() {
      let angle = middle - turns.sum() / 2 + turns.slice(0, n).sum(default: 0deg) + turns.at(n) / 2
      at(48mm + radius * calc.sin(angle), 69mm - radius * calc.cos(angle), rotate(angle, box(width: 2mm, height: 2mm, align(center + horizon, letter))))
    }
  }
}

// Under the typed code: the artist, or else the game.
#let credits(design, game) = at(35.7mm, 83.8mm, legible(
  25.3mm, 2.6mm, 5pt, if design.artist == "" { game } else { "Art: " + design.artist }, weight: "black", fill: white,
))
