// A code, and the card that it belongs on, on each label of a sheet.
#import "parts.typ": *
#let data = json(bytes(sys.inputs.data))
#let (paper-width, paper-height) = papers.at(data.paper)
#let (width, height, pitch) = (data.width * 1mm, data.height * 1mm, data.pitch * 1mm)
#let (x0, y0) = ((paper-width - (data.columns - 1) * pitch - width) / 2, (paper-height - data.rows * height) / 2)
#show: base
#set document(title: "Stickers", date: datetime.today())
#set page(width: paper-width, height: paper-height, margin: 0mm)

// As large as on a card where the label allows, with four modules of quiet zone and 1 mm for the printer's drift.
#let side = calc.min(24mm, (calc.min(height, width * 0.62) - 2mm) * 21 / 29)
#let quiet = side * 4 / 21
#let from = 1mm + side + 2 * quiet
#let (room, tall) = (width - from - 1.5mm, calc.min(height - 4mm, 28mm))

#let sticker(card) = box(width: width, height: height, radius: 2mm, stroke: if data.outlines { 0.2pt + gray }, {
  at(1mm + quiet, (height - side) / 2, image(bytes(card.qr), width: side))
  let words(share, size, body, ..style) = fit(room, (tall - 3mm) * share, size, body, where: left + horizon, ..style)
  at(from, (height - tall) / 2, stack(
    spacing: 1mm,
    words(0.34, 10pt, card.name, weight: "black"),
    words(0.26, 7pt, card.summary),
    words(0.22, 6.7pt, card.code, font: "DejaVu Sans Mono", weight: "bold"),
    words(0.18, 5pt, card.batch + ", sheet " + str(card.sheet), dir: ltr),
  ))
})

#for stickers in data.pages {
  page(for (n, card) in stickers.enumerate() {
    at(x0 + calc.rem(n, data.columns) * pitch, y0 + calc.quo(n, data.columns) * height, sticker(card))
  })
}
