// The frame of 0.2.0's faces, which ends above the code. Organisers' stored templates import this file, so each name in it
// must go on drawing what it does. Today's faces use card_frame.typ.
#import "parts.typ": *
#import "scenery.typ": backdrop, canvas

#let gold = rgb("#ffd23f")
#let between(length, least, most) = calc.max(least, calc.min(length, most))
#let (rim, seam) = (1.9mm, 0.6mm)
#let (inner-width, inner-height) = (card-width - 2 * rim, face-height - rim - 0.9mm)

// By tier: the border's metal, and the colour of the words that name the rarity.
#let foil(..colours) = gradient.linear(..colours.pos().map(rgb), angle: 38deg, space: rgb)
#let finish(shades, tier) = (
  (border: shades.main, bright: shades.glow.lighten(45%)),
  (border: foil("#7a4326", "#d9966b", "#8f4f2c", "#e6ad85", "#74401f", "#c07f52"), bright: rgb("#f5c3a0")),
  (border: foil("#8d96a6", "#f4f7fb", "#a2abba", "#e6ebf2", "#7f8898", "#dfe4ec"), bright: rgb("#eef2f8")),
  (border: foil("#b9800f", "#ffe98f", "#d39d1d", "#fff3bd", "#b07708", "#f5cf55"), bright: gold),
  (border: foil("#ffd23f", "#ff7eb3", "#b58cff", "#5fd4ff", "#8ff0a4", "#fff08a", "#ff9c6b", "#e08cff", "#6be0ff"), bright: gold),
).at(tier)

// A badge is a picture over a word. `draw` is given the width and height that it may fill.
#let badge(draw, word) = (draw: draw, word: word)
#let icon-badge(elements, word) = badge((width, height) => drawing(elements, height), word)
#let number-badge(figure, word) = badge(
  (width, height) => fit(width - 0.8mm, height, height * 1.3, figure, weight: "black", style: "italic", fill: gold), word,
)
#let draw-badge(badge, width, height) = box(width: width, height: height, {
  at(0mm, 0mm, box(width: width, height: height - 2.1mm, align(center + horizon, (badge.draw)(width, height - 2.1mm))))
  at(0mm, height - 1.6mm, fit(width, 1.6mm, 5pt, upper(badge.word), weight: "black", tracking: 0.2pt, fill: white))
})

// One gem a tier, so that rarity shows on a mono printer too.
#let gems(tier, colour) = range(tier).map(_ => box(baseline: 0.15mm, polygon(
  fill: colour, (0.65mm, 0mm), (1.3mm, 0.8mm), (0.65mm, 1.6mm), (0mm, 0.8mm),
))).join(h(0.2mm))

#let title(design, kind, bright, width, height) = {
  let words = upper((design.rarity, kind).filter(word => word != "").join(" ", default: ""))
  let line = if design.tier == 0 { words } else [#gems(design.tier, bright) #words]
  let low = if words == "" { 0mm } else if words.len() * 1.3mm + design.tier * 1.5mm > width { 3.8mm } else { 1.8mm }
  at(0mm, 0mm, fit(width, height - low * 1.35, 13pt, design.name, weight: "black", style: "italic", fill: white))
  if words != "" { at(0mm, height - low, fit(width, low, 5pt, line, weight: "black", tracking: 0.3pt, fill: bright)) }
}

// The room that a text wants. Counting bytes allows for scripts whose letters are wider.
#let text-height(words, width) = if words == "" { 0mm } else {
  words.split("\n").map(line => calc.max(1, calc.ceil(line.len() * 1.02mm / width))).sum() * 2.55mm
}
#let flavour(words, width, height) = fit(width, height, 6.5pt, words, style: "italic", fill: white)

#let crops = (centre: center + horizon, top: center + top, bottom: center + bottom, left: left + horizon, right: right + horizon)

// The organiser's picture in a window: all of it, unless the design asks for a crop.
#let mounted(design, shades, width, height) = {
  let fills = design.crop in crops
  let across = (if fills { calc.max } else { calc.min })(width, height * design.art_shape)
  let down = across / design.art_shape
  at(0mm, 0mm, canvas(backdrop(shades, pale: design.art_clear), width, height))
  place(crops.at(design.crop, default: center + horizon), box(width: across, height: down, image(
    read(design.art, encoding: none), width: across, height: down, fit: "stretch",
  )))
}

// The upper part of a face. `badges` are up to three, the most important first; `kind` follows the rarity, under the
// name; `picture` makes the SVG for a design with no art (see scenery.typ).
#let framed(design, shades, badges: (), kind: "", picture: () => "") = {
  let (border, bright) = finish(shades, design.tier)
  let panel(x, y, width, height, body) = at(rim + x, rim + y, box(
    width: width, height: height, radius: 1.3mm, clip: true, fill: shades.deep, body,
  ))
  let window(x, y, width, height) = panel(x, y, width, height, {
    if design.art == none { canvas(picture(), width, height) } else { mounted(design, shades, width, height) }
  })
  let band-text = calc.min(text-height(design.text, inner-width - 3mm), 15mm)

  // Badges and name in a row, then the picture, then the text.
  let wide() = {
    let head = 9.6mm + between((design.name.len() - 40) * 0.08mm, 0mm, 6mm)
    let low = if design.text == "" { 0mm } else { band-text + 1.2mm + seam }
    panel(0mm, 0mm, inner-width, head, {
      at(0.5mm, 0.9mm, draw-badge(badges.first(), 12mm, 8mm))
      let others = badges.slice(1)
      let from = inner-width - 0.5mm - others.len() * 9.2mm
      for (n, each) in others.enumerate() { at(from + n * 9.2mm, 0.9mm, draw-badge(each, 9.2mm, 8mm)) }
      at(13mm, 0.8mm, box(title(design, kind, bright, from - 13.5mm, head - 1.5mm)))
    })
    window(0mm, head + seam, inner-width, inner-height - head - seam - low)
    if design.text != "" {
      panel(0mm, inner-height - low + seam, inner-width, low - seam, at(1.5mm, 0.5mm, flavour(design.text, inner-width - 3mm, band-text)))
    }
  }

  // Badges down the left, the picture beside them, and name and text below.
  let square() = {
    let name = if design.name.len() > 50 { 8.8mm } else { 6.3mm }
    let low = name + 1.5mm + band-text
    let high = inner-height - low - seam
    let rail = between(inner-width - seam - high * design.art_shape, 12.5mm, 18mm)
    panel(0mm, 0mm, rail, high, {
      let step = (high - 1mm) / badges.len()
      let tall = calc.min(step - 1.4mm, 10.5mm)
      for (n, each) in badges.enumerate() { at(0.5mm, 0.5mm + n * step + (step - tall) / 2, draw-badge(each, rail - 1mm, tall)) }
    })
    window(rail + seam, 0mm, inner-width - rail - seam, high)
    panel(0mm, high + seam, inner-width, low, {
      at(1.5mm, 0.7mm, box(title(design, kind, bright, inner-width - 3mm, name)))
      if design.text != "" { at(1.5mm, name + 1mm, flavour(design.text, inner-width - 3mm, band-text)) }
    })
  }

  // Everything in a column, beside a picture of the frame's full height.
  let tall(column) = {
    let room = column - 2mm
    let words = calc.min(text-height(design.text, room), 14mm)
    panel(0mm, 0mm, column, inner-height, {
      at(1mm, 1.4mm, draw-badge(badges.first(), room, 10mm))
      let others = badges.slice(1)
      for (n, each) in others.enumerate() {
        at(1mm + n * room / others.len(), 12.8mm, draw-badge(each, room / others.len(), 8mm))
      }
      at(2mm, 22.2mm, line(length: room - 2mm, stroke: 0.2mm + bright))
      let name = calc.min(25mm - words, 16mm)
      at(1mm, 23.2mm + (25mm - words - name) / 2, box(title(design, kind, bright, room, name)))
      if design.text != "" { at(1mm, inner-height - 1mm - words, flavour(design.text, room, words)) }
    })
    window(column + seam, 0mm, inner-width - column - seam, inner-height)
  }

  at(0mm, 0mm, rect(width: card-width, height: face-height, fill: border))
  if design.art == none or design.crop in crops or design.art_shape > 1.25 { wide() } else {
    let column = between(inner-width - seam - inner-height * design.art_shape, 19mm, 27mm)
    if design.art_shape < 0.9 and text-height(design.text, column - 2mm) < 21mm { tall(column) } else { square() }
  }
}

// Right of the code and above the target: the organiser's logo, and a few words.
#let beside-code(words, colour) = {
  let taken = if house.logo == none { 0mm } else { between(5.8mm * house.logo_shape, 4mm, 10mm) + 0.8mm }
  at(35.4mm, 54.2mm, fit(25.6mm - taken, 5.8mm, 6pt, words, weight: "black", fill: colour))
  if house.logo != none {
    at(61.8mm - taken, 54.2mm, image(read(house.logo, encoding: none), width: taken - 0.8mm, height: 5.8mm, fit: "contain"))
  }
}

// Under the typed code: the design's place in the set, and its artist.
#let credits(design) = {
  let place-in-set = if design.number == none { "" } else { str(design.number) + " of " + str(design.set_size) }
  let style = (fill: ink.lighten(15%))
  if design.artist == "" { at(35.4mm, 84.1mm, fit(25.6mm, 1.8mm, 5pt, place-in-set, weight: "black", ..style)) } else {
    at(35.4mm, 84.1mm, fit(7.6mm, 1.8mm, 5pt, place-in-set, where: left + horizon, weight: "black", ..style))
    at(43.2mm, 84.1mm, fit(17.8mm, 1.8mm, 5pt, "Art: " + design.artist, where: right + horizon, ..style))
  }
}
