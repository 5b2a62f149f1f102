// What every game's face is drawn with. Places are measured from the card's top left corner.

#let card-width = 63mm
#let card-height = 88mm
// A face keeps above this line, but for `foot`: below it lie the QR's quiet zone and the punch target.
#let face-height = 53.2mm
#let ink = rgb("#17171f")

#let at(x, y, body) = place(top + left, dx: x, dy: y, body)

#let base(body) = {
  set text(font: "Lato", fill: ink, size: 8pt, top-edge: "cap-height")
  set par(leading: 0.42em)
  body
}

// Text as large as fits its box, up to `size`.
#let fit(width, height, size, body, where: center + horizon, ..style) = context {
  let sized(s) = text(size: s, ..style, body)
  let longest = if type(body) == str { body.split(" ").sorted(key: word => word.len()).last() } else { "" }
  let s = size
  while s > 2.5pt and (
    measure(sized(s), width: width).height > height
      or longest.match(regex("[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}]")) == none
        and measure(text(size: s, ..style, longest)).width > width
  ) { s *= 0.92 }
  box(width: width, height: height, align(where, sized(s)))
}

// A drawing from SVG elements, on a square of 100 units.
#let drawing(elements, size) = image(
  bytes(
    "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 100 100' stroke-linejoin='round' stroke-linecap='round'>"
      + elements
      + "</svg>",
  ),
  width: size,
  height: size,
)

// The organiser's picture, cropped to fill its window.
#let artwork(path, width, height) = box(
  width: width,
  height: height,
  clip: true,
  image(read(path, encoding: none), width: width, height: height, fit: "cover"),
)

// The free strip to the right of the QR's quiet zone, above the punch target.
#let foot(body) = at(36mm, 54.6mm, box(width: 25mm, height: 6.6mm, align(center + horizon, body)))
