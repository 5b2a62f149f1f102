// Cards in strips of three, with crop marks and a footer.
// Without bleed, three strips lie edge to edge. With it, two lie on their sides, which fits Letter too.
#import "card.typ": *
#let data = json(bytes(sys.inputs.data))
#let (width, height) = papers.at(data.paper)
#let turned = bleed > 0mm
#let (columns, across, down) = if turned { (2, card-height, card-width) } else { (3, card-width, card-height) }
#let (step-x, step-y) = (across + 2 * bleed, down + 2 * bleed)
#let (x0, y0) = ((width - columns * step-x) / 2, (height - 3 * step-y) / 2)
#show: base
#set document(title: "Cards", date: datetime.today())
#set page(width: width, height: height, margin: 0mm)

#let cuts(start, count, step) = range(count).map(n => (start + n * step + bleed, start + (n + 1) * step - bleed)).join().dedup()
#let crop-marks = {
  let mark = line.with(length: 3mm, stroke: 0.3pt)
  for x in cuts(x0, columns, step-x) { for y in (y0 - 4mm, height - y0 + 1mm) { at(x, y, mark(angle: 90deg)) } }
  for y in cuts(y0, 3, step-y) { for x in (x0 - 4mm, width - x0 + 1mm) { at(x, y, mark()) } }
}

// Paper that turns on its long edge swaps left and right, and so the way that a card on its side faces.
#let lay(sheet, draw, behind: false) = for (s, strip) in sheet.strips.enumerate() {
  for (n, each) in strip.cards.enumerate() {
    let (column, row) = if turned { (s, n) } else { (n, s) }
    if behind { column = columns - 1 - column }
    let body = if turned { rotate(if behind { 90deg } else { -90deg }, reflow: true, draw(each)) } else { draw(each) }
    at(x0 + column * step-x + bleed, y0 + row * step-y + bleed, body)
  }
}

// In the foreground, nothing that a template sends to the page, such as a footnote, can land on a code.
#let print(body) = page(foreground: body)[]

#for sheet in data.pages {
  print({
    crop-marks
    lay(sheet, card)
    if turned {
      for (s, strip) in sheet.strips.enumerate() {
        at(x0 + s * step-x, y0 - 6mm, fit(step-x, 3mm, 8pt, strip.title, weight: "black"))
      }
    }
    // Letter leaves 7.7 mm below nine cards, and printers cannot reach the last 4.
    let gap = if data.paper == "a4" or turned { 5mm } else { 1mm }
    at(x0 + 2mm, height - y0 + gap, fit(185mm, 2.4mm, 6.5pt, sheet.footer, where: left + top, dir: ltr))
  })
  if data.backs {
    print({
      // A printer's two sides never quite meet, so the outer backs get a margin even without bleed.
      if not turned and "back" not in template(sheet.back.game) {
        lay(sheet, _ => box(width: card-width, height: card-height, outset: 2mm, fill: house-shades.deep), behind: true)
      }
      lay(sheet, _ => back(sheet.back), behind: true)
    })
  }
}
