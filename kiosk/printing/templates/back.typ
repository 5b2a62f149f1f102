// The back of every card of a game. Its margin is one colour, so a cut that is a little off marks no card.
#import "parts.typ": *

// A game's second `deck` has gold rays on a pale ground, which a mono printer shows too.
#let plain-back(title, deck: "") = {
  let (deep, main, glow) = house-shades
  let (ground, main) = if deck == "" { (none, main) } else { (rgb("#fff3cf"), rgb("#f0b323")) }
  let ray(n) = (n, n + 0.5).map(turn => (calc.cos(turn * 15deg), calc.sin(turn * 15deg)).map(v => str(calc.round(v * 90 + 100, digits: 1))).join(" "))
  let rays = range(24).map(n => "M100 100L" + ray(n).join("L") + "Z").join()
  let svg = "<svg xmlns='http://www.w3.org/2000/svg' viewBox='73.5 61 53 78'><path d='" + rays + "' fill='" + main.to-hex() + "'/></svg>"
  let words(y, size, body) = at(8mm, y, box(fill: deep, radius: 1.6mm, inset: 1.5mm, fit(44mm, 8mm, size, body, weight: "black", style: "italic", fill: white)))
  at(0mm, 0mm, rect(width: card-width, height: card-height, fill: deep))
  at(5mm, 5mm, box(width: 53mm, height: 78mm, radius: 3mm, clip: true, fill: ground, stroke: 0.6mm + glow, image(bytes(svg), width: 53mm)))
  if house.logo != none { at(13.5mm, 30mm, logo(36mm, 28mm)) } else {
    at(17.5mm, 30mm, circle(radius: 14mm, fill: deep, stroke: 0.6mm + glow))
    at(21.5mm, 33.4mm, drawing("<path d='M50 2 62 35 98 36 70 58 80 92 50 72 20 92 30 58 2 36 38 35Z' fill='#ffd23f'/>", 20mm))
  }
  words(10mm, 14pt, title)
  words(67mm, 11pt, house.event)
}
