// What lies over the faces on a sheet: codes, targets, crop marks and a footer. sheets.py lays the faces under it.
#import "card.typ": *
#let data = json(bytes(sys.inputs.data))
#let (width, height) = papers.at(data.paper)
#let turned = bleed > 0mm
#let (across, down) = if turned { (card-height, card-width) } else { (card-width, card-height) }
#let (x0, y0) = data.places.first().first().map(n => n * 1mm - bleed)
#show: base
#set document(title: "Cards", date: datetime.today())
#set page(width: width, height: height, margin: 0mm)

#let cuts(axis, size) = data.places.join().map(place => (place.at(axis) * 1mm, place.at(axis) * 1mm + size)).join().dedup(
  key: cut => calc.round(cut.mm(), digits: 2),
)
#let crop-marks = {
  let mark = line.with(length: 3mm, stroke: 0.3pt)
  for x in cuts(0, across) { for y in (y0 - 4mm, height - y0 + 1mm) { at(x, y, mark(angle: 90deg)) } }
  for y in cuts(1, down) { for x in (x0 - 4mm, width - x0 + 1mm) { at(x, y, mark()) } }
}

// Paper that turns on its long edge swaps left and right, and so the way that a card on its side faces.
#let lay(sheet, draw, behind: false) = for each in sheet.cards {
  let (x, y) = each.place.map(n => n * 1mm)
  let body = if turned { rotate(if behind { 90deg } else { -90deg }, reflow: true, draw(each)) } else { draw(each) }
  at(if behind { width - x - across } else { x }, y, body)
}

// In the foreground, nothing that a template sends to the page, such as a footnote, can land on a card.
#let print(body) = page(foreground: body)[]

#for sheet in data.pages {
  print({
    crop-marks
    lay(sheet, machine-parts)
    if turned {
      for (title, strip) in sheet.titles.zip(data.places) {
        at(strip.first().first() * 1mm, y0 - 6mm, fit(across, 3mm, 8pt, title, weight: "black"))
      }
    }
    // Letter leaves 7.7 mm below nine cards, and printers cannot reach the last 4.
    let gap = if data.paper == "a4" or turned { 5mm } else { 1mm }
    at(x0 + 2mm, height - y0 + gap, fit(185mm, 2.4mm, 6.5pt, sheet.footer, where: left + top, dir: ltr))
  })
  if data.backs {
    print({
      // A printer's two sides never quite meet, so the outer backs get a margin even without bleed.
      if not turned and sheet.cards.any(each => "back" not in template(each.back.game)) {
        lay(sheet, _ => box(width: card-width, height: card-height, outset: 2mm, fill: house-shades.deep), behind: true)
      }
      lay(sheet, each => back(each.back), behind: true)
    })
  }
}
