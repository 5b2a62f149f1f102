// A label for each place's envelope. Its border is a line to cut along, if it is printed on plain paper.
#import "labels.typ": *
#show: base
#set document(title: "Envelope labels and a list to sign", date: datetime.today())

#let (edge, pad) = (1.8mm, 2mm)
#let (wide, tall) = (width - 2 * edge, height - 2 * edge)
#let band = calc.min(tall * 0.2, 6mm)
#let rest = tall - band - 3.4mm
#let words(tall, size, body, ..style) = fit(wide - 2 * pad, tall, size, body, where: left + horizon, ..style)

#label-pages(envelope => at(edge, edge, box(
  width: wide, height: tall, radius: 1.6mm, clip: true, stroke: 0.6pt + house-shades.deep, {
    at(0mm, 0mm, rect(width: wide, height: band, fill: house-shades.deep, stroke: none))
    at(pad, 0.5mm, words(band - 1mm, 8pt, house.event, weight: "black", fill: white))
    at(pad, band + 1mm, stack(
      spacing: 0.4mm,
      words(rest * 0.54, 15pt, envelope.place, weight: "black", style: "italic"),
      words(rest * 0.24, 10pt, envelope.noun + " " + envelope.sheets, weight: "black", dir: ltr),
      words(rest * 0.22, 9pt, envelope.amount),
    ))
  },
)))
