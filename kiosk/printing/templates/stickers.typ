// A code, and the card that it belongs on, on each label of a sheet.
#import "labels.typ": *
#show: base
#set document(title: "Stickers", date: datetime.today())

#let (room, tall) = (width - from - 1.5mm, calc.min(height - 4mm, 28mm))

#label-pages(card => {
  qr(card.qr)
  let words(share, size, body, least: 5pt, ..style) = fit(room, (tall - 3mm) * share, size, body, where: left + horizon, least: least, ..style)
  at(from, (height - tall) / 2, stack(
    spacing: 1mm,
    words(0.28, 10pt, card.name, weight: "black"),
    words(0.38, 7pt, card.summary),
    words(0.18, 6.7pt, card.code, least: none, font: "DejaVu Sans Mono", weight: "bold"),
    words(0.16, 5pt, card.batch + ", sheet " + str(card.sheet), dir: ltr),
  ))
})
