// Nine cards a sheet, edge to edge, with crop marks and a footer.
#import "card.typ": *
#let data = json(bytes(sys.inputs.data))
#let (width, height) = (a4: (210mm, 297mm), letter: (215.9mm, 279.4mm)).at(data.paper)
#let (x0, y0) = ((width - 3 * card-width) / 2, (height - 3 * card-height) / 2)
#show: base
#set document(title: "Cards", date: datetime.today())
#set page(width: width, height: height, margin: 0mm)

#let crop-marks = for n in range(4) {
  let (x, y) = (x0 + n * card-width, y0 + n * card-height)
  for from in (y0 - 4mm, height - y0 + 1mm) { at(x, from, line(angle: 90deg, length: 3mm, stroke: 0.3pt)) }
  for from in (x0 - 4mm, width - x0 + 1mm) { at(from, y, line(length: 3mm, stroke: 0.3pt)) }
}

#for sheet in data.sheets {
  page({
    crop-marks
    for (n, each) in sheet.cards.enumerate() {
      at(x0 + calc.rem(n, 3) * card-width, y0 + calc.quo(n, 3) * card-height, card(each))
    }
    // Letter leaves 7.7 mm below the cards, and printers cannot reach the last 4.
    let gap = if data.paper == "a4" { 5mm } else { 1mm }
    at(x0 + 2mm, height - y0 + gap, fit(185mm, 2.4mm, 6.5pt, sheet.footer, where: left + top))
  })
}
