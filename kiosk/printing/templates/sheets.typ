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
#let bottom = data.places.last().last().last() * 1mm + down + bleed
#let reach = height - 12.7mm // many inkjets print nothing below this
#let footer-fits = reach - bottom > 3.5mm

#let crop-marks = {
  let mark = line.with(stroke: 0.3pt)
  let below = if turned or not footer-fits { 3mm } else { 1mm }
  for x in cuts(0, across) {
    at(x, y0 - 3.4mm, mark(length: 3mm, angle: 90deg))
    at(x, bottom + 0.3mm, mark(length: below, angle: 90deg))
  }
  for y in cuts(1, down) { for x in (x0 - 3.4mm, width - x0 + 0.4mm) { at(x, y, mark(length: 3mm)) } }
  // Where the cards fill the page's height, the marks above and below them may be lost. These lie on the cuts between rows.
  if not footer-fits {
    for x in cuts(0, across) { for y in cuts(1, down).slice(1, -1) {
      for stroke in (0.7pt + white, 0.3pt + black) { at(x, y - 1.2mm, line(length: 2.4mm, angle: 90deg, stroke: stroke)) }
    } }
  }
}

// Under the cards if it is in every printer's reach there, and otherwise up the left margin.
#let footer(words) = {
  let fitted = fit(185mm, 1.8mm, 6.5pt, words, where: left + top, dir: ltr)
  if footer-fits { at(x0 + 2mm, bottom + if turned { 5mm } else { 1.6mm }, fitted) } else {
    at(x0 - 6.2mm, bottom - 190mm, rotate(-90deg, reflow: true, fitted))
  }
  if bottom > reach {
    let advice = "Is the bottom cut off? The last cut is 88 mm below the one before. Set Short page, under Cards and Printer."
    at(width - x0 + 4mm, bottom - 190mm, rotate(-90deg, reflow: true, fit(185mm, 1.8mm, 6pt, advice, where: left + top)))
  }
}

// Paper that turns on its long edge swaps left and right, and so the way that a card on its side faces.
#let lay(sheet, draw, behind: false) = for each in sheet.cards {
  let (x, y) = each.place.map(n => n * 1mm)
  let body = if turned { rotate(if behind { 90deg } else { -90deg }, reflow: true, draw(each)) } else { draw(each) }
  let (right, lower) = data.back_offset.map(n => n * 1mm)
  if behind { at(width - x - across + right, y + lower, body) } else { at(x, y, body) }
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
    footer(sheet.footer)
  })
  if data.backs {
    print(if not sheet.blank_back {
      // A printer's two sides never quite meet, so the outer backs get a margin even without bleed.
      if not turned and sheet.cards.any(each => "back" not in template(each.back.game)) {
        lay(sheet, _ => box(width: card-width, height: card-height, outset: 2mm, fill: house-shades.deep), behind: true)
      }
      lay(sheet, each => back(each.back), behind: true)
    })
  }
}
