// One card: its game's face, then the parts that machines read.
// The places and sizes here are fixed for good, because printed cards outlive releases.
#import "parts.typ": *
#import "back.typ": plain-back

// Centre (49, 70). A chequer of 2.5 mm squares in a 10 mm disc, and a ring from radius 6 to 7.
#let target = {
  let squares = range(-2, 2)
    .map(x => range(-2, 2).filter(y => calc.even(x + y)).map(y => (x, y)))
    .join()
    .map(corner => "M" + corner.map(n => str(8 + n * 2.5)).join(" ") + "h2.5v2.5h-2.5z")
    .join()
  let svg = (
    "<svg xmlns='http://www.w3.org/2000/svg' viewBox='-2 -2 20 20'><circle cx='8' cy='8' r='9.3' fill='#fff'/>"
      + "<clipPath id='disc'><circle cx='8' cy='8' r='5'/></clipPath><path clip-path='url(#disc)' d='" + squares + "'/>"
      + "<circle cx='8' cy='8' r='6.5' fill='none' stroke='#000'/></svg>"
  )
  at(39mm, 60mm, image(bytes(svg), width: 20mm))
}

// What a game's template defines: `face`, and perhaps `back` and `logo-at`.
#let template(game) = {
  import (if game in house.templates { "own/" } else { "faces/" }) + game + ".typ" as found
  dictionary(found)
}

// Cut off at the bleed, so that no template can reach a neighbour's code.
#let side(body) = at(0mm, 0mm, box(width: card-width, height: card-height, outset: bleed, clip: true, {
  // A ground that reaches the card's edges runs on into the bleed.
  show rect.where(width: card-width): set rect(outset: (x: bleed))
  show rect.where(width: card-width, height: face-height): set rect(outset: (x: bleed, top: bleed))
  show rect.where(width: card-width, height: card-height): set rect(outset: bleed)
  body
}))

#let face(data) = box(width: card-width, height: card-height, {
  let own = template(data.game)
  let logo-at = own.at("logo-at", default: (48.8mm, 16.2mm))
  side((own.face)(data.face))
  if logo-at != none and house.logo != none { side(at(..logo-at, logo(10.2mm, 7mm))) }
})

#let back(data) = box(width: card-width, height: card-height, side(
  template(data.game).at("back", default: plain-back.with(deck: data.deck))(data.title),
))

#let typed-code(code) = {
  let style = (font: "DejaVu Sans Mono", weight: "bold", fill: black)
  if code.len() == 19 and code.split(" ").len() == 4 {
    text(size: 6.4pt, spacing: 62%, ..style, code)
  } else {
    fit(24.4mm, 3.5mm, 7pt, code, ..style)
  }
}

// A sample has a plain square in its code's place.
#let no-code = box(width: 24mm, height: 24mm, radius: 1.5mm, fill: luma(232), align(center + horizon, stack(
  spacing: 1.6mm, text(size: 12pt, weight: "black", "SAMPLE"), text(size: 7pt, "The code goes here"),
)))

#let machine-parts(data) = box(width: card-width, height: card-height, {
  // Centre (18, 70), 24 mm wide, in a quiet zone of four modules.
  let quiet = 24mm * 4 / 21
  at(6mm - quiet, 58mm - quiet, square(size: 24mm + 2 * quiet, fill: white))
  at(6mm, 58mm, if data.qr == none { no-code } else { image(bytes(data.qr), width: 24mm) })
  if data.target { target }
  at(35.7mm, 79.5mm, box(width: 25.3mm, height: 3.7mm, radius: 0.8mm, fill: white, align(center + horizon, typed-code(data.code))))
})

#let card(data) = box(width: card-width, height: card-height, { at(0mm, 0mm, face(data)); at(0mm, 0mm, machine-parts(data)) })
