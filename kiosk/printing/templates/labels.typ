// A sheet of labels, each with a QR code on its left.
#import "parts.typ": *
#let data = json(bytes(sys.inputs.data))
#let (paper-width, paper-height) = papers.at(data.paper)
#let (width, height, pitch) = (data.width * 1mm, data.height * 1mm, data.pitch * 1mm)
#let (right-by, down-by) = data.at("offset", default: (0, 0)).map(n => n * 1mm)
#let (x0, y0) = ((paper-width - (data.columns - 1) * pitch - width) / 2 + right-by, (paper-height - data.rows * height) / 2 + down-by)

// As large as on a card where the label allows, with four modules of quiet zone and 1 mm for the printer's drift.
#let side = calc.min(24mm, (calc.min(height, width * 0.62) - 2mm) * 21 / 29)
#let quiet = side * 4 / 21
#let from = 1mm + side + 2 * quiet // where the words may begin
#let qr(svg) = at(1mm + quiet, (height - side) / 2, image(bytes(svg), width: side))

// A label that is `none` was used before, and is left empty.
#let label-pages(draw) = for stickers in data.pages {
  page(width: paper-width, height: paper-height, margin: 0mm, for (n, each) in stickers.enumerate() {
    at(x0 + calc.rem(n, data.columns) * pitch, y0 + calc.quo(n, data.columns) * height, box(
      width: width, height: height, radius: 2mm, stroke: if data.outlines { 0.2pt + gray }, if each != none { draw(each) },
    ))
  })
}
